// `hotlane-rare`: moves the calls that a short function rarely makes, with all
// that follows them, into functions of their own. What stays needs no frame,
// and may be small enough to inline.
//
//   f: push; push                   f:      if (full) jump f.rare
//      if (full) grow()                     store; return
//      store; pop; pop; return      f.rare: push; push; grow(); store; ...

#ifndef HOTLANE_TRANSFORMS_RAREPATHS_H
#define HOTLANE_TRANSFORMS_RAREPATHS_H

#include "llvm/IR/PassManager.h"

namespace hotlane {

struct RarePathsPass : llvm::PassInfoMixin<RarePathsPass> {
  static llvm::StringRef name() { return "HotlaneRarePathsPass"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace hotlane

#endif
