// Names Hotlane and its version in the .comment section of the objects whose
// code it generated.

#ifndef HOTLANE_PLUGIN_IDENT_H
#define HOTLANE_PLUGIN_IDENT_H

namespace llvm {
class ModulePass;
} // namespace llvm

namespace hotlane {

/// Belongs to the code generator: bitcode may yet be compiled without Hotlane.
llvm::ModulePass *createIdentPass();

} // namespace hotlane

#endif
