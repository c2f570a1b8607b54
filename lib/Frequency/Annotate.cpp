// Fills in records from branch weights, from the estimator, and where neither
// speaks, from LLVM's branch probability analysis.

#include "hotlane/Frequency/Annotate.h"
#include "hotlane/Frequency/Estimate.h"
#include "hotlane/Frequency/Features.h"
#include "hotlane/Frequency/FunctionFacts.h"
#include "hotlane/Frequency/Heat.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/PostDominators.h"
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

ModuleFacts &Annotator::moduleFacts(const Function &F) {
  if (Sees == View::Function)
    return Facts.emplace(F);
  return Facts ? *Facts : Facts.emplace(*F.getParent());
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

/// Fills in the blocks that are not \p Sound, then sums all frequencies anew.
void Annotator::recompute(Function &F, const TargetLibraryInfo &TLI,
                          ArrayRef<bool> Sound, FunctionRecords &Result) {
  DominatorTree DT(F);
  PostDominatorTree PDT(F);
  LoopInfo LI(DT);
  // LLVM's heuristics are slow on large switches, and the model has no use for
  // them.
  bool Guessing = Options.Estimate && !F.hasProfileData();
  BranchProbabilityInfo BPI;
  if (!Guessing)
    BPI.calculate(F, LI, &TLI, &DT, &PDT);
  std::optional<FunctionFacts> Known;
  if (Guessing && F.size() > 1) {
    Known.emplace(F, moduleFacts(F), DT, PDT, LI);
    Result.Heat = estimateHeat(describeFunction(*Known));
  }
  for (auto [BB, Keep, Record] : zip_equal(F, Sound, Result.Blocks)) {
    const Instruction &End = *BB.getTerminator();
    if (!Keep && Options.Estimate && needsEstimate(End)) {
      if (!Known)
        Known.emplace(F, moduleFacts(F), DT, PDT, LI);
      if (std::optional<BranchFeatures> Branch = describeBranch(End, *Known)) {
        BranchEstimate Guess = estimateBranch(*Branch);
        Record.Arms = std::move(Guess.Successors);
        Record.Reason = Guess.Reason;
      }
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

FunctionRecords Annotator::compute(Function &F, const TargetLibraryInfo &TLI) {
  RecordStore Store(F);
  FunctionRecords Result;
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

static void remarkOnFault(Function &F, const FunctionRecords &Records) {
  if (!Records.Fault)
    return;
  OptimizationRemarkEmitter(&F).emit([&] {
    return OptimizationRemarkAnalysis("hotlane-freq", "Recomputed", &F)
           << "recomputed the frequencies of " << ore::NV("Function", &F)
           << ": its metadata is "
           << ore::NV("Fault", faultName(*Records.Fault));
  });
}

static void remarkOnBranches(Function &F, const FunctionRecords &Records) {
  if (!Records.Recomputed ||
      !OptimizationRemarkEmitter::allowExtraAnalysis(F, "hotlane-freq"))
    return;
  OptimizationRemarkEmitter Remarks(&F);
  for (auto [BB, Record] : zip_equal(F, Records.Blocks)) {
    const Instruction &End = *BB.getTerminator();
    if (Record.Arms.size() < 2 || isa<InvokeInst>(End))
      continue;
    OptimizationRemarkAnalysis Remark("hotlane-freq", "Branch", &End);
    Remark << "branch in " << ore::NV("Function", &F) << " goes";
    ListSeparator Comma(",");
    for (auto [Target, Arm] : zip_equal(successors(&BB), Record.Arms)) {
      Remark << StringRef(Comma) << " " << ore::NV("Probability", percent(Arm));
      auto Code = find_if(*Target, [](const Instruction &I) {
        return I.getDebugLoc() && I.getDebugLoc().getLine();
      });
      if (Code != Target->end())
        Remark << " to line " << ore::NV("Line", Code->getDebugLoc().getLine());
    }
    Remark << " by " << ore::NV("Origin", originName(Record.From));
    if (!Record.Reason.empty())
      Remark << " (" << ore::NV("Reason", Record.Reason) << ")";
    Remarks.emit(Remark);
  }
}

bool Annotator::annotate(Function &F, const TargetLibraryInfo &TLI) {
  FunctionRecords Records = compute(F, TLI);
  remarkOnFault(F, Records);
  remarkOnBranches(F, Records);
  if (!Records.Recomputed)
    return false;
  if (Records.Heat || !Options.Estimate)
    setChanceOfBeingHot(F, Records.Heat);
  RecordStore Store(F);
  for (auto [BB, Record] : zip_equal(F, Records.Blocks))
    Store.write(BB, Record);
  return true;
}

/// Whether the terminator's branch weights, if any, do not yet say \p Arms.
static bool needsWeights(const Instruction &End,
                         ArrayRef<BranchProbability> Arms) {
  // On an invoke, !prof may hold a value profile.
  return Arms.size() > 1 && isa<BranchInst, SwitchInst, IndirectBrInst>(End) &&
         !weightsSay(End, Arms);
}

void Annotator::publish(Function &F, const TargetLibraryInfo &TLI) {
  FunctionRecords Records = compute(F, TLI);
  remarkOnFault(F, Records);
  remarkOnBranches(F, Records);
  if (Records.Heat || !Options.Estimate)
    setChanceOfBeingHot(F, Records.Heat);
  RecordStore Store(F);
  for (auto [BB, Record] : zip_equal(F, Records.Blocks)) {
    Instruction &End = *BB.getTerminator();
    bool Weigh = needsWeights(End, Record.Arms);
    // The fingerprint covers the weights that are being replaced.
    bool Outdates = Weigh && hasValidBranchWeightMD(End);
    if (Weigh) {
      auto Weights = map_to_vector(Record.Arms, [](BranchProbability Arm) {
        return Arm.getNumerator();
      });
      setBranchWeights(End, Weights, hasBranchWeightOrigin(End));
    }
    if (Outdates || Records.Recomputed)
      Store.write(BB, Record);
  }
}
