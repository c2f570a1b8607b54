// `hotlane-source`: reads what the source says, before the optimizer blurs it.

#ifndef HOTLANE_HINTS_SOURCEPASS_H
#define HOTLANE_HINTS_SOURCEPASS_H

#include "llvm/IR/PassManager.h"

namespace hotlane {

/// Runs ahead of the optimizer, and saves what that would destroy.
class SourcePass : public llvm::PassInfoMixin<SourcePass> {
public:
  explicit SourcePass(bool SpreadHints) : SpreadHints(SpreadHints) {}

  static llvm::StringRef name() { return "HotlaneSourcePass"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);

private:
  bool SpreadHints;
};

} // namespace hotlane

#endif
