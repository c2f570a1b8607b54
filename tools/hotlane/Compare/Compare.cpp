// hotlane compare: checks that builds of one program print the same, then
// counts and times them.

#include "Command.h"
#include "Compare/Results.h"
#include "Run/Files.h"
#include "Run/Progress.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/WithColor.h"
#include <poll.h>
#include <unistd.h>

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
           cl::desc("Time COMMAND PROGRAM ARGS instead; implies --time-only"));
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

static bool counting() { return !TimeOnly && Driver.empty(); }

static Error checkOptions() {
  if (!counting() &&
      (CountsOnly || Top || !Function.empty() || !Libraries.empty()))
    return createStringError("--time-only and --driver count nothing, so they "
                             "do not go with --counts-only, --function, --top "
                             "or --library");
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
    if (Error Failure =
            findProgram(Name, Driver.empty()).moveInto(Programs.emplace_back()))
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

/// Every run reads its input from the start, so it has to be in a file.
static Error saveInput(Runner &Run) {
  std::string Source = Input;
  if (Source.empty()) {
    if (isatty(STDIN_FILENO))
      return Error::success();
    Source = "-";
    pollfd Stdin = {STDIN_FILENO, POLLIN, 0};
    if (poll(&Stdin, 1, /*timeout=*/2000) == 0)
      WithColor::note(errs(), "hotlane")
          << "waiting for standard input; if there is none, give --input "
             "/dev/null\n";
  }
  Expected<std::string> Contents = readFile(Source);
  if (!Contents)
    return Contents.takeError();
  Run.InputFile = Run.Folder + "/stdin";
  return writeFile(Run.InputFile, *Contents);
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
  Expected<Trace> Traced = traceProgram(Run, Program, Libraries);
  if (!Traced)
    return Traced.takeError();
  clearProgress();
  if (Traced->HadChildren)
    WithColor::warning(errs(), "hotlane")
        << Program << " starts other processes, which are not counted\n";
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
  if (Error Failure = saveInput(Run))
    return Failure;
  if (Error Failure = measure(Run, Results))
    return Failure;

  clearProgress();
  if (Json)
    Results.printJson(outs());
  else
    Results.printTable(outs());
  return Error::success();
}
