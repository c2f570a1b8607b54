// Settles which functions are laid out, and publishes their frequencies before
// code generation's own IR passes can outdate the records.

#include "hotlane/CodeGen/PreparePass.h"
#include "hotlane/CodeGen/LayoutChoice.h"
#include "hotlane/Frequency/Publish.h"
#include "hotlane/Support/Scope.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace hotlane;

char hotlane::PrepareID;

namespace {

class PreparePass : public ModulePass {
public:
  explicit PreparePass(const PrepareOptions &Options)
      : ModulePass(PrepareID), Options(Options) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<TargetLibraryInfoWrapperPass>();
    Usage.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    resolveLayoutChoices(M, Options.LayoutList);
    for_each(M, rememberScope);
    if (!Options.Publish || skipModule(M))
      return true;
    FrequencyAnalysis Analysis(Options.Frequency);
    for (Function &F : M)
      if (takesFrequencies(F))
        publish(F,
                Analysis.of(
                    F, getAnalysis<TargetLibraryInfoWrapperPass>().getTLI(F)),
                Form::RecordsAndWeights);
    return true;
  }

private:
  PrepareOptions Options;
};

} // namespace

ModulePass *hotlane::createPreparePass(const PrepareOptions &Options) {
  return new PreparePass(Options);
}
