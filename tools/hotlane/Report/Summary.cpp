// The report for a terminal.

#include "Report/Explain.h"
#include "llvm/Support/Format.h"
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

static void printTotals(raw_ostream &OS, const Totals &Sum) {
  OS << "All figures are expected, not measured; `hotlane compare` "
        "measures.\n\n"
     << "Functions laid out: " << Sum.LaidOut << " (" << Sum.Profiled
     << " with a profile); left to stock: " << Sum.LeftToStock << '\n'
     << "Blocks copied: " << Sum.Copies << "; loops aligned: " << Sum.Aligned
     << '\n'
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
     << (Profiled ? "over the profile's run" : "per call")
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

static void printDoubts(raw_ostream &OS, const Build &Whole, Sources &Source,
                        size_t Rows) {
  std::vector<Doubt> Doubts = findDoubts(Whole, Rows);
  if (Doubts.empty())
    return;
  OS << "\nHot branches where the estimate is least sure, so a hint would pay:"
        "\n  at stake  guess  branch\n";
  for (const Doubt &D : Doubts) {
    int Percent = static_cast<int>(D.Likelier * 100 + 0.5);
    StringRef Text = Source.line(D.At.File, D.At.Line);
    OS << column(D.Stake) << format("  %2d/%2d  ", Percent, 100 - Percent)
       << where(D.At) << "  "
       << plain(Text.empty() ? "in " + Whole.Functions[D.Function].Name
                             : Text.str(),
                70)
       << '\n';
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
  printTotals(OS, Sum);
  if (Rows)
    printFunctions(OS, ArrayRef(Whole.Functions).take_front(Rows),
                   Sum.Profiled);
  printDoubts(OS, Whole, Source, Rows);
  printDependencies(OS, Whole, /*Fixed=*/true, Rows);
  printDependencies(OS, Whole, /*Fixed=*/false, Rows);
}
