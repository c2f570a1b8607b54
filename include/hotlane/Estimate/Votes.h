// Tries a test on the values that are known to reach it: the constants that a
// phi merges, a callee returns, callers pass or the module stores in the
// field, and the characters of ordinary text.

#ifndef HOTLANE_ESTIMATE_VOTES_H
#define HOTLANE_ESTIMATE_VOTES_H

#include "hotlane/Estimate/Features.h"
#include "hotlane/Estimate/Terms.h"

namespace hotlane {

/// \p End is a conditional branch or a switch, and \p Test its first term.
void describeVotes(const llvm::Instruction &End, const Term &Test,
                   const FunctionFacts &Facts, BranchFeatures &Out);

} // namespace hotlane

#endif
