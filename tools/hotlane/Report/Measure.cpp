// Records hold no addresses, but code is emitted in the plan's order. So the
// n-th conditional branch of a function ends its n-th two-way block, and each
// has to point forward or backward as the plan says.

#include "Report/Measure.h"
#include "Profile/Counted.h"
#include "Profile/Folder.h"
#include "Profile/Times.h"
#include "Run/Counts.h"
#include "Run/Files.h"
#include "Run/Progress.h"
#include "hotlane/Support/Names.h"

using namespace llvm;
using namespace hotlane;

namespace {

struct Branch {
  uint64_t Target, Runs, Taken;
  bool Backward;
};

} // namespace

static std::vector<Branch> branchesIn(const TracedFile &File,
                                      ArrayRef<Extent> Parts) {
  std::vector<Branch> All;
  for (auto [Index, Own] : enumerate(Parts)) {
    bool AfterBranch = false;
    std::optional<DecodedInstruction> I;
    for (uint64_t At = Own.Start;
         At < Own.End && (I = File.Contents->decode(At)) && I->Size;
         At += I->Size) {
      bool IsBranch = I->Kind == DecodedInstruction::Conditional;
      bool SecondHalf = std::exchange(AfterBranch, IsBranch) && I->TestsParity;
      if (!IsBranch)
        continue;
      auto Holds = [&](Extent Part) {
        return I->Target >= Part.Start && I->Target < Part.End;
      };
      Branch New{I->Target, 0, 0,
                 Holds(Own) ? I->Target <= At
                            : any_of(Parts.take_front(Index), Holds)};
      if (auto Seen = File.Counts.find(At); Seen != File.Counts.end()) {
        New.Runs = Seen->second.Executed;
        if (auto Jumps = Seen->second.Transfers.find(I->Target);
            Jumps != Seen->second.Transfers.end())
          New.Taken = std::min(Jumps->second, New.Runs);
      }
      if (SecondHalf) {
        New.Runs = All.back().Runs;
        New.Taken += New.Target == All.back().Target ? All.back().Taken : 0;
        All.pop_back();
      }
      All.push_back(New);
    }
  }
  return All;
}

/// Fills in the counts, if the code is what the record describes.
static bool joinBranches(FunctionReport &F, ArrayRef<Branch> Found) {
  const Plan &P = F.Layout->Result;
  std::vector<BlockId> Position = positionsIn(P.Graph, P.Order);
  decltype(F.ArmCounts) Joined;
  for (auto [At, Id] : enumerate(P.Order)) {
    const Block &B = P.Graph[Id];
    const Arm *Jumps = endingOf(B, blockAfter(P.Order, At)).Conditional;
    if (!Jumps)
      continue;
    if (Found.empty() || Found.front().Backward != (Position[Jumps->To] <= At))
      return false;
    const Branch &Own = Found.consume_front();
    size_t Side = Jumps - B.Direct.data();
    Joined[Id][Side] = Own.Taken;
    Joined[Id][!Side] = Own.Runs - Own.Taken;
  }
  if (Found.empty())
    F.ArmCounts = std::move(Joined);
  return Found.empty();
}

static uint64_t takenIn(const TracedFile &File, ArrayRef<Extent> Parts) {
  Tally Sum;
  for (Extent Part : Parts)
    for (const auto &[Address, Seen] :
         make_range(File.Counts.lower_bound(Part.Start),
                    File.Counts.lower_bound(Part.End)))
      if (auto I = File.Contents->decode(Address))
        Sum.add(Address, *I, Seen, *File.Contents);
  return Sum.taken();
}

namespace {

enum class Fit { Absent, Differs, Unsure, Matches };

class Joiner {
public:
  explicit Joiner(const Trace &Traced) : Traced(Traced) {}

  /// Of the functions with its name, takes the first that matches.
  Fit join(FunctionReport &F) {
    Fit Best = Fit::Absent;
    for (const TracedFile &File : Traced.Files)
      for (const std::vector<Extent> &Parts :
           File.Contents->extentsOf(F.Symbol)) {
        if (Claimed.contains({&File, Parts.front().Start}))
          continue;
        Fit Own = F.Layout && joinBranches(F, branchesIn(File, Parts))
                      ? Fit::Matches
                  : !F.Layout || F.Layout->HidesBranches ? Fit::Unsure
                                                         : Fit::Differs;
        Best = std::max(Best, Own);
        if (Own == Fit::Differs)
          continue;
        Claimed.emplace(&File, Parts.front().Start);
        F.Address = Parts.front().Start;
        F.Measured = takenIn(File, Parts);
        Explained[File.Contents->findFunction(F.Symbol).value_or(F.Symbol)] +=
            *F.Measured;
        return Own;
      }
    return Best;
  }

  /// Taken branches that have found their record, by function.
  StringMap<uint64_t> Explained;

private:
  const Trace &Traced;
  std::set<std::pair<const TracedFile *, uint64_t>> Claimed;
};

} // namespace

