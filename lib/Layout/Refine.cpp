// The refinement driver, and branch and bound for small functions.

#include "hotlane/Layout/Refine.h"

using namespace llvm;
using namespace hotlane;

namespace {

/// Fixes the order from the front. The bound is the endings chosen so far, plus
/// the cheapest ending of every block that is still open.
class Exhaustive {
public:
  Exhaustive(const FlowGraph &Graph, BlockOrder &Best, const CostModel &Model)
      : Graph(Graph), Model(Model), Best(Best), Order(Best),
        BestCost(Model.cost(Graph, Best)), Cheapest(Graph.size()) {}

  void run() {
    double Bound = Model.fixedCost(Graph, Order);
    for (BlockId Id : Order) {
      Cheapest[Id] = Model.endingCost(Graph[Id], NoBlock);
      for (const Arm &A : Graph[Id].Direct)
        Cheapest[Id] =
            std::min(Cheapest[Id], Model.endingCost(Graph[Id], A.To));
      Bound += Cheapest[Id];
    }
    extend(1, Bound);
  }

private:
  void extend(size_t Placed, double Bound) {
    if (Placed == Order.size()) {
      double Cost = Model.cost(Graph, Order);
      if (Cost < BestCost * (1 - 1e-9)) {
        BestCost = Cost;
        Best = Order;
      }
      return;
    }
    BlockId Last = Order[Placed - 1];
    for (size_t At = Placed; At < Order.size(); ++At) {
      double Raised =
          Bound + (Model.endingCost(Graph[Last], Order[At]) - Cheapest[Last]);
      if (Raised >= BestCost)
        continue;
      std::swap(Order[Placed], Order[At]);
      extend(Placed + 1, Raised);
      std::swap(Order[Placed], Order[At]);
    }
  }

  const FlowGraph &Graph;
  const CostModel &Model;
  BlockOrder &Best;
  BlockOrder Order;
  double BestCost;
  std::vector<double> Cheapest;
};

} // namespace

BlockOrder hotlane::searchExhaustively(const FlowGraph &Graph, BlockOrder Best,
                                       const CostModel &Model) {
  Exhaustive(Graph, Best, Model).run();
  return Best;
}

BlockOrder hotlane::refineOrder(const FlowGraph &Graph, const BlockOrder &Start,
                                const CostModel &Model) {
  if (Start.size() <= ExactBlocks)
    return searchExhaustively(Graph, Start, Model);

  BlockOrder Best = Start;
  double BestCost = Model.cost(Graph, Start);
  auto Offer = [&](const BlockOrder &Order) {
    double Cost = Model.cost(Graph, Order);
    if (Cost < BestCost) {
      BestCost = Cost;
      Best = Order;
    }
  };
  BlockOrder Joined = improveFallThroughs(Graph, Start, Model);
  Offer(Joined);
  Offer(arrangeRuns(Graph, Joined, Model));
  return Best;
}
