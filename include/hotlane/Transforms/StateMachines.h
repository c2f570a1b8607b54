// `hotlane-thread`: where a state machine's next state is a constant, jumps
// straight to that state's code.
//
//   A: state = 2 -> latch -> switch -> case 2      A -> latch' -> case 2
//
// The result is often a loop with several entries, which LLVM's loop passes
// skip, so this runs after them.

#ifndef HOTLANE_TRANSFORMS_STATEMACHINES_H
#define HOTLANE_TRANSFORMS_STATEMACHINES_H

#include "llvm/IR/PassManager.h"

namespace hotlane {

struct ThreadStatesPass : llvm::PassInfoMixin<ThreadStatesPass> {
  static llvm::StringRef name() { return "HotlaneThreadStatesPass"; }
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace hotlane

#endif
