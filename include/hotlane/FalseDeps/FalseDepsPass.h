// `hotlane-false-deps`: keeps x86 instructions from waiting for registers whose
// values they do not need. It replaces stock's `break-false-deps`.
//
//   Hazards    finds the instructions that wait, and extracts plain code
//   Stalls     judges which waits cost time, from Clearance
//   Fixes      chooses the cheapest safe fix for each
//   this pass  applies the fixes and writes the remarks

#ifndef HOTLANE_FALSEDEPS_FALSEDEPSPASS_H
#define HOTLANE_FALSEDEPS_FALSEDEPSPASS_H

#include "hotlane/Verify/Verify.h"

namespace llvm {
class Function;
class MachineFunctionPass;
} // namespace llvm

namespace hotlane {

struct FalseDepsOptions {
  /// Instructions that the CPU holds in flight, or 0 to ask its model.
  unsigned Window = 0;
  /// A larger window counts as this one.
  static constexpr unsigned MaxWindow = 4096;
  VerifyOptions Verify;
};

/// Why the pass leaves \p F to stock, or null if it handles it.
const char *falseDepsRefusal(const llvm::Function &F);

extern char FalseDepsID;
llvm::MachineFunctionPass *createFalseDepsPass(const FalseDepsOptions &Options);

} // namespace hotlane

#endif
