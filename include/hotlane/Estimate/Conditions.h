// Describes what a branch's condition compares.

#ifndef HOTLANE_ESTIMATE_CONDITIONS_H
#define HOTLANE_ESTIMATE_CONDITIONS_H

#include "hotlane/Estimate/Features.h"
#include "hotlane/Estimate/Terms.h"

namespace hotlane {

/// Fills in all that the condition alone tells, in an otherwise blank \p Out.
void describeCondition(const llvm::Instruction &End, const Condition &Test,
                       const FunctionFacts &Facts, BranchFeatures &Out);

} // namespace hotlane

#endif
