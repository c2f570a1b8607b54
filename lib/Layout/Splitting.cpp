// Constraints only ever make a block hotter, so each pass ends.

#include "hotlane/Layout/Splitting.h"

using namespace llvm;
using namespace hotlane;

/// A function has one base address for its landing pads, and glued blocks have
/// no branch between them. Returns whether that moved any.
static bool keepTogether(FlowGraph &Graph, const BlockOrder &Order) {
  bool Moved = false;
  auto Warm = [&](BlockId Id, Part To) {
    Moved |= To < Graph[Id].Belongs;
    Graph[Id].Belongs = std::min(Graph[Id].Belongs, To);
  };
  Part Pads = Part::Unused;
  for (BlockId Id : Order)
    if (Graph[Id].LandingPad)
      Pads = std::min(Pads, Graph[Id].Belongs);
  for (BlockId Id : Order) {
    if (Graph[Id].LandingPad)
      Warm(Id, Pads);
    if (Graph[Id].Glued)
      Warm(Id + 1, Graph[Id].Belongs);
  }
  for (BlockId Id : reverse(Order))
    if (Graph[Id].Glued)
      Warm(Id, Graph[Id + 1].Belongs);
  return Moved;
}

/// The bytes that leave the hotter parts with \p Own, less those that their
/// branches to it grow by.
static int bytesFreed(const FlowGraph &Graph, const BlockOrder &Order, Part Own,
                      const BranchSizes &Sizes) {
  int Bytes = 0;
  for (BlockId Id : Order) {
    const Block &B = Graph[Id];
    if (B.Belongs == Own)
      Bytes += B.Size + Sizes.Short * !B.Direct.empty();
    for (const Arm &A : B.Direct)
      if (B.Belongs < Own && Graph[A.To].Belongs == Own)
        Bytes -= Sizes.LongConditional - Sizes.Short;
  }
  return Bytes;
}

void hotlane::splitIntoParts(FlowGraph &Graph, BlockOrder &Order,
                             const BranchSizes &Sizes) {
  // Functions start on 16 bytes, so less would often free nothing.
  constexpr int LeastBytes = 16;
  Graph[EntryBlock].Belongs = Part::Hot;
  while (keepTogether(Graph, Order)) {
  }
  for (auto [Own, Hotter] : {std::pair(Part::Unused, Part::Lukewarm),
                             std::pair(Part::Lukewarm, Part::Hot)})
    if (bytesFreed(Graph, Order, Own, Sizes) < LeastBytes)
      for (Block &B : Graph.Blocks)
        if (B.Belongs == Own)
          B.Belongs = Hotter;
  stable_sort(Order, [&](BlockId A, BlockId B) {
    return Graph[A].Belongs < Graph[B].Belongs;
  });
}
