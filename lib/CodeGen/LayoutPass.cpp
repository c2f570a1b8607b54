// Extract, decide, apply.

#include "hotlane/CodeGen/LayoutPass.h"
#include "hotlane/CodeGen/CodeSize.h"
#include "hotlane/CodeGen/LayoutChoice.h"
#include "hotlane/CodeGen/LayoutPolicy.h"
#include "hotlane/CodeGen/LayoutRemark.h"
#include "hotlane/CodeGen/Parts.h"
#include "hotlane/Frequency/Metadata.h"
#include "hotlane/Graph/Edits.h"
#include "hotlane/Support/Scope.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

using namespace llvm;
using namespace hotlane;

char hotlane::LayoutID;

const char *hotlane::layoutRefusal(const Function &F,
                                   const LayoutOptions &Options) {
  if (const char *Reason = outOfScope(F))
    return Reason;
  if (!layoutChoice(F).value_or(Options.Enabled))
    return "layout is turned off for it";
  // Fewer taken branches gain nothing there, and cost the predictor history.
  if (F.hasFnAttribute(ErraticFunction) && !layoutChoice(F))
    return "much of its time goes to mispredictions";
  return nullptr;
}

namespace {

class LayoutPass : public MachineFunctionPass {
public:
  explicit LayoutPass(const LayoutOptions &Options)
      : MachineFunctionPass(LayoutID), Options(Options) {}

  // Frequencies are solved in the pass, once it has lowered the cold paths.
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    Usage.addRequired<ProfileSummaryInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setNoPHIs();
  }

  bool doFinalization(Module &) override {
    Sizer.reset();
    return false;
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (const char *Reason = layoutRefusal(MF.getFunction(), Options)) {
      if (Options.Enabled)
        remarkOnRefusal(MF, Reason);
      return false;
    }
    if (skipFunction(MF.getFunction()) || MF.empty())
      return false;
    if (!Sizer)
      Sizer.emplace(MF);
    ScopedCheck Check(MF, snapshotFlow, Options.Verify);
    layOut(MF);
    return true;
  }

private:
  static void remarkOnRefusal(MachineFunction &MF, StringRef Reason) {
    const Function &F = MF.getFunction();
    MachineOptimizationRemarkEmitter(MF, nullptr).emit([&] {
      return MachineOptimizationRemarkMissed("hotlane-layout", "LeftToStock",
                                             F.getSubprogram(), &MF.front())
             << "left " << ore::NV("Function", &F)
             << " to stock placement: " << ore::NV("Reason", Reason);
    });
  }

  void layOut(MachineFunction &MF) {
    auto &PSI = getAnalysis<ProfileSummaryInfoWrapperPass>().getPSI();
    auto &Loops = getAnalysis<MachineLoopInfoWrapperPass>().getLI();
    MachineGraph Input = extractGraph(MF, Loops, *Sizer);
    for (BlockId Id : lowerColdPaths(Input.Graph))
      applyArms(*Input.Blocks[Id], Input.Graph[Id], Input.Blocks);
    MachineBranchProbabilityInfo Probabilities;
    MachineBlockFrequencyInfo Frequencies(MF, Probabilities, Loops);
    extractFrequencies(Input, Frequencies, &PSI);
    // Odd seeds also split.
    if (Options.Split && Options.Refine)
      proposeParts(Input, PSI, Options.ShuffleSeed % 2);

    PlanOptions Policy;
    Policy.Traces = Options.Traces;
    Policy.Refine = Options.Refine;
    Policy = policyFor(MF, Input.Graph, PSI, Policy);
    Plan Chosen = Options.ShuffleSeed
                      ? planShuffle(Input.Graph, Options.ShuffleSeed)
                      : planLayout(Input.Graph, Policy);

    MachineOptimizationRemarkEmitter Remarks(MF, &Frequencies);
    remarkOnPlan(Remarks, Input, Chosen, Policy.Model);
    applyPlan(Chosen, std::move(Input.Blocks), Options.Alignment);
  }

  LayoutOptions Options;
  std::optional<CodeSizer> Sizer;
};

} // namespace

MachineFunctionPass *hotlane::createLayoutPass(const LayoutOptions &Options) {
  return new LayoutPass(Options);
}
