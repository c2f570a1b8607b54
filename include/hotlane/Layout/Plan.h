// From a flow graph to everything that layout will do to the function.

#ifndef HOTLANE_LAYOUT_PLAN_H
#define HOTLANE_LAYOUT_PLAN_H

#include "hotlane/Layout/Alignment.h"
#include "hotlane/Layout/Copying.h"
#include "hotlane/Layout/Traces.h"

namespace hotlane {

/// A function with more blocks than this gets the traces alone.
constexpr size_t MaxRefinedBlocks = 20000;

struct PlanOptions {
  TraceOptions Traces;
  bool Refine = true;
  CostModel Model;
  CopyLimits Copies;
  AlignmentStyle Alignment = AlignmentStyle::Preferred;
};

struct Plan {
  /// The input with its arms redirected, followed by the copies.
  FlowGraph Graph;
  /// A block that is not here is to be deleted.
  BlockOrder Order;
  std::vector<Padding> Paddings;
  /// Refinement was asked for, but the function is past MaxRefinedBlocks.
  bool TooLarge = false;
};

Plan planLayout(FlowGraph Graph, const PlanOptions &Options);

/// A legal plan of random copies in a random order, for testing what applies
/// plans.
Plan planShuffle(FlowGraph Graph, uint64_t Seed);

/// Moves the Prologue blocks ahead of all that they lead to, if they are not.
void keepPrologueAhead(const FlowGraph &Graph, BlockOrder &Order);

} // namespace hotlane

#endif
