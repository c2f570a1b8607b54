// The learned guess at a branch that has neither a profile nor a hint.

#ifndef HOTLANE_ESTIMATE_ESTIMATE_H
#define HOTLANE_ESTIMATE_ESTIMATE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/BranchProbability.h"

namespace hotlane {

struct BranchFeatures;

struct BranchEstimate {
  /// One for each successor of the terminator.
  llvm::SmallVector<llvm::BranchProbability, 2> Successors;
  /// The strongest evidence for the likeliest arm.
  llvm::StringRef Reason;
};

BranchEstimate estimateBranch(const BranchFeatures &Branch);

} // namespace hotlane

#endif
