// Writes the records, the heat and the weights, and says what they hold.

#include "hotlane/Frequency/Publish.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace hotlane;

static void remarkOnFault(Function &F, const FunctionFrequencies &Records) {
  if (!Records.Fault)
    return;
  OptimizationRemarkEmitter(&F).emit([&] {
    return OptimizationRemarkAnalysis("hotlane-freq", "Recomputed", &F)
           << "recomputed the frequencies of " << ore::NV("Function", &F)
           << ": its metadata is "
           << ore::NV("Fault", faultName(*Records.Fault));
  });
}

static void remarkOnBranches(Function &F, const FunctionFrequencies &Records) {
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

/// Whether the terminator's branch weights, if any, do not yet say \p Arms.
static bool needsWeights(const Instruction &End,
                         ArrayRef<BranchProbability> Arms) {
  // On an invoke, !prof may hold a value profile.
  return Arms.size() > 1 && isa<BranchInst, SwitchInst, IndirectBrInst>(End) &&
         !weightsSay(End, Arms);
}

/// The mark goes with the weights where a pass drops the record.
static void markAsHint(Instruction &End) {
  SmallVector<uint32_t> Weights;
  if (hasValidBranchWeightMD(End) && extractBranchWeights(End, Weights))
    setBranchWeights(End, Weights, /*IsExpected=*/true);
}

void hotlane::publish(Function &F, const FunctionFrequencies &Known, Form As) {
  remarkOnFault(F, Known);
  remarkOnBranches(F, Known);
  writeHeat(F, Known.Heat);
  RecordStore Store(F);
  for (auto [BB, Record] : zip_equal(F, Known.Blocks)) {
    Instruction &End = *BB.getTerminator();
    bool Weigh =
        As == Form::RecordsAndWeights && needsWeights(End, Record.Arms);
    // The fingerprint covers the weights that are being replaced.
    bool Outdates = Weigh && hasValidBranchWeightMD(End);
    if (Weigh) {
      auto Weights = map_to_vector(Record.Arms, [](BranchProbability Arm) {
        return Arm.getNumerator();
      });
      setBranchWeights(End, Weights, Record.From == Origin::Hint);
      if (Record.From == Origin::Estimate)
        noteEstimatedWeights(F);
    } else if (As == Form::RecordsAndWeights && Record.From == Origin::Hint) {
      markAsHint(End);
    }
    if (Outdates || Known.Recomputed)
      Store.write(BB, Record);
  }
}
