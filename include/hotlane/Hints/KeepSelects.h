// Takes back each spread hint that would cost a select. LLVM keeps or makes a
// branch where weights say that it is foreseeable, and code that runs in
// constant time under stock would then branch on its data.
//
//   too_big(secret) ? a : b     weights on it: a branch     without: cmov

#ifndef HOTLANE_HINTS_KEEPSELECTS_H
#define HOTLANE_HINTS_KEEPSELECTS_H

#include "llvm/IR/PassManager.h"

namespace hotlane {

/// Marks the functions that may come to hold a hint that was spread in \p M.
void markSpreadHints(llvm::Module &M);

/// At link time: passes the mark on to functions that may inline a marked one.
struct ShareMarkPass : llvm::PassInfoMixin<ShareMarkPass> {
  static llvm::StringRef name() { return "HotlaneShareMarkPass"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
};

/// Runs between rounds of SimplifyCFG, which then sees what stock would.
struct KeepSelectsPass : llvm::PassInfoMixin<KeepSelectsPass> {
  static llvm::StringRef name() { return "HotlaneKeepSelectsPass"; }
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
};

} // namespace hotlane

#endif
