// Moves all that a function does from some block on into another function.

#ifndef HOTLANE_TRANSFORMS_OUTLINE_H
#define HOTLANE_TRANSFORMS_OUTLINE_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Function.h"

namespace hotlane {

using BlockSet = llvm::SmallSetVector<llvm::BasicBlock *, 16>;

/// A block and all that it reaches. The block comes first.
BlockSet reachedFrom(llvm::BasicBlock &First);

/// What \p Rest reads of the function's earlier values, stack slots aside.
llvm::SmallSetVector<llvm::Value *, 8> inputsOf(const BlockSet &Rest);

/// Whether a part of \p F can run in another frame with no one the wiser.
bool mayOutlineFrom(const llvm::Function &F);

/// Makes the edges from \p Sources to \p First tail calls of a new function,
/// which has a copy of all that follows. That must not include \p Sources, and
/// no stack slot may have been touched before.
llvm::Function &outline(llvm::BasicBlock &First,
                        llvm::ArrayRef<llvm::BasicBlock *> Sources);

} // namespace hotlane

#endif
