// hotlane compare: checks that builds of one program print the same, then
// counts and times them.

#include "Command.h"
#include "Compare/Gate.h"
#include "Run/Files.h"
#include "Run/Progress.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace hotlane;

static Error compare();

static Words Arguments;
static Command Compare("compare",
                       "Count and time builds of a program against the first",
                       compare, &Arguments);

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::sub(Compare),
                                   cl::desc("BASELINE PROGRAM... [-- ARGS]"));
static cl::opt<bool> Json("json", cl::sub(Compare), cl::desc("Print JSON"));
static cl::opt<bool> CountsOnly("counts-only", cl::sub(Compare),
                                cl::desc("Do not time"));
static cl::opt<bool> TimeOnly("time-only", cl::sub(Compare),
                              cl::desc("Do not count; needs no valgrind"));
static cl::opt<std::string>
    Driver("driver", cl::sub(Compare), cl::value_desc("command"),
           cl::desc("Time COMMAND PROGRAM ARGS instead"));
static cl::opt<unsigned>
    Runs("runs", cl::sub(Compare),
         cl::desc("Timed runs of each program (default: 10 seconds' worth)"));
static cl::opt<bool>
    Pin("pin", cl::sub(Compare),
        cl::desc("Time on one CPU (default: unless there is a driver, or the "
                 "programs use several)"));
static cl::opt<std::string>
    Input("input", cl::sub(Compare), cl::value_desc("file"),
          cl::desc("Standard input for every run (default: a copy of ours)"));
static cl::opt<int> Status("status", cl::sub(Compare),
                           cl::desc("The exit status that means success"));
static cl::opt<bool> IgnoreOutput("ignore-output", cl::sub(Compare),
                                  cl::desc("Let the programs' output differ"));
static cl::opt<std::string> Function("function", cl::sub(Compare),
                                     cl::value_desc("symbol"),
                                     cl::desc("Count in this function alone"));
static cl::opt<unsigned>
    Top("top", cl::sub(Compare), cl::value_desc("n"),
        cl::desc("List the N functions whose taken branches differ most"));
static cl::list<std::string>
    Libraries("library", cl::sub(Compare), cl::value_desc("name"),
              cl::desc("Also count in system libraries whose file name starts "
                       "with NAME"));

static cl::opt<bool> Count(
    "count", cl::sub(Compare),
    cl::desc("With --driver: also count the program, but not the driver"));
static cl::opt<bool>
    Cache("cache", cl::sub(Compare), cl::init(true),
          cl::desc("Simulate a 32 KB instruction cache (default on)"));
static cl::opt<double>
    Threshold("threshold", cl::sub(Compare), cl::value_desc("percent"),
              cl::desc("Exit with 3 if a program is this far above the first"));
static cl::opt<Measure>
    Gate("gate", cl::sub(Compare),
         cl::desc("What --threshold applies to (default: time, or taken with "
                  "--counts-only)"),
         cl::values(clEnumValN(Measure::Time, "time", "run time"),
                    clEnumValN(Measure::Taken, "taken", "taken branches"),
                    clEnumValN(Measure::Instructions, "instructions",
                               "instructions"),
                    clEnumValN(Measure::CacheMisses, "misses",
                               "instruction cache misses"),
                    clEnumValN(Measure::Text, "text", "text size")));

static bool counting() { return !TimeOnly && (Driver.empty() || Count); }

static Measure gate() {
  return Gate.getNumOccurrences() ? Gate
         : CountsOnly             ? Measure::Taken
                                  : Measure::Time;
}

static Error checkOptions() {
  if (!counting() &&
      (Count || CountsOnly || Top || !Function.empty() || !Libraries.empty()))
    return createStringError(
        "--time-only and --driver count nothing, so they do not go with "
        "--counts-only, --function, --top or --library. Add --count to count "
        "under a driver");
  if (Gate.getNumOccurrences() && !Threshold.getNumOccurrences())
    return createStringError("--gate needs a --threshold");
  if (Threshold.getNumOccurrences() && (!(Threshold >= 0) || Paths.size() < 2))
    return createStringError(
        "--threshold needs a percentage of 0 or more, and two programs");
  if (Threshold.getNumOccurrences() &&
      (gate() == Measure::Time
           ? CountsOnly
           : !counting() || (gate() == Measure::CacheMisses && !Cache)))
    return createStringError(
        "--gate names a figure that the other options leave out");
  if (Paths.size() < 2 && !CountsOnly)
    return createStringError("give two programs to compare, or --counts-only");
  if (Runs.getNumOccurrences() && Runs < MinRounds)
    return createStringError("--runs must be at least " + Twine(MinRounds));
  if (Driver.getNumOccurrences() && StringRef(Driver).trim().empty())
    return createStringError("--driver needs a command");
  return Error::success();
}

static Expected<Words> findPrograms() {
  Words Programs;
  for (const std::string &Name : Paths) {
    if (Error Failure = findProgram(Name, Driver.empty() || Count)
                            .moveInto(Programs.emplace_back()))
      return Failure;
    if (!counting())
      continue;
    if (auto Contents = Code::open(Programs.back()); !Contents)
      return createStringError("cannot count in " +
                               toString(Contents.takeError()) +
                               ". Give the executable itself, or --time-only");
  }
  return Programs;
}

static Error setDriver(Runner &Run) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Tokens;
  cl::TokenizeGNUCommandLine(Driver, Saver, Tokens);
  Run.Driver.assign(Tokens.begin(), Tokens.end());
  if (Run.Driver.empty())
    return Error::success();
  return findProgram(Run.Driver.front(), true).moveInto(Run.Driver.front());
}

