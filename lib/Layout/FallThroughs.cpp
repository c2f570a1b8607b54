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
        StepsLeft(BaseSteps +
                  StepsPerBlock * static_cast<int64_t>(Order.size())) {}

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
  static constexpr int64_t BaseSteps = 20000, StepsPerBlock = 60;
  /// Moving or passing a block is this much cheaper than costing a move.
  static constexpr int64_t MovesPerStep = 8;
  static constexpr size_t MaxSourcesTried = 8, MaxCutsTried = 24;

  /// Lets the block at Source fall into the one after Before. The order is cut
  /// after those two and after Third, the best place found so far.
  struct Move {
    size_t Source, Before;
    /// What the first two endings cost now, less the new cost of the first.
    double Slack;
    size_t Third = 0;
    double Gain = 0;
  };

  double endingCost(size_t At, size_t CutBeforeNext) const {
    return Model.endingCost(Graph[Order[At]], blockAfter(Order, CutBeforeNext));
  }

  bool fallsThrough(size_t At) const {
    return Graph[Order[At]].armTo(blockAfter(Order, At));
  }

  void consider(size_t Third, Move &M) {
    --StepsLeft;
    auto [Low, High] = std::minmax(M.Source, M.Before);
    // Any other third cut would close a stretch into a ring.
    if (Third == Low || Third == High ||
        (Low < Third && Third < High) != (M.Before < M.Source))
      return;
    double Old = M.Slack + endingCost(Third, Third);
    double New = endingCost(M.Before, Third) + endingCost(Third, M.Source);
    if (Old - New > std::max(M.Gain, Old * 1e-9)) {
      M.Third = Third;
      M.Gain = Old - New;
    }
  }

  /// Considers the first cuts in a run from \p At on, and the cut that ends it.
  void considerRun(size_t At, int Step, size_t Stop, Move &M) {
    size_t Passed = 0;
    for (; At < Order.size() && At != Stop; At += Step) {
      bool Ends = !fallsThrough(At);
      if (++Passed <= MaxCutsTried || Ends)
        consider(At, M);
      if (Ends)
        break;
    }
    StepsLeft -= Passed / MovesPerStep;
  }

  bool tryToJoin(BlockId From, BlockId To) {
    if (To == EntryBlock || To == From)
      return false;
    size_t Source = Position[From], Before = Position[To] - 1;
    // A good move helps one of its three blocks, and is found from that one.
    double Saved = endingCost(Source, Source) - endingCost(Source, Before);
    if (Saved <= 0)
      return false;

    // The third cut can give a new partner to either block left without one,
    Move Best = {Source, Before, Saved + endingCost(Before, Before)};
    for (const Arm &A : Graph[Order[Before]].Direct)
      if (A.To != EntryBlock)
        consider(Position[A.To] - 1, Best);
    if (BlockId Orphan = blockAfter(Order, Source); Orphan != NoBlock)
      for (BlockId Id : ArrayRef(Sources[Orphan]).take_front(MaxSourcesTried))
        consider(Position[Id], Best);
    // or lie in the runs that are being joined.
    considerRun(Before + 1, 1, Source, Best);
    considerRun(Source - 1, -1, Before, Best);

    if (Best.Gain > 0)
      apply(Best);
    return Best.Gain > 0;
  }

  void apply(const Move &Chosen) {
    std::array Cuts = {Chosen.Source, Chosen.Before, Chosen.Third};
    std::sort(Cuts.begin(), Cuts.end());
    auto [First, Middle, Last] = Cuts;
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
