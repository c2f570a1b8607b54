// Improves an order by the cost model. Each search is bounded by a count of
// steps, never by the clock, so the result is the same on every machine.

#ifndef HOTLANE_LAYOUT_REFINE_H
#define HOTLANE_LAYOUT_REFINE_H

#include "hotlane/Layout/Cost.h"

namespace hotlane {

/// Up to this many blocks, refineOrder returns the best order there is.
constexpr size_t ExactBlocks = 7;

/// All of the steps below. Never costs more than \p Start.
BlockOrder refineOrder(const FlowGraph &Graph, const BlockOrder &Start,
                       const CostModel &Model);

/// Decides which blocks fall into which, by swapping neighbouring stretches of
/// the order. Rotations and diamonds are both such swaps. Ignores distance.
BlockOrder improveFallThroughs(const FlowGraph &Graph, BlockOrder Order,
                               const CostModel &Model);

/// Keeps the fall-throughs of \p Order, and moves the runs that they form next
/// to those they trade the most flow with. Cold blocks go last.
BlockOrder arrangeRuns(const FlowGraph &Graph, const BlockOrder &Order,
                       const CostModel &Model);

/// Tries every order of a small function that a bound does not rule out.
BlockOrder searchExhaustively(const FlowGraph &Graph, BlockOrder Best,
                              const CostModel &Model);

} // namespace hotlane

#endif
