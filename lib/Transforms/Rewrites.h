// The changes between branches, selects and tables. They decide nothing.

#ifndef HOTLANE_TRANSFORMS_REWRITES_H
#define HOTLANE_TRANSFORMS_REWRITES_H

#include "llvm/IR/Instructions.h"

namespace hotlane {

/// Keeps the code generator from making a branch of \p Select.
void keepAsSelect(llvm::SelectInst &Select);

/// Returns the branch that replaces selects with one condition in one block.
llvm::BranchInst *makeBranch(llvm::ArrayRef<llvm::SelectInst *> Group);

/// Replaces a switch that only picks constants, if its range is small.
bool makeTable(llvm::SwitchInst &Switch);

} // namespace hotlane

#endif