/// Describes the first line that differs, or gives nothing. Each program may
/// print its own path.
static std::string findDifference(StringRef A, StringRef PathA, StringRef B,
                                  StringRef PathB) {
  for (unsigned Line = 1; A != B; ++Line) {
    auto TakeLine = [](StringRef &Text) {
      StringRef First = Text.take_front(Text.split('\n').first.size() + 1);
      Text = Text.drop_front(First.size());
      return First;
    };
    StringRef LineA = TakeLine(A), LineB = TakeLine(B);
    SmallVector<StringRef> PartsA, PartsB;
    LineA.split(PartsA, PathA);
    LineB.split(PartsB, PathB);
    if (LineA == LineB || PartsA == PartsB)
      continue;
    constexpr size_t ShownBytes = 200;
    std::string Text;
    raw_string_ostream OS(Text);
    OS << "line " << Line << ":\n  " << PathA << ": \"";
    OS.write_escaped(LineA.take_front(ShownBytes)) << "\"\n  " << PathB;
    (OS << ": \"").write_escaped(LineB.take_front(ShownBytes)) << '"';
    return Text;
  }
  return "";
}

static std::string findDifference(const Outcome &A, StringRef PathA,
                                  const Outcome &B, StringRef PathB) {
  if (auto Text = findDifference(A.Stdout, PathA, B.Stdout, PathB);
      !Text.empty())
    return "standard output, " + Text;
  if (auto Text = findDifference(A.Stderr, PathA, B.Stderr, PathB);
      !Text.empty())
    return "standard error, " + Text;
  return "";
}

namespace {
/// What one run of each program shows about how to time them.
struct FirstRound {
  double Seconds = 0;
  bool UsesSeveralCpus = false;
};
} // namespace

/// Checks the output, and warms the caches.
static Expected<FirstRound> runOnce(const Runner &Run, const Words &Programs) {
  FirstRound Round;
  Outcome Baseline;
  const std::string &First = Programs.front();
  for (auto [I, Program] : enumerate(Programs)) {
    showProgress("Running " + Program);
    Expected<Outcome> Result = Run.run(Program, Runner::Output::Keep);
    if (!Result)
      return Result.takeError();
    Round.Seconds += Result->Seconds;
    Round.UsesSeveralCpus |= Result->CpuSeconds > 1.1 * Result->Seconds;
    if (I == 0)
      Baseline = std::move(*Result);
    if (I == 0 || IgnoreOutput)
      continue;
    std::string Difference = findDifference(Baseline, First, *Result, Program);
    if (Difference.empty())
      continue;
    Expected<Outcome> Again = Run.run(First, Runner::Output::Keep);
    if (!Again)
      return Again.takeError();
    if (!findDifference(Baseline, First, *Again, First).empty())
      Difference += "\n" + First +
                    " also differs from itself between runs. If that is as it "
                    "should be, give --ignore-output";
    return createStringError("the programs differ on " + Difference);
  }
  return Round;
}

static Expected<Counts> count(const Runner &Run, const std::string &Program) {
  Expected<Trace> Traced = traceProgram(Run, Program, {Libraries, Cache});
  if (!Traced)
    return Traced.takeError();
  clearProgress();
  for (const TracedFile &File : Traced->Files)
    if (File.Contents->isStripped())
      WithColor::warning(errs(), "hotlane")
          << File.Path << " is stripped, so tail calls count as branches\n";
  Expected<Counts> Sum = addUp(*Traced, Function);
  if (!Sum)
    return createFileError(Program, Sum.takeError());
  return Sum;
}

static Error measure(const Runner &Run, ComparisonResults &Results) {
  const Words &Programs = Results.Programs;
  Expected<FirstRound> Round = runOnce(Run, Programs);
  if (!Round)
    return Round.takeError();
  Results.OutputChecked = !IgnoreOutput;

  for (size_t I = 0; counting() && I < Programs.size(); ++I) {
    showProgress("Counting under valgrind, about 100 times slower: " +
                 Twine(I + 1) + " of " + Twine(Programs.size()));
    if (Error Failure =
            count(Run, Programs[I]).moveInto(Results.Counted.emplace_back()))
      return Failure;
  }
  if (CountsOnly)
    return Error::success();

  constexpr double BudgetSeconds = 10, MaxRounds = 200;
  unsigned Rounds = Runs ? Runs
                         : std::clamp<double>(BudgetSeconds / Round->Seconds,
                                              MinRounds, MaxRounds);
  Results.Pinned =
      Pin.getNumOccurrences() ? Pin : Driver.empty() && !Round->UsesSeveralCpus;
  return timePrograms(Run, Programs, Rounds, Results.Pinned)
      .moveInto(Results.Timed);
}

static Error compare() {
  if (Error Failure = checkOptions())
    return Failure;
  ComparisonResults Results;
  Results.ListedFunctions = Top;
  Results.SimulatedCache = Cache;
  if (Error Failure = findPrograms().moveInto(Results.Programs))
    return Failure;

  ScratchFolder Scratch;
  if (Error Failure = Scratch.create())
    return Failure;
  scope_exit CleanUp([] { clearProgress(); });
  Runner Run;
  Run.Folder = Scratch.path();
  Run.Arguments = Arguments;
  Run.ExpectedStatus = Status;
  if (Error Failure = setDriver(Run))
    return Failure;
  if (Error Failure = Run.saveInput(Input))
    return Failure;
  if (Error Failure = measure(Run, Results))
    return Failure;

  clearProgress();
  if (Json)
    Results.printJson(outs());
  else
    Results.printTable(outs());
  return Threshold.getNumOccurrences() ? checkGate(Results, gate(), Threshold)
                                       : Error::success();
}
