// Only the solved frequencies change. The probabilities are put back, so layout
// solves its own from the estimate as it was.

#include "hotlane/CodeGen/HedgePass.h"
#include "hotlane/CodeGen/LayoutChoice.h"
#include "hotlane/CodeGen/MachineTemperature.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace hotlane;

char hotlane::HedgeID;

using Arms = SmallVector<BranchProbability, 2>;

static void setArms(MachineBasicBlock &MBB, const Arms &All) {
  for (auto [Index, Arm] : enumerate(All))
    MBB.setSuccProbability(MBB.succ_begin() + Index, Arm);
}

/// Makes the ways out of \p L rarer, and returns the arms as they were.
static Arms lengthen(MachineBasicBlock &MBB, const MachineLoop &L) {
  // The estimate is within a factor of two on only a third of loops.
  constexpr unsigned Factor = 4;
  Arms Old, New;
  for (auto To = MBB.succ_begin(); To != MBB.succ_end(); ++To) {
    Old.push_back(MBB.getSuccProbability(To));
    New.push_back(L.contains(*To) ? Old.back() : Old.back() / Factor);
  }
  BranchProbability::normalizeProbabilities(New.begin(), New.end());
  setArms(MBB, New);
  return Old;
}

namespace {

struct HedgePass : MachineFunctionPass {
  HedgePass() : MachineFunctionPass(HedgeID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<MachineBlockFrequencyInfoWrapperPass>();
    Usage.addRequired<MachineBranchProbabilityInfoWrapperPass>();
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    const Function &F = MF.getFunction();
    if (!takesFrequencies(F) || F.hasProfileData() || skipFunction(F))
      return false;
    auto &Loops = getAnalysis<MachineLoopInfoWrapperPass>().getLI();
    std::vector<std::pair<MachineBasicBlock *, Arms>> Changed;
    // A longer outermost loop would outweigh the saving of registers, which
    // short functions are better off without.
    for (MachineBasicBlock &MBB : MF)
      if (const MachineLoop *L = Loops.getLoopFor(&MBB);
          L && L->getLoopDepth() > 1 && L->isLoopExiting(&MBB) &&
          MBB.hasSuccessorProbabilities() && originOf(MBB) == Origin::Estimate)
        Changed.emplace_back(&MBB, lengthen(MBB, *L));
    if (Changed.empty())
      return false;
    getAnalysis<MachineBlockFrequencyInfoWrapperPass>().getMBFI().calculate(
        MF, getAnalysis<MachineBranchProbabilityInfoWrapperPass>().getMBPI(),
        Loops);
    for (const auto &[MBB, Old] : Changed)
      setArms(*MBB, Old);
    return false;
  }
};

} // namespace

MachineFunctionPass *hotlane::createHedgePass() { return new HedgePass; }
