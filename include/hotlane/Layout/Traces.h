// The trace algorithm, after HotSpot C2's frequency-based layout: the first
// stage of every plan, and the only one for very large functions.

#ifndef HOTLANE_LAYOUT_TRACES_H
#define HOTLANE_LAYOUT_TRACES_H

#include "hotlane/Graph/FlowGraph.h"

namespace hotlane {

struct TraceOptions {
  bool RotateLoops = true;
  /// An edge splices a trace into another if it carries this much of the flow
  /// of both its ends.
  unsigned MinDiamondPercent = 20;
};

/// Orders \p Blocks, which holds the entry and the target of each of its arms.
BlockOrder orderByTraces(const FlowGraph &Graph, const BlockOrder &Blocks,
                         const TraceOptions &Options);

} // namespace hotlane

#endif
