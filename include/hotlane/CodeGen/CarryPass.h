// `hotlane-carry`: puts the recorded probabilities on machine blocks' arms.

#ifndef HOTLANE_CODEGEN_CARRYPASS_H
#define HOTLANE_CODEGEN_CARRYPASS_H

namespace llvm {
class MachineFunctionPass;
} // namespace llvm

namespace hotlane {

struct CarryOptions {
  /// Print each machine block's frequency and origin to standard error.
  bool Print = false;
  bool Estimate = true;
};

extern char CarryID;
llvm::MachineFunctionPass *createCarryPass(const CarryOptions &Options);

} // namespace hotlane

#endif
