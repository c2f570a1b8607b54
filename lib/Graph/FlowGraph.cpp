// Views of the flow graph that several stages need.

#include "hotlane/Graph/FlowGraph.h"

using namespace llvm;
using namespace hotlane;

template <typename Visitor>
static void forEachArm(const Block &B, ArmKind Kind, Visitor Visit) {
  for_each(B.Direct, Visit);
  if (Kind == ArmKind::All)
    for_each(B.Fixed, Visit);
}

std::vector<Edge> hotlane::edgesByFlow(const FlowGraph &Graph,
                                       const BlockOrder &Blocks, ArmKind Kind) {
  std::vector<Edge> Edges;
  for (BlockId From : Blocks)
    forEachArm(Graph[From], Kind, [&](const Arm &A) {
      Edges.push_back({From, A.To, Graph[From].Frequency * A.Probability});
    });
  std::sort(Edges.begin(), Edges.end(), [](const Edge &A, const Edge &B) {
    return std::tie(B.Flow, A.From, A.To) < std::tie(A.Flow, B.From, B.To);
  });
  return Edges;
}

std::vector<SmallVector<BlockId, 2>>
hotlane::predecessors(const FlowGraph &Graph, ArmKind Kind) {
  std::vector<SmallVector<BlockId, 2>> Sources(Graph.size());
  for (BlockId From = 0; From < Graph.size(); ++From)
    forEachArm(Graph[From], Kind,
               [&](const Arm &A) { Sources[A.To].push_back(From); });
  return Sources;
}

std::vector<BlockId> hotlane::positionsIn(const FlowGraph &Graph,
                                          const BlockOrder &Order) {
  std::vector<BlockId> Position(Graph.size(), NoBlock);
  for (auto [Index, Id] : enumerate(Order))
    Position[Id] = Index;
  return Position;
}
