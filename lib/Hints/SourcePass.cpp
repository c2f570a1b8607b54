// Notes each branch's shape, and spreads hints.

#include "hotlane/Hints/SourcePass.h"
#include "hotlane/Hints/Hints.h"
#include "hotlane/Hints/KeepSelects.h"
#include "hotlane/Hints/SourceShape.h"
#include "hotlane/Support/Scope.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hotlane;

PreservedAnalyses SourcePass::run(Module &M, ModuleAnalysisManager &) {
  bool InScope = false;
  for (Function &F : M)
    if (!outOfScope(F)) {
      InScope = true;
      recordSourceShapes(F);
    }
  if (!InScope || !SpreadHints || !spreadHints(M))
    return PreservedAnalyses::all();
  markSpreadHints(M);
  return PreservedAnalyses::none();
}
