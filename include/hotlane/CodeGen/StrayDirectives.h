// Mends a fault of LLVM's branch folder, which hoists a stack adjustment that
// two arms share and leaves its unwind directive in each of them:
//
//   sub $8, %rsp                 sub $8, %rsp; cfa += 8
//   jg  b                  =>    jg  b
//   a: cfa += 8; ...             a: ...
//   b: cfa += 8; ...             b: ...

#ifndef HOTLANE_CODEGEN_STRAYDIRECTIVES_H
#define HOTLANE_CODEGEN_STRAYDIRECTIVES_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace hotlane {

/// Returns whether it moved any.
bool rejoinStrayDirectives(llvm::MachineFunction &MF);

} // namespace hotlane

#endif
