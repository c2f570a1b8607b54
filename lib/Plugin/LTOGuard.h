// Makes sure that LTO never leaves Hotlane out in silence.
//
//   compile   adds a function whose body is an assembler `.warning`
//   link      Hotlane deletes it; a linker without Hotlane assembles it

#ifndef HOTLANE_PLUGIN_LTOGUARD_H
#define HOTLANE_PLUGIN_LTOGUARD_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class ModulePass;
} // namespace llvm

namespace hotlane {

struct AddGuardPass : llvm::PassInfoMixin<AddGuardPass> {
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
};

/// Belongs to the code generator, which every host that loads us extends.
llvm::ModulePass *createRemoveGuardPass();

} // namespace hotlane

#endif
