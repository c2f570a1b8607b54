// Recognizes functions that a linker could fold into one. The estimate reads
// callers too, so it would give each its own code unless they shared one.

#ifndef HOTLANE_ESTIMATE_TWINS_H
#define HOTLANE_ESTIMATE_TWINS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StableHashing.h"

namespace llvm {
class Function;
} // namespace llvm

namespace hotlane {

class BodyHasher {
public:
  /// The same for two functions that differ at most in calling twins.
  llvm::stable_hash of(const llvm::Function &F);

private:
  llvm::stable_hash ofCallee(const llvm::Function &Callee);

  llvm::DenseMap<const llvm::Function *, llvm::stable_hash> Callees;
};

} // namespace hotlane

#endif
