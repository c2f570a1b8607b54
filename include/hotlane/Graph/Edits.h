// The changes that layout makes to a flow graph. None changes what runs.

#ifndef HOTLANE_GRAPH_EDITS_H
#define HOTLANE_GRAPH_EDITS_H

#include "hotlane/Graph/FlowGraph.h"

namespace hotlane {

/// Walks back from each rare block through blocks that lead nowhere else, and
/// lowers the probability of the arms that enter such a path. Leaves trusted
/// blocks alone. Returns the blocks whose arms changed; frequencies are to be
/// summed afterwards.
std::vector<BlockId> lowerColdPaths(FlowGraph &Graph);

/// Lets Direct arms look through empty blocks. Returns the blocks that are
/// still needed, in their original order.
BlockOrder bypassEmptyBlocks(FlowGraph &Graph);

/// The flow that would enter a copy of \p Path made for the arm from \p From.
/// If the path holds \p From itself, its copy takes over part of that arm.
double flowIntoCopy(const FlowGraph &Graph, BlockId From,
                    llvm::ArrayRef<BlockId> Path);

/// Gives the arm from \p From to the head of \p Path a copy of the path, and
/// moves its share of the flow there. Arms that leave the path lead to the
/// originals. The copies get the next ids in order; returns the first.
///
///   From   Other          From    Other
///      \   /               |        |
///        A         =>      A'       A
///        | \               | \    / |
///        B  X              B'  X    B
BlockId copyPath(FlowGraph &Graph, BlockId From, llvm::ArrayRef<BlockId> Path);

} // namespace hotlane

#endif
