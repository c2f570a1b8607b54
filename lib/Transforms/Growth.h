// Where the passes that copy IR may do so, and what a copy costs.

#ifndef HOTLANE_TRANSFORMS_GROWTH_H
#define HOTLANE_TRANSFORMS_GROWTH_H

#include "llvm/IR/BasicBlock.h"

namespace hotlane {

/// The attribute of a function whose selects must stay selects.
constexpr llvm::StringLiteral KeepSelects = "hotlane-keep-selects";

/// False if \p F is out of scope, cold, or asks to be small.
bool mayGrow(const llvm::Function &F);

/// The instructions that become code.
unsigned sizeOf(const llvm::BasicBlock &BB);

/// Whether two of \p BB mean the same as one.
bool mayCopy(const llvm::BasicBlock &BB);

} // namespace hotlane

#endif
