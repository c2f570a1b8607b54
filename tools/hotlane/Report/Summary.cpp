// The report for a terminal.

#include "Report/Explain.h"
#include "Report/Guesses.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hotlane;

/// \p Text cut to \p Width, with nothing in it that a terminal would obey.
static std::string plain(StringRef Text, size_t Width) {
  std::string Result = Text.str();
  if (Result.size() > Width) {
    size_t End = Width - 3;
    while (End && (Result[End] & 0xC0) == 0x80)
      --End;
    Result.replace(End, std::string::npos, "...");
  }
  for (char &C : Result)
    if (static_cast<unsigned char>(C) < ' ' || C == 0x7f)
      C = ' ';
  return Result;
}

static std::string where(const Place &At) {
  if (!At.Line)
    return "(no line)";
  return plain(sys::path::filename(At.File), 60) + ":" +
         std::to_string(At.Line);
}

static auto column(double Value) {
  if (Value >= 1e8)
    return format("%10.2e", Value);
  return format(Value < 100 ? "%10.2f" : "%10.0f", Value);
}

static void printTotals(raw_ostream &OS, const Totals &Sum, Basis RankedBy) {
  if (RankedBy == Basis::Run)
    OS << formatv("The run took {0:N} branches.\n\n", uint64_t(Sum.Measured));
  else if (RankedBy == Basis::Expected)
    OS << "All figures are expected, not measured; add `-- PROGRAM ARGS` to "
          "measure.\n\n";
  OS << "Functions laid out: " << Sum.LaidOut << " (" << Sum.Profiled
     << " with a profile); left to stock: " << Sum.LeftToStock << '\n'
     << "Blocks copied: " << Sum.Copies << "; loops aligned: " << Sum.Aligned
     << "; entries aligned: " << Sum.AlignedEntries
     << "; functions split: " << Sum.Split << '\n'
     << "False dependencies fixed: " << Sum.DependenciesFixed
     << "; left: " << Sum.DependenciesLeft << '\n';
  if (Sum.TakenBefore > 0)
    OS << format(
        "Expected taken branches: %.2fx those with no layout at all; the "
        "floor is %.2fx\n",
        Sum.TakenAfter / Sum.TakenBefore, Sum.TakenFloor / Sum.TakenBefore);
}

static void printFunctions(raw_ostream &OS, ArrayRef<FunctionReport> Functions,
                           bool Profiled) {
  OS << "\nFunctions by the expected cost that remains, "
     << (Profiled ? "over the profile's run" : "weighed by estimated heat")
     << ":\n            taken branches per call\n"
        "      cost    before     after     floor  function\n";
  for (const FunctionReport &F : Functions) {
    if (F.Layout)
      OS << column(F.cost()) << column(F.Layout->TakenBefore)
         << column(F.Layout->TakenAfter) << column(F.Layout->TakenFloor);
    else
      OS << right_justify("left to stock", 40);
    OS << "  " << plain(F.Name, 70) << "  " << where(F.At) << '\n';
  }
}

static void printMeasured(raw_ostream &OS, const Build &Whole, double Total,
                          size_t Rows) {
  OS << "\nFunctions by "
     << (Whole.RankedBy == Basis::Run    ? "taken branches in the run"
         : Whole.RankedBy == Basis::Time ? "seconds in the profile"
                                         : "counts in the profile")
     << ":\n";
  for (const FunctionReport &F : ArrayRef(Whole.Functions).take_front(Rows))
    if (double Own = F.Measured.value_or(0))
      OS << (Whole.RankedBy == Basis::Time
                 ? formatv("{0,14:f3}", Own).str()
                 : formatv("{0,14:N}", uint64_t(Own)).str())
         << formatv("{0,7:P1}  ", Own / Total) << plain(F.Name, 70) << "  "
         << (F.WithoutRecord ? "(no record)" : where(F.At)) << '\n';
}

static std::string sourceOf(const Place &At, StringRef Function,
                            Sources &Source) {
  StringRef Text = Source.line(At.File, At.Line);
  return where(At) + "  " +
         plain(Text.empty() ? ("in " + Function).str() : Text.str(), 70);
}

