// The learned guess at which functions a program spends its time in, for
// deciding where more code is worth its bytes.

#ifndef HOTLANE_ESTIMATE_HEAT_H
#define HOTLANE_ESTIMATE_HEAT_H

#include "hotlane/Estimate/Features.h"
#include "llvm/Support/BranchProbability.h"

namespace hotlane {

FunctionFeatures describeFunction(const FunctionFacts &Facts);

/// The chance that the function is hot: that it is among those which, taken by
/// falling branches run per instruction of code, hold 99% of a run's branches.
llvm::BranchProbability estimateHeat(const FunctionFeatures &Features);

} // namespace hotlane

#endif
