// Reads each block's samples, fits each function, and then lets callers and
// callees correct each other: a function runs as often as it is called.

#include "hotlane/Profile/TimeToCounts.h"
#include "FunctionFit.h"
#include <cmath>
#include <map>

using namespace llvm;
using namespace hotlane;

namespace {

struct SlotCost {
  double Cycles;
  /// How well the slot's samples follow its runs, as in Reading.
  double Trust;
};

class ProgramFit {
public:
  explicit ProgramFit(MutableArrayRef<TimedFunction> Program);
  void run();

private:
  struct Sampled {
    FunctionFit Fit;
    std::vector<Reading> Own;
    double Samples = 0;
    /// By the direct calls that are known.
    double Calls = 0;
  };

  double cyclesInVain(unsigned Callee);
  void countCalls();
  std::vector<Reading> readings(unsigned Function) const;

  MutableArrayRef<TimedFunction> Program;
  std::map<unsigned, Sampled> Fits;
  std::map<unsigned, double> CyclesPerCall;
};

} // namespace

/// Relative to an average instruction on a Zen 5, from samples beside exact
/// counts. Cache misses make loads the least steady.
static SlotCost costOf(Slot Kind) {
  switch (Kind) {
  case Slot::Head:
    return {.Cycles = 0.25, .Trust = 0.2};
  case Slot::AfterLoad:
    return {.Cycles = 1.2, .Trust = 0.2};
  case Slot::AfterStore:
    return {.Cycles = 0.45, .Trust = 0.6};
  case Slot::AfterCall:
    return {.Cycles = 0.6, .Trust = 0.6};
  case Slot::AfterSlow:
    return {.Cycles = 8, .Trust = 0.1};
  case Slot::AfterOther:
    return {.Cycles = 0.35, .Trust = 0.5};
  case Slot::AfterHead:
    return {.Cycles = 0.75, .Trust = 0.6};
  }
  std::unreachable();
}

static double samplesIn(const TimedBlock &B) {
  return sum_of(
      map_range(B.Instructions, [](TimedInstruction I) { return I.Samples; }));
}

static double cyclesOf(const TimedBlock &B) {
  return sum_of(map_range(B.Instructions, [](TimedInstruction I) {
    return costOf(I.Kind).Cycles;
  }));
}

/// With few samples, all count alike. With many, the slots that are steadiest
/// count most.
static Reading readBlock(unsigned Index, const TimedBlock &B) {
  // However long a block is, its instructions stall together.
  constexpr double MostTrust = 8;
  double Rough = samplesIn(B) / cyclesOf(B), Trust = 0;
  Reading R{Index, 0, 0, 0};
  for (TimedInstruction I : B.Instructions) {
    SlotCost Cost = costOf(I.Kind);
    double Weight = 1 / (1 + Rough * Cost.Cycles / Cost.Trust);
    R.Seen += Weight * I.Samples;
    R.Rate += Weight * Cost.Cycles;
    Trust += Cost.Trust;
  }
  double Kept = R.Rate / cyclesOf(B);
  R.Seen /= Kept;
  R.Rate /= Kept;
  R.Trust = 1 / (1 / Trust + 1 / MostTrust);
  return R;
}

/// Bounds a fit that has not settled, as in a loop that seems never to end.
static double mostRuns(const TimedBlock &B) {
  constexpr double Generous = 10, ByChance = 3;
  return Generous * (samplesIn(B) + ByChance) /
         std::max(cyclesOf(B), costOf(Slot::Head).Cycles);
}

ProgramFit::ProgramFit(MutableArrayRef<TimedFunction> Program)
    : Program(Program) {
  for (auto [Index, F] : enumerate(Program))
    if (double Samples = sum_of(map_range(F.Blocks, samplesIn)))
      Fits.emplace(Index, Sampled{FunctionFit(F), {}, Samples});
  for (auto &[Index, State] : Fits)
    for (auto [At, B] : enumerate(Program[Index].Blocks)) {
      if (B.Instructions.empty())
        continue;
      State.Own.push_back(readBlock(At, B));
      for (unsigned Callee : B.Callees)
        if (double Cycles = cyclesInVain(Callee))
          State.Own.push_back({unsigned(At), 0, Cycles, 1});
    }
}

/// What a call costs, if the callee has no sample: evidence against the call.
double ProgramFit::cyclesInVain(unsigned Callee) {
  const TimedFunction &F = Program[Callee];
  if (F.Blocks.empty() || Fits.contains(Callee))
    return 0;
  auto [Known, IsNew] = CyclesPerCall.try_emplace(Callee, 0);
  if (IsNew)
    for (auto [B, Runs] : zip_equal(F.Blocks, FunctionFit(F).priorRuns()))
      Known->second += cyclesOf(B) * std::min(Runs, 1.0);
  return Known->second;
}

void ProgramFit::countCalls() {
  for (Sampled &State : make_second_range(Fits))
    State.Calls = 0;
  for (auto &[Index, Caller] : Fits)
    for (const TimedBlock &B : Program[Index].Blocks)
      for (unsigned Callee : B.Callees)
        if (auto Found = Fits.find(Callee); Found != Fits.end())
          Found->second.Calls += B.Runs;
}

std::vector<Reading> ProgramFit::readings(unsigned Function) const {
  // The callers' figure weighs as much as a block of this many cycles.
  constexpr double CallersCycles = 10, CallersTrust = 4;
  // For a call that is the callee's only one, and for one among very many.
  constexpr double SiteTrust = 6, LeastTrust = 0.05;
  // A function may also be called through pointers, or by code with no sample.
  constexpr double MostRaise = 3;
  const Sampled &State = Fits.at(Function);
  std::vector<Reading> All = State.Own;
  if (State.Calls > 0)
    All.push_back(
        {0, State.Calls * CallersCycles, CallersCycles, CallersTrust});
  for (auto [At, B] : enumerate(Program[Function].Blocks))
    for (unsigned Callee : B.Callees) {
      auto Found = Fits.find(Callee);
      if (Found == Fits.end() || !(B.Runs > 0))
        continue;
      double Entries = Program[Callee].Blocks[0].Runs;
      double Share = B.Runs / Found->second.Calls;
      double Rate = Found->second.Samples / Entries;
      double Due = std::min(Share * Entries, MostRaise * B.Runs);
      All.push_back(
          {unsigned(At), Due * Rate, Rate, SiteTrust * Share + LeastTrust});
    }
  return All;
}

void ProgramFit::run() {
  constexpr unsigned Rounds = 3;
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    countCalls();
    std::map<unsigned, std::vector<double>> Results;
    for (auto &[Index, State] : Fits)
      Results[Index] = State.Fit.fit(readings(Index));
    for (auto &[Index, Runs] : Results)
      for (auto [B, Each] : zip_equal(Program[Index].Blocks, Runs))
        B.Runs = std::min(Each, mostRuns(B));
  }
}

void hotlane::timeToCounts(MutableArrayRef<TimedFunction> Program) {
  ProgramFit(Program).run();
}