static Error join(Build &Whole, const Trace &Traced, const Counts &Sum,
                  StringRef Program) {
  Joiner Joins(Traced);
  size_t Matched = 0;
  std::set<StringRef> Differing;
  for (FunctionReport &F : Whole.Functions) {
    Fit Own = Joins.join(F);
    Matched += Own >= Fit::Unsure;
    if (Own == Fit::Differs)
      Differing.insert(F.Symbol);
  }
  // The linker keeps one of several compilations of an inline function.
  for (const FunctionReport &F : Whole.Functions)
    if (F.Address)
      Differing.erase(F.Symbol);
  // In a large build, some of those are not even among the records.
  constexpr size_t MatchesPerDifference = 50;
  if (!Matched || Differing.size() * MatchesPerDifference > Matched)
    return createStringError(
        "the records do not belong to " + Program + ": " +
        (Differing.empty()
             ? "it has none of their functions, or it is stripped"
             : "the code of " + boundedDemangle(*Differing.begin()) +
                   " is not what they describe"));

  for (const auto &[Symbol, Own] : Sum.Functions)
    if (uint64_t Known = Joins.Explained.lookup(Symbol); Own.taken() > Known) {
      FunctionReport &F = Whole.Functions.emplace_back();
      F.Symbol = Symbol;
      F.Name = Symbol.empty() ? "(no symbol)" : boundedDemangle(Symbol);
      F.WithoutRecord = true;
      F.Found = Whole.Functions.size();
      F.Measured = Own.taken() - Known;
    }
  return Error::success();
}

static std::vector<Change> changesBetween(const Counts &Before,
                                          const Counts &After) {
  std::map<StringRef, Change> BySymbol;
  for (const auto &[Symbol, Own] : Before.Functions)
    BySymbol[Symbol].Before = Own.taken();
  for (const auto &[Symbol, Own] : After.Functions)
    BySymbol[Symbol].After = Own.taken();
  std::vector<Change> All;
  for (const auto &[Symbol, C] : BySymbol)
    if (C.Before != C.After)
      All.push_back({boundedDemangle(Symbol), C.Before, C.After});
  stable_sort(All, [](const Change &A, const Change &B) {
    return A.After - A.Before < B.After - B.Before;
  });
  return All;
}

static Expected<Trace> trace(const Runner &Run, StringRef Name) {
  Expected<std::string> Program = findProgram(Name);
  if (!Program)
    return Program.takeError();
  showProgress("counting " + *Program +
               " under valgrind, about 50 times slower");
  Expected<Trace> Traced = traceProgram(Run, *Program, {});
  clearProgress();
  return Traced;
}

Error hotlane::measureRun(Build &Whole, const Words &Command, StringRef Other,
                          int Status) {
  ScratchFolder Scratch;
  if (Error Failure = Scratch.create())
    return Failure;
  Runner Run;
  Run.Folder = Scratch.path();
  Run.Arguments.assign(Command.begin() + 1, Command.end());
  Run.ExpectedStatus = Status;
  if (Error Failure = Run.saveInput(""))
    return Failure;
  Expected<Trace> Traced = trace(Run, Command.front());
  if (!Traced)
    return Traced.takeError();
  Counts Sum = cantFail(addUp(*Traced, ""));
  if (Error Failure = join(Whole, *Traced, Sum, Command.front()))
    return Failure;
  if (!Other.empty()) {
    Expected<Trace> Before = trace(Run, Other);
    if (!Before)
      return Before.takeError();
    Whole.Changes = changesBetween(cantFail(addUp(*Before, "")), Sum);
  }
  Whole.RankedBy = Basis::Run;
  Whole.rank();
  return Error::success();
}

static Expected<StringMap<double>> figuresOf(Profile &P) {
  StringMap<double> BySymbol;
  if (P.Kind == ProfileKind::Sampled) {
    TimeProfile Times;
    if (Error Failure = Times.add(P.Files[TimesFile]))
      return Failure;
    for (const auto &[Symbol, Time] : Times.Microseconds)
      BySymbol[Symbol] = Time / 1e6;
    return BySymbol;
  }
  CountedProfile Counts;
  if (Error Failure = Counts.add(P.Files[CountsFile]))
    return Failure;
  // A static function's name starts with its file and a semicolon.
  for (const auto &Each :
       Counts.weights(/*AfterInlining=*/Counts.reach(true).Functions))
    BySymbol[Each.first().substr(Each.first().rfind(';') + 1)] += Each.second;
  return BySymbol;
}

Error hotlane::measureByProfile(Build &Whole, StringRef Folder) {
  Expected<Profile> Contents = loadProfile(Folder);
  if (!Contents)
    return Contents.takeError();
  Expected<StringMap<double>> Figures = figuresOf(*Contents);
  if (!Figures)
    return createFileError(Folder, Figures.takeError());
  for (FunctionReport &F : Whole.Functions)
    F.Measured = Figures->lookup(StringRef(F.Symbol).split(".llvm.").first);
  if (none_of(Whole.Functions,
              [](const FunctionReport &F) { return *F.Measured > 0; }))
    return createStringError("the records do not belong to the program of " +
                             Folder + ": none of their functions ran in it");
  Whole.RankedBy =
      Contents->Kind == ProfileKind::Sampled ? Basis::Time : Basis::Counts;
  Whole.rank();
  return Error::success();
}
