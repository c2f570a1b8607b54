// The plugin's part in `hotlane tune` and `hotlane match`.

#ifndef HOTLANE_PLUGIN_TRAINING_H
#define HOTLANE_PLUGIN_TRAINING_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class ModulePass;
class PassBuilder;
} // namespace llvm

namespace hotlane {

/// If the environment names a log, has \p Builder's pipelines write to it.
void addWitness(llvm::PassBuilder &Builder);

/// Counters that LTO adds find their file by a variable that has to be defined
/// before the linker meets the run-time library's stand-in for it.
struct DefineBiasPass : llvm::PassInfoMixin<DefineBiasPass> {
  static llvm::StringRef name() { return "HotlaneDefineBiasPass"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
};

/// Counters that live in their file survive any end of the process, but LLVM
/// then writes no call targets. This makes a normal exit save those in
/// \p Folder.
llvm::ModulePass *createSaveValuesPass(std::string Folder);

} // namespace hotlane

#endif
