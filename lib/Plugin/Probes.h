// Adds and removes LLVM's pseudo-probes, by which samples find their blocks.

#ifndef HOTLANE_PLUGIN_PROBES_H
#define HOTLANE_PLUGIN_PROBES_H

#include "llvm/IR/PassManager.h"

namespace hotlane {

enum class ProbeMode {
  /// Whatever the user's own flags ask for.
  Leave,
  Keep,
  /// They serve only to load a profile.
  Drop
};

struct DropProbesPass : llvm::PassInfoMixin<DropProbesPass> {
  static llvm::StringRef name() { return "HotlaneDropProbesPass"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
};

} // namespace hotlane

#endif
