// How long a condition takes to compute, and how much a select on it would add
// to the chain of dependencies that goes round its loop.
//
//   i = phi;  c = load p[i];  step = c > 240 ? c : 1;  i += step
//
// As a select, each trip waits for the load. As a branch, only for the
// addition.

#ifndef HOTLANE_TRANSFORMS_CHAINS_H
#define HOTLANE_TRANSFORMS_CHAINS_H

#include "Form.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Instruction;
class Loop;
class Value;
} // namespace llvm

namespace hotlane {

/// Fills in ConditionDelay and ChainGrowth, for \p Results that choose between
/// values by \p Conditions. \p Usual is what they mostly take. \p L may be
/// null.
void measureChains(const llvm::Loop *L,
                   llvm::ArrayRef<llvm::Value *> Conditions,
                   llvm::ArrayRef<llvm::Instruction *> Results,
                   llvm::ArrayRef<llvm::Value *> Usual, Choice &Out);

} // namespace hotlane

#endif
