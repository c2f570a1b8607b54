// Copies hot paths, which removes taken branches that no order can: a block has
// only one place, so only one of its predecessors can fall into it.

#ifndef HOTLANE_LAYOUT_COPYING_H
#define HOTLANE_LAYOUT_COPYING_H

#include "hotlane/Layout/Cost.h"

namespace hotlane {

struct CopyLimits {
  /// Bytes for the whole function.
  unsigned Bytes = 0;
  /// Bytes of one copied path.
  unsigned PathBytes = 0;
  /// A loop is copied onto itself only while it stays within this many bytes.
  unsigned LoopBytes = 0;
  /// The bytes of a path that ends in a loop's indirect jump are divided by
  /// this.
  double DispatchDiscount = 1;
  /// The least that a copy must save for each byte that it adds.
  double MinGainPerByte = 0;
};

/// Adds copies to \p Graph, the best gain per byte first, and returns \p Order
/// with each copy after the block that falls into it.
BlockOrder copyHotPaths(FlowGraph &Graph, const BlockOrder &Order,
                        const CostModel &Model, const CopyLimits &Limits);

} // namespace hotlane

#endif
