// The learned guess at which functions a program spends its time in, for
// deciding where more code is worth its bytes.

#ifndef HOTLANE_FREQUENCY_HEAT_H
#define HOTLANE_FREQUENCY_HEAT_H

#include "hotlane/Frequency/Features.h"
#include "llvm/Support/BranchProbability.h"

namespace llvm {
class Function;
} // namespace llvm

namespace hotlane {

/// The chance that \p F is hot: that it is among the functions which, taken by
/// falling branches run per instruction of code, hold 99% of a run's branches.
/// Nothing if \p F has a profile or no branch, or if the estimate is off.
std::optional<llvm::BranchProbability>
chanceOfBeingHot(const llvm::Function &F);

struct FunctionFeatures {
#define FUNCTION(Name, Kind, Reason) Feature Name;
#include "hotlane/Frequency/Features.def"
};

FunctionFeatures describeFunction(const FunctionFacts &Facts);
llvm::BranchProbability estimateHeat(const FunctionFeatures &Features);

/// Keeps the figure in `hotlane.heat` metadata, or removes that.
void setChanceOfBeingHot(llvm::Function &F,
                         std::optional<llvm::BranchProbability> Chance);

} // namespace hotlane

#endif
