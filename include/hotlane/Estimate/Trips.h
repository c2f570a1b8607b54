// What a loop's counter tells of the test on it.

#ifndef HOTLANE_ESTIMATE_TRIPS_H
#define HOTLANE_ESTIMATE_TRIPS_H

#include "hotlane/Estimate/Features.h"
#include "hotlane/Estimate/Terms.h"

namespace hotlane {

/// Notes the counter's step and, if it is known, the count of trips.
void describeCounter(const llvm::Instruction &End, const Condition &Test,
                     const FunctionFacts &Facts, BranchFeatures &Out);

} // namespace hotlane

#endif
