// Fills in records from branch weights, from the estimator, and where neither
// speaks, from LLVM's branch probability analysis.

#include "hotlane/Frequency/Frequencies.h"
#include "hotlane/Estimate/Features.h"
#include "hotlane/Estimate/FunctionFacts.h"
#include "hotlane/Estimate/Heat.h"
#include "hotlane/Estimate/Rules.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
#include <cmath>

using namespace llvm;
using namespace hotlane;

static uint64_t relativeFrequency(const BlockFrequencyInfo &BFI,
                                  const BasicBlock &BB) {
  double Times = static_cast<double>(BFI.getBlockFreq(&BB).getFrequency()) /
                 static_cast<double>(BFI.getEntryFreq().getFrequency());
  return std::llround(std::min(Times * BlockRecord::Once, 1e18));
}

FrequencyAnalysis::FrequencyAnalysis(const FrequencyOptions &Options, View Sees)
    : Options(Options), Sees(Sees) {}

FrequencyAnalysis::~FrequencyAnalysis() = default;

ModuleFacts &FrequencyAnalysis::moduleFacts(const Function &F) {
  if (Sees == View::Function)
    Facts = std::make_unique<ModuleFacts>(F);
  else if (!Facts)
    Facts = std::make_unique<ModuleFacts>(*F.getParent());
  return *Facts;
}

/// Whether the profile or the programmer has left \p End to guesswork.
static bool needsEstimate(const Instruction &End) {
  if (!isa<BranchInst, SwitchInst>(End) || End.getNumSuccessors() < 2 ||
      hasValidBranchWeightMD(End))
    return false;
  auto Entries = End.getFunction()->getEntryCount();
  return !Entries || Entries->getCount() > 0;
}

/// For what the model does not judge: the weights, or else even odds, save that
/// a call returns if it can.
static SmallVector<BranchProbability, 2> plainArms(const Instruction &End) {
  SmallVector<uint32_t> Weights(End.getNumSuccessors(), 1);
  if (hasValidBranchWeightMD(End))
    extractBranchWeights(End, Weights);
  else if (const auto *Invoke = dyn_cast<InvokeInst>(&End))
    Weights[Invoke->doesNotReturn()] = (1 << 20) - 1;
  return armsOfWeights(Weights);
}

std::optional<BlockRecord> hotlane::recordByRule(const Instruction &End) {
  std::optional<Rule> Found =
      hasValidBranchWeightMD(End) ? std::nullopt : ruleFor(End);
  if (!Found)
    return std::nullopt;
  uint32_t Weights[] = {1, 1};
  Weights[Found->UsualSuccessor] = Rule::Odds;
  return BlockRecord{.Reason = "what the test is for",
                     .Arms = armsOfWeights(Weights)};
}

