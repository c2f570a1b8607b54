// The folder is reachable only as a new-style pass, so it gets analysis
// managers of its own. A second instance in the pipeline would cost every
// function.

#include "hotlane/CodeGen/MergePass.h"
#include "hotlane/CodeGen/StrayDirectives.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/CodeGen/BranchFoldingPass.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace hotlane;

char hotlane::MergeID;

template <typename... Analyses, typename Manager>
static void provide(Manager &To) {
  (To.registerPass([] { return Analyses(); }), ...);
}

static bool foldBranches(MachineFunction &MF) {
  ModuleAnalysisManager OfModule;
  provide<PassInstrumentationAnalysis, ProfileSummaryAnalysis>(OfModule);
  OfModule.getResult<ProfileSummaryAnalysis>(*MF.getFunction().getParent());
  MachineFunctionAnalysisManager Own;
  provide<PassInstrumentationAnalysis, MachineDominatorTreeAnalysis,
          MachineLoopAnalysis, MachineBranchProbabilityAnalysis,
          MachineBlockFrequencyAnalysis>(Own);
  Own.registerPass(
      [&] { return ModuleAnalysisManagerMachineFunctionProxy(OfModule); });
  return !BranchFolderPass(/*EnableTailMerge=*/true)
              .run(MF, Own)
              .areAllPreserved();
}

/// Whether more blocks jump to \p MBB than the folder compares at a time.
static bool isCrowded(const MachineBasicBlock &MBB) {
  constexpr ptrdiff_t TailMergeThreshold = 150;
  return MBB.pred_size() >= TailMergeThreshold &&
         count_if(MBB.predecessors(), [](const MachineBasicBlock *From) {
           return From->succ_size() <= 2;
         }) >= TailMergeThreshold;
}

namespace {

class MergePass : public MachineFunctionPass {
public:
  explicit MergePass(const LayoutOptions &Options)
      : MachineFunctionPass(MergeID), Options(Options) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    const Function &F = MF.getFunction();
    if (layoutRefusal(F, Options) || skipFunction(F))
      return false;
    bool Changed = any_of(MF, isCrowded) && foldBranches(MF);
    // A round that meets a crowd leaves out the blocks that it has once tried.
    if (Changed && none_of(MF, isCrowded))
      foldBranches(MF);
    return rejoinStrayDirectives(MF) || Changed;
  }

private:
  LayoutOptions Options;
};

} // namespace

MachineFunctionPass *hotlane::createMergePass(const LayoutOptions &Options) {
  return new MergePass(Options);
}
