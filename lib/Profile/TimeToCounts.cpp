// Reads each block's samples, fits each function, and then lets callers and
// callees correct each other: a function runs as often as it is called.

#include "hotlane/Profile/TimeToCounts.h"
#include "FunctionFit.h"
#include <cmath>
#include <map>

using namespace llvm;
using namespace hotlane;

double TUNE(const char *N, double D) {
  const char *V = getenv(N);
  return V ? atof(V) : D;
}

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
    /// By the direct calls that are known, and the samples behind that figure.
    double Calls = 0, CallerSamples = 0;
  };

  double cyclesInVain(unsigned Callee);
  void countCalls();
  std::vector<Reading> readings(unsigned Function) const;

  MutableArrayRef<TimedFunction> Program;
  std::map<unsigned, Sampled> Fits;
  std::map<unsigned, double> CyclesPerCall;
};

} // namespace

static SlotCost costOf(Slot Kind) {
  static const SlotCost Costs[] = {
      {TUNE("C0", 1.0), TUNE("T0", 0.3)}, {TUNE("C1", 0.6), TUNE("T1", 0.3)},
      {TUNE("C2", 0.3), TUNE("T2", 0.5)}, {TUNE("C3", 0.8), TUNE("T3", 0.5)},
      {TUNE("C4", 10), TUNE("T4", 0.1)},  {TUNE("C5", 0.2), TUNE("T5", 0.5)}};
  return Costs[std::to_underlying(Kind)];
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
  static const double MostTrust = TUNE("MOST", 4), Cap = TUNE("CAP", 6);
  double Rough = samplesIn(B) / cyclesOf(B), Trust = 0;
  Reading R{Index, 0, 0, 0};
  for (TimedInstruction I : B.Instructions) {
    SlotCost Cost = costOf(I.Kind);
    double Weight = 1 / (1 + Rough * Cost.Cycles / Cost.Trust);
    double Rest = (samplesIn(B) - I.Samples + 2) /
                  std::max(cyclesOf(B) - Cost.Cycles, 0.1);
    R.Seen += Weight * std::min(I.Samples, Cap * Rest * Cost.Cycles + 2);
    R.Rate += Weight * Cost.Cycles;
    Trust += Cost.Trust;
  }
  double Kept = R.Rate / cyclesOf(B);
  R.Seen /= Kept;
  R.Rate /= Kept;
  R.Trust = 1 / (1 / Trust + 1 / MostTrust);
  return R;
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
    State.Calls = State.CallerSamples = 0;
  for (auto &[Index, Caller] : Fits)
    for (const TimedBlock &B : Program[Index].Blocks)
      for (unsigned Callee : B.Callees)
        if (auto Found = Fits.find(Callee); Found != Fits.end())
          Found->second.Calls += B.Runs;
}

std::vector<Reading> ProgramFit::readings(unsigned Function) const {
  static const double Trust = TUNE("LINK", 2), Cycles = TUNE("LINKC", 10),
                      Weak = TUNE("WEAK", 0.3), Site = TUNE("SITE", 3);
  const Sampled &State = Fits.at(Function);
  std::vector<Reading> All = State.Own;
  // A function may also be called through pointers, or by code with no sample.
  if (State.Calls > 0)
    All.push_back({0, State.Calls * Cycles, Cycles, Trust, Weak});
  for (auto [At, B] : enumerate(Program[Function].Blocks))
    for (unsigned Callee : B.Callees) {
      auto Found = Fits.find(Callee);
      if (Found == Fits.end() || !(B.Runs > 0))
        continue;
      double Entries = Program[Callee].Blocks[0].Runs;
      double Share = B.Runs / Found->second.Calls;
      double Rate = Found->second.Samples / Entries;
      static const double Up = TUNE("UP", 3);
      double Due = std::min(Share * Entries, Up * B.Runs);
      All.push_back({unsigned(At), Due * Rate, Rate, Site * Share + 0.05});
    }
  return All;
}

void ProgramFit::run() {
  static const unsigned Rounds = TUNE("ROUNDS", 3);
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    countCalls();
    std::map<unsigned, std::vector<double>> Results;
    for (auto &[Index, State] : Fits)
      Results[Index] = State.Fit.fit(readings(Index));
    for (auto &[Index, Runs] : Results)
      for (auto [B, Each] : zip_equal(Program[Index].Blocks, Runs))
        B.Runs = Each;
  }
}

void hotlane::timeToCounts(MutableArrayRef<TimedFunction> Program) {
  ProgramFit(Program).run();
}
