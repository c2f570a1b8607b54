// The conditions of a function, named alike in every build of the same IR.

#ifndef HOTLANE_TRANSFORMS_CONDITIONS_H
#define HOTLANE_TRANSFORMS_CONDITIONS_H

#include "llvm/IR/Instructions.h"

namespace hotlane {

struct NamedCondition {
  /// A two-way branch, a select or a switch.
  llvm::Instruction *User;
  uint64_t Key;
};

/// Selects that share a condition with the one before them are left out.
std::vector<NamedCondition> conditionsOf(llvm::Function &F);

/// \p First, and the later selects in its block that have its condition.
llvm::SmallVector<llvm::SelectInst *, 2> selectsLike(llvm::SelectInst &First);

/// Makes each of \p All run a model of a branch predictor, and count into a
/// file in \p Folder.
void measureConditions(llvm::Module &M, llvm::ArrayRef<NamedCondition> All,
                       llvm::StringRef Folder);

} // namespace hotlane

#endif
