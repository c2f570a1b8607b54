// The changes between branches, selects and tables. They decide nothing.

#ifndef HOTLANE_TRANSFORMS_REWRITES_H
#define HOTLANE_TRANSFORMS_REWRITES_H

#include "llvm/IR/Instructions.h"

namespace hotlane {

/// A branch whose arms only compute values, and can do so without harm.
struct Diamond {
  static std::optional<Diamond> at(llvm::BranchInst &Branch);

  /// The join's phis that differ between the arms.
  llvm::SmallVector<llvm::PHINode *, 2> choices() const;
  unsigned sizeOf(unsigned Side) const;
  void flatten() const;

  llvm::BranchInst *Branch;
  /// For each side, the block that enters the join: an arm, or the head.
  llvm::BasicBlock *From[2];
  llvm::BasicBlock *Join;
};

/// Keeps the code generator from making a branch of \p Select.
void keepAsSelect(llvm::SelectInst &Select);

/// Returns the branch that replaces selects with one condition in one block.
llvm::BranchInst *makeBranch(llvm::ArrayRef<llvm::SelectInst *> Group);

/// Replaces a switch that only picks constants, if its range is small.
bool makeTable(llvm::SwitchInst &Switch);

} // namespace hotlane

#endif