static void printWrongGuesses(raw_ostream &OS, const Build &Whole,
                              Sources &Source, size_t Rows) {
  std::vector<WrongGuess> All = findWrongGuesses(Whole, Source, Rows);
  if (!All.empty())
    OS << "\nWrong guesses, by the taken branches that a hint would save:\n";
  for (const WrongGuess &G : All) {
    std::string Side = G.Holds       ? (*G.Holds ? "true" : "false")
                       : G.UsualLine ? "to line " + std::to_string(G.UsualLine)
                                     : "one way";
    OS << formatv("{0,14:N}  {1}\n{2,16}{3} in {4:P0} of runs, guessed {5:P0}",
                  G.Excess,
                  sourceOf(G.At, Whole.Functions[G.Function].Name, Source), "",
                  Side, G.Measured, G.Guessed)
       << (G.hint().empty() ? "" : "; write " + G.hint()) << '\n';
  }
}

static void printChanges(raw_ostream &OS, ArrayRef<Change> Changes,
                         size_t Rows) {
  auto Print = [&](StringRef How, auto Some, int Sign) {
    size_t Count = 0;
    for (const Change &C : Some) {
      if ((C.After - C.Before) * Sign < 0 || ++Count > Rows)
        break;
      if (Count == 1)
        OS << "\n" << How << " than in the other build, in taken branches:\n";
      OS << formatv("{0,14:N} -> {1,-14:N} {2}\n", C.Before, C.After,
                    plain(C.Name, 70));
    }
  };
  Print("Better", Changes, -1);
  Print("Worse", reverse(Changes), 1);
}

static void printConditions(raw_ostream &OS, ArrayRef<Unpredictable> Conditions,
                            Sources &Source) {
  if (!Conditions.empty())
    OS << "\nThe least predictable conditions, by mispredictions in "
          "training:\n";
  for (const Unpredictable &C : Conditions)
    OS << formatv("{0,14:N}{1,5:P0}  {2,-6}  {3}\n", C.Missed,
                  1.0 * C.Missed / C.Runs, plain(C.Is, 10),
                  sourceOf(C.At, C.Function, Source));
}

static void printDoubts(raw_ostream &OS, const Build &Whole, Sources &Source,
                        size_t Rows) {
  std::vector<Doubt> Doubts = findDoubts(Whole, Rows);
  if (Doubts.empty())
    return;
  OS << "\nHot branches where the estimate is least sure, so a hint would pay:"
        "\n  at stake  branch, and the guess\n";
  for (const Doubt &D : Doubts) {
    int Percent = static_cast<int>(D.Likelier * 100 + 0.5);
    auto Way = [](unsigned Line, const char *Otherwise) {
      return Line ? "to line " + std::to_string(Line) : Otherwise;
    };
    OS << column(D.Stake) << "  "
       << sourceOf(D.At, Whole.Functions[D.Function].Name, Source)
       << formatv("\n{0,12}{1}% {2}, {3}% {4}\n", "", Percent,
                  Way(D.LikelierLine, "one way"), 100 - Percent,
                  Way(D.RarerLine, "the other way"));
  }
}

static void printDependencies(raw_ostream &OS, const Build &Whole, bool Fixed,
                              size_t Rows) {
  size_t Count = 0;
  for (const FunctionReport &F : Whole.Functions)
    for (const FalseDependency &D : F.Dependencies) {
      if (D.Fixed != Fixed || ++Count > Rows)
        continue;
      if (Count == 1)
        OS << "\nFalse dependencies " << (Fixed ? "fixed" : "left") << ":\n";
      OS << "  " << where(D.At) << " in " << plain(F.Name, 40) << ": "
         << plain(D.Message, 200) << '\n';
    }
  if (Rows && Count > Rows)
    OS << "  and " << Count - Rows << " more\n";
}

void hotlane::printSummary(raw_ostream &OS, const Build &Whole, Sources &Source,
                           size_t Rows) {
  Totals Sum = totalsOf(Whole);
  printTotals(OS, Sum, Whole.RankedBy);
  if (Rows && Whole.RankedBy != Basis::Expected)
    printMeasured(OS, Whole, Sum.Measured, Rows);
  else if (Rows)
    printFunctions(OS, ArrayRef(Whole.Functions).take_front(Rows),
                   Sum.Profiled);
  if (Whole.RankedBy == Basis::Run)
    printWrongGuesses(OS, Whole, Source, Rows);
  else
    printDoubts(OS, Whole, Source, Rows);
  printChanges(OS, Whole.Changes, Rows);
  printConditions(OS, ArrayRef(Whole.Conditions).take_front(Rows), Source);
  printDependencies(OS, Whole, /*Fixed=*/true, Rows);
  printDependencies(OS, Whole, /*Fixed=*/false, Rows);
}
