// Moves rare code out of its function, so that the hot code of many functions
// shares cache lines and pages.
//
//   [f: hot rare hot] [g: hot rare]   =>   [f: hot hot] [g: hot] ... [f] [g]

#ifndef HOTLANE_LAYOUT_SPLITTING_H
#define HOTLANE_LAYOUT_SPLITTING_H

#include "hotlane/Layout/Cost.h"

namespace hotlane {

/// Settles Block::Belongs for the blocks of \p Order, and sorts them by it.
/// Where splitting does not pay, they all stay hot.
void splitIntoParts(FlowGraph &Graph, BlockOrder &Order,
                    const BranchSizes &Sizes);

} // namespace hotlane

#endif
