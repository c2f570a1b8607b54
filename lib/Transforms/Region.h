// A branch and the few blocks below it, which can be made to run always. With
// one way out no branch is left, and with two there is one.
//
//   if (a && p[i]) f();    =>    if (a & *(a ? &p[i] : &zero)) f();
//   if (a) *p = x;         =>    *(a ? p : &scratch) = x;
//
// So the program's memory is touched exactly when it was before, and nothing
// new can trap or race.

#ifndef HOTLANE_TRANSFORMS_REGION_H
#define HOTLANE_TRANSFORMS_REGION_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

namespace llvm {
class LoopInfo;
} // namespace llvm

namespace hotlane {

struct Region {
  explicit Region(llvm::BranchInst &Branch);

  /// Takes in one more block, if there is one that is short and harmless.
  bool grow(const llvm::LoopInfo &Loops);

  /// Whether fewer branches and at most one would be left, and x86 has each
  /// select.
  bool canFlatten() const;
  /// The phis whose value depends on the way through the region.
  llvm::SmallVector<llvm::PHINode *> choices() const;
  /// Returns the one branch that is left, true for the first exit.
  llvm::BranchInst *flatten(llvm::LoopInfo &Loops) const;

  /// The head comes first, and each other block after its predecessors.
  llvm::SmallSetVector<llvm::BasicBlock *, 8> Blocks;
  llvm::SmallSetVector<llvm::BasicBlock *, 8> Exits;
};

} // namespace hotlane

#endif
