// Chooses which blocks to pad. It comes last, because the top of a rotated loop
// need not be its header.

#ifndef HOTLANE_LAYOUT_ALIGNMENT_H
#define HOTLANE_LAYOUT_ALIGNMENT_H

#include "hotlane/Layout/Cost.h"

namespace hotlane {

enum class AlignmentStyle {
  None,
  /// Hot loops get the alignment that the target prefers.
  Preferred,
  /// Hot loops are padded only where they then span fewer cache lines.
  BySize,
  /// The function too starts a line, if it is called often enough.
  BySizeWithEntry,
};

/// Padding before the entry block aligns the function.
struct Padding {
  BlockId Before;
  unsigned Alignment;
  /// The assembler skips the padding if it needs more; 0 sets no limit.
  unsigned MaxBytes = 0;
};

std::vector<Padding> choosePadding(const FlowGraph &Graph,
                                   const BlockOrder &Order,
                                   const CostModel &Model,
                                   AlignmentStyle Style);

} // namespace hotlane

#endif
