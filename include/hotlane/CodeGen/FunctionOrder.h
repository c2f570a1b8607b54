// Lets the linker order functions by the profile. lld sorts the sections that
// `.cg_profile` names, callers near callees and the densest first:
//
//   [ hot, by calls | ran, but seldom | never ran, and split-off parts ]
//
// LLVM lists calls only, and only between sections. So each function gets its
// own section, and each that ran is listed, if only as calling itself.

#ifndef HOTLANE_CODEGEN_FUNCTIONORDER_H
#define HOTLANE_CODEGEN_FUNCTIONORDER_H

namespace llvm {
class ModulePass;
class TargetMachine;
} // namespace llvm

namespace hotlane {

llvm::ModulePass *createFunctionOrderPass(llvm::TargetMachine &TM);

} // namespace hotlane

#endif
