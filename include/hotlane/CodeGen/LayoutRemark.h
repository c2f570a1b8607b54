// The one analysis remark that explains a function's layout.

#ifndef HOTLANE_CODEGEN_LAYOUTREMARK_H
#define HOTLANE_CODEGEN_LAYOUTREMARK_H

#include "hotlane/CodeGen/Extract.h"
#include "hotlane/Layout/Plan.h"

namespace llvm {
class MachineOptimizationRemarkEmitter;
} // namespace llvm

namespace hotlane {

/// Call before the plan is applied, while \p Input describes the function.
void remarkOnPlan(llvm::MachineOptimizationRemarkEmitter &Remarks,
                  const MachineGraph &Input, const Plan &P,
                  const CostModel &Model);

} // namespace hotlane

#endif
