// What the entry point hands to the host.

#ifndef HOTLANE_PLUGIN_HOOKS_H
#define HOTLANE_PLUGIN_HOOKS_H

namespace llvm {
class PassBuilder;
class TargetMachine;
class TargetPassConfig;
namespace legacy {
class PassManagerBase;
} // namespace legacy
} // namespace llvm

namespace hotlane {

/// Makes the code generator's passes known to -run-pass and -stop-after.
void registerCodeGenPasses();

void extendOptimizer(llvm::PassBuilder &Builder);
void extendCodeGenerator(llvm::TargetMachine &TM,
                         llvm::legacy::PassManagerBase &PM,
                         llvm::TargetPassConfig *Config);

} // namespace hotlane

#endif
