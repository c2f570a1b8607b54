// Flow graphs for tests: written as edge lists, or drawn at random.

#ifndef HOTLANE_UNIT_LAYOUT_GRAPHS_H
#define HOTLANE_UNIT_LAYOUT_GRAPHS_H

#include "hotlane/Graph/FlowGraph.h"
#include <numeric>
#include <random>

namespace hotlane {

struct Link {
  BlockId From, To;
  double Probability = 1;
};

/// Sums frequencies by plain iteration, which shares nothing with the product.
inline std::vector<double> solveFrequencies(const FlowGraph &Graph) {
  std::vector<double> Sum(Graph.size()), Wave(Graph.size());
  Wave[EntryBlock] = 1;
  for (double Moving = 1; Moving > 1e-11;) {
    Moving = 0;
    for (BlockId Id = 0; Id < Graph.size(); ++Id) {
      double Flow = std::exchange(Wave[Id], 0);
      Sum[Id] += Flow;
      Moving += Flow;
      for (const Arm &A : Graph[Id].arms())
        Wave[A.To] += Flow * A.Probability;
    }
  }
  return Sum;
}

inline void setFrequencies(FlowGraph &Graph) {
  for (auto [B, Sum] : llvm::zip(Graph.Blocks, solveFrequencies(Graph)))
    B.Frequency = Sum;
}

/// Blocks of ten bytes that may be copied. An arm to an earlier block is a back
/// arm, and the blocks that it spans are in loop 0.
inline FlowGraph graphOf(const std::vector<Link> &Links) {
  FlowGraph Graph;
  Graph.Loops.push_back({16});
  for (const Link &L : Links) {
    Graph.Blocks.resize(std::max({Graph.size(), L.From + 1, L.To + 1}));
    Graph[L.From].Direct.push_back({L.To, L.Probability, L.To <= L.From});
    for (BlockId Id = L.To; Id <= L.From; ++Id)
      Graph[Id].Loop = 0;
  }
  for (auto [Id, B] : llvm::enumerate(Graph.Blocks)) {
    B.Source = Id;
    B.Size = 10;
    B.Copyable = Id != EntryBlock;
    if (B.Direct.size() > 2)
      B.Direct.swap(B.Fixed);
  }
  setFrequencies(Graph);
  return Graph;
}

inline BlockOrder allBlocks(const FlowGraph &Graph) {
  BlockOrder Order(Graph.size());
  std::iota(Order.begin(), Order.end(), EntryBlock);
  return Order;
}

/// Has nested and irreducible loops, jump tables, and glued and empty blocks.
/// Every block has an arm forward, so all flow reaches the last one.
inline FlowGraph randomGraph(BlockId Size, unsigned Seed) {
  std::mt19937 Dice(Seed);
  std::vector<Link> Links;
  for (BlockId Id = 0; Id + 1 < Size; ++Id) {
    auto Near = [&]() -> BlockId {
      return std::clamp<int>(Id + Dice() % 12 - 4, 1, Size - 1);
    };
    BlockId Second = Near(), Third = Near();
    BlockId Onward = Dice() % 4 ? Id + 1 : std::min(Id + 2, Size - 1);
    double Share = (1 + Dice() % (Second > Id ? 99 : 80)) / 100.0;
    if (Dice() % 3 == 0 || Second == Onward)
      Links.push_back({Id, Onward});
    else if (Dice() % 8 || Third == Second || Third == Onward)
      Links.insert(Links.end(), {{Id, Second, Share}, {Id, Onward, 1 - Share}});
    else
      Links.insert(Links.end(),
                   {{Id, Second, 0.25}, {Id, Third, 0.25}, {Id, Onward, 0.5}});
  }
  FlowGraph Graph = graphOf(Links);
  for (auto [Id, B] : llvm::enumerate(Graph.Blocks)) {
    bool Straight = B.Direct.size() == 1;
    B.Glued = Straight && B.Direct[0].To == Id + 1 && Dice() % 6 == 0;
    B.Empty = Straight && !B.Glued && Id != EntryBlock && Dice() % 5 == 0;
    B.Size = B.Empty ? 0 : 1 + Dice() % 30;
    B.Copyable &= !B.Glued && Dice() % 8 != 0;
  }
  return Graph;
}

} // namespace hotlane

#endif
