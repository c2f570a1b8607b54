// Local search over one move: cut the order in three places and swap the two
// middle stretches.
//
//   ..a | b..c | d..e | f..   =>   ..a | d..e | b..c | f..
//
// Only a, c and e get a new follower, so a move is costed in constant time. Two
// cuts are set by the edge that is to fall through; the third is searched for.

#include "hotlane/Layout/Refine.h"

using namespace llvm;
using namespace hotlane;

namespace {

class Search {
public:
  Search(const FlowGraph &Graph, BlockOrder &Order, const CostModel &Model)
      : Graph(Graph), Order(Order), Model(Model),
        Position(positionsIn(Graph, Order)),
        Sources(predecessors(Graph, ArmKind::Direct)),
        StepsLeft(StepsPerBlock * static_cast<int64_t>(Order.size())) {}

  void run() {
    std::vector<Edge> Edges = edgesByFlow(Graph, Order, ArmKind::Direct);
    for (bool Improved = true; Improved;) {
      Improved = false;
      for (const Edge &E : Edges) {
        if (--StepsLeft < 0)
          return;
        Improved |= tryToJoin(E.From, E.To);
      }
    }
  }

private:
  static constexpr int64_t StepsPerBlock = 400;
  /// Moving a block in the array is this much cheaper than costing a move.
  static constexpr int64_t MovesPerStep = 8;
  static constexpr size_t MaxSourcesTried = 8;

  /// The positions after which the order is cut, ascending.
  struct Move {
    std::array<size_t, 3> Cuts = {};
    double Gain = 0;
  };

  double endingCost(size_t At, size_t CutBeforeNext) const {
    return Model.endingCost(Graph[Order[At]], blockAfter(Order, CutBeforeNext));
  }

  bool fallsThrough(size_t At) const {
    return Graph[Order[At]].armTo(blockAfter(Order, At));
  }

  /// Considers the move that lets the block at \p Source fall into the one
  /// after \p Before, with its third cut after \p Third.
  void consider(size_t Source, size_t Before, size_t Third, Move &Best) {
    --StepsLeft;
    bool Between =
        std::min(Source, Before) < Third && Third < std::max(Source, Before);
    // Any other third cut would close a stretch into a ring.
    if (Third == Source || Third == Before || Between != (Before < Source))
      return;
    double Old = endingCost(Source, Source) + endingCost(Before, Before) +
                 endingCost(Third, Third);
    double New = endingCost(Source, Before) + endingCost(Before, Third) +
                 endingCost(Third, Source);
    if (Old - New > std::max(Best.Gain, Old * 1e-9))
      Best = {{Source, Before, Third}, Old - New};
  }

  bool tryToJoin(BlockId From, BlockId To) {
    if (To == EntryBlock || To == From)
      return false;
    size_t Source = Position[From], Before = Position[To] - 1;
    // A good move helps one of its three blocks, and is found from that one.
    if (endingCost(Source, Before) >= endingCost(Source, Source))
      return false;

    // The third cut can give a new partner to either block left without one,
    Move Best;
    for (const Arm &A : Graph[Order[Before]].Direct)
      if (A.To != EntryBlock)
        consider(Source, Before, Position[A.To] - 1, Best);
    if (BlockId Orphan = blockAfter(Order, Source); Orphan != NoBlock)
      for (BlockId Id : ArrayRef(Sources[Orphan]).take_front(MaxSourcesTried))
        consider(Source, Before, Position[Id], Best);
    // or lie anywhere up to the end of the runs that are being joined.
    for (size_t At = Before + 1; At != Source; ++At) {
      consider(Source, Before, At, Best);
      if (!fallsThrough(At))
        break;
    }
    for (size_t At = Source; At-- > 0 && At != Before;) {
      consider(Source, Before, At, Best);
      if (!fallsThrough(At))
        break;
    }

    if (Best.Gain > 0)
      apply(Best);
    return Best.Gain > 0;
  }

  void apply(Move Chosen) {
    std::sort(Chosen.Cuts.begin(), Chosen.Cuts.end());
    auto [First, Middle, Last] = Chosen.Cuts;
    auto After = Order.begin() + 1;
    std::rotate(After + First, After + Middle, After + Last);
    for (size_t At = First + 1; At <= Last; ++At)
      Position[Order[At]] = At;
    StepsLeft -= (Last - First) / MovesPerStep;
  }

  const FlowGraph &Graph;
  BlockOrder &Order;
  const CostModel &Model;
  std::vector<BlockId> Position;
  std::vector<SmallVector<BlockId, 2>> Sources;
  int64_t StepsLeft;
};

} // namespace

BlockOrder hotlane::improveFallThroughs(const FlowGraph &Graph,
                                        BlockOrder Order,
                                        const CostModel &Model) {
  Search(Graph, Order, Model).run();
  return Order;
}
