// How much size one function may trade for speed.

#ifndef HOTLANE_CODEGEN_LAYOUTPOLICY_H
#define HOTLANE_CODEGEN_LAYOUTPOLICY_H

#include "hotlane/Layout/Plan.h"

namespace llvm {
class MachineFunction;
class ProfileSummaryInfo;
} // namespace llvm

namespace hotlane {

/// Completes \p Options, which holds the user's choices, from the function's
/// target, size attributes and profile.
PlanOptions policyFor(const llvm::MachineFunction &MF, const FlowGraph &Graph,
                      const llvm::ProfileSummaryInfo &PSI, PlanOptions Options);

} // namespace hotlane

#endif