/// Fills in the blocks that are not \p Sound, then sums all frequencies anew.
void FrequencyAnalysis::recompute(Function &F, const TargetLibraryInfo &TLI,
                                  ArrayRef<bool> Sound,
                                  FunctionFrequencies &Result) {
  DominatorTree DT(F);
  PostDominatorTree PDT(F);
  LoopInfo LI(DT);
  // LLVM's heuristics are slow on large switches, and the model has no use for
  // them.
  bool Guessing = Options.Estimate && !F.hasProfileData();
  BranchProbabilityInfo BPI;
  if (!Guessing)
    BPI.calculate(F, LI, &TLI, &DT, &PDT);
  AssumptionCache Assumptions(F);
  std::optional<ScalarEvolution> Evolution;
  auto Evolve = [&, Library = TLI]() mutable -> ScalarEvolution & {
    return Evolution ? *Evolution
                     : Evolution.emplace(F, Library, Assumptions, DT, LI);
  };
  std::optional<FunctionFacts> Facts;
  auto Known = [&]() -> const FunctionFacts & {
    return Facts ? *Facts
                 : Facts.emplace(F, moduleFacts(F), DT, PDT, LI,
                                 std::ref(Evolve));
  };
  Guesses Own;
  Guesses &Shared = Guessing && F.size() > 1 ? ByBody[Hasher.of(F)] : Own;
  Shared.Blocks.resize(F.size());
  if (Guessing && F.size() > 1) {
    if (!Shared.Heat)
      Shared.Heat = estimateHeat(describeFunction(Known()));
    Result.Heat = Shared.Heat;
  }
  for (auto [BB, Keep, Record, Guess] :
       zip_equal(F, Sound, Result.Blocks, Shared.Blocks)) {
    const Instruction &End = *BB.getTerminator();
    bool Open = !Keep && Options.Estimate && needsEstimate(End);
    if (std::optional<BlockRecord> Ruled =
            Open ? recordByRule(End) : std::nullopt) {
      Record = *Ruled;
    } else if (Open) {
      if (Guess.Successors.size() != End.getNumSuccessors())
        Guess = describeBranch(End, Known())
                    .transform(estimateBranch)
                    .value_or(BranchEstimate());
      Record.Arms = Guess.Successors;
      Record.Reason = Guess.Reason;
    }
    if (!Keep && Record.Arms.empty()) {
      Record.From = originOfWeights(BB);
      if (Guessing)
        Record.Arms = plainArms(End);
      for (unsigned Arm = Record.Arms.size(); Arm < End.getNumSuccessors();
           ++Arm)
        Record.Arms.push_back(BPI.getEdgeProbability(&BB, Arm));
    }
    if (Record.Arms.size() > 1)
      BPI.setEdgeProbability(&BB, Record.Arms);
  }

  BlockFrequencyInfo BFI(F, BPI, LI);
  for (auto [BB, Record] : zip_equal(F, Result.Blocks))
    Record.Frequency = relativeFrequency(BFI, BB);
}

FunctionFrequencies FrequencyAnalysis::of(Function &F,
                                          const TargetLibraryInfo &TLI) {
  RecordStore Store(F);
  FunctionFrequencies Result;
  if (Options.Estimate)
    Result.Heat = readHeat(F);
  SmallVector<bool> Sound;
  for (const BasicBlock &BB : F) {
    auto Read = Store.read(BB);
    auto *Record = std::get_if<BlockRecord>(&Read);
    if (!Record && !Result.Fault &&
        std::get<RecordFault>(Read) != RecordFault::Missing)
      Result.Fault = std::get<RecordFault>(Read);
    bool Keep = Record && (Options.Estimate || Record->Reason.empty());
    Sound.push_back(Keep);
    Result.Blocks.push_back(Keep ? std::move(*Record) : BlockRecord());
    Result.Recomputed |= !Keep;
  }
  if (Result.Recomputed)
    recompute(F, TLI, Sound, Result);
  return Result;
}

std::vector<Temperature>
hotlane::blockTemperatures(const Function &F, const FunctionFrequencies &Known,
                           const ProfileSummaryInfo *PSI) {
  std::vector<const BlockRecord *> ByNumber(F.getMaxBlockNumber());
  for (auto [BB, Record] : zip_equal(F, Known.Blocks))
    ByNumber[BB.getNumber()] = &Record;
  BitVector Reached = reachedAsHinted(
      F.front(), ByNumber.size(), [&](const BasicBlock &BB, unsigned Arm) {
        const BlockRecord &Record = *ByNumber[BB.getNumber()];
        return goesAgainstHint(Record.From, Record.Arms[Arm]);
      });

  FunctionTemperature Whole(F, PSI);
  std::vector<Temperature> Result;
  for (auto [BB, Record] : zip_equal(F, Known.Blocks)) {
    double Runs =
        std::min(Record.timesPerCall() * Whole.Count.value_or(0), 1e18);
    Result.push_back(Whole.ofBlock(Record.timesPerCall(), std::llround(Runs),
                                   !Reached[BB.getNumber()]));
  }
  return Result;
}
