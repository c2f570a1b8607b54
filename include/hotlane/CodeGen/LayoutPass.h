// `hotlane-layout`: the replacement for stock block placement.

#ifndef HOTLANE_CODEGEN_LAYOUTPASS_H
#define HOTLANE_CODEGEN_LAYOUTPASS_H

#include "hotlane/CodeGen/Apply.h"
#include "hotlane/Verify/Verify.h"

namespace llvm {
class Function;
class MachineFunctionPass;
} // namespace llvm

namespace hotlane {

struct LayoutOptions {
  /// For the functions that make no choice of their own.
  bool Enabled = true;
  TraceOptions Traces;
  bool Refine = true;
  bool Split = true;
  /// Unless 0, the seed of a random plan that replaces the real one.
  unsigned ShuffleSeed = 0;
  AlignmentFlags Alignment;
  VerifyOptions Verify;
};

/// Why \p F is left to stock placement, or null.
const char *layoutRefusal(const llvm::Function &F,
                          const LayoutOptions &Options);

extern char LayoutID;
llvm::MachineFunctionPass *createLayoutPass(const LayoutOptions &Options);

} // namespace hotlane

#endif
