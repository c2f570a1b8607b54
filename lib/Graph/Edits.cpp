// Cold paths, empty blocks and copies.

#include "hotlane/Graph/Edits.h"

using namespace llvm;
using namespace hotlane;

/// The blocks from which every path meets a rare block.
static std::vector<bool> doomedBlocks(const FlowGraph &Graph) {
  auto Sources = predecessors(Graph, ArmKind::All);
  std::vector<bool> Doomed(Graph.size());
  std::vector<size_t> OpenArms(Graph.size());
  std::vector<BlockId> Work;
  for (BlockId Id = 0; Id < Graph.size(); ++Id) {
    OpenArms[Id] = Graph[Id].Direct.size() + Graph[Id].Fixed.size();
    if ((Doomed[Id] = Graph[Id].Rare))
      Work.push_back(Id);
  }
  for (size_t Next = 0; Next < Work.size(); ++Next)
    for (BlockId From : Sources[Work[Next]])
      if (--OpenArms[From] == 0 && !Doomed[From]) {
        Doomed[From] = true;
        Work.push_back(From);
      }
  return Doomed;
}

std::vector<BlockId> hotlane::lowerColdPaths(FlowGraph &Graph) {
  // What __builtin_expect gives the unexpected side.
  constexpr double Unlikely = 1.0 / 2000;
  std::vector<BlockId> Changed;
  if (none_of(Graph.Blocks, [](const Block &B) { return B.Rare; }))
    return Changed;

  std::vector<bool> Doomed = doomedBlocks(Graph);
  for (BlockId Id = 0; Id < Graph.size(); ++Id) {
    if (Doomed[Id] || Graph[Id].Trusted)
      continue;
    double Excess = 0, Rest = 0;
    for (const Arm &A : Graph[Id].arms())
      if (Doomed[A.To])
        Excess += std::max(0.0, A.Probability - Unlikely);
      else
        Rest += A.Probability;
    if (Excess == 0 || Rest == 0)
      continue;
    for (Arm &A : Graph[Id].arms())
      A.Probability = Doomed[A.To] ? std::min(A.Probability, Unlikely)
                                   : A.Probability * (1 + Excess / Rest);
    Changed.push_back(Id);
  }
  return Changed;
}

/// For each block, the first one from there on that is not empty, and whether
/// the way there goes round a loop. A cycle of empty blocks keeps one of them.
static std::vector<Arm> landings(const FlowGraph &Graph) {
  std::vector<Arm> Landing(Graph.size());
  SmallVector<BlockId> Path;
  for (BlockId Start = 0; Start < Graph.size(); ++Start) {
    BlockId At = Start;
    for (; Landing[At].To == NoBlock; At = Graph[At].Direct[0].To) {
      Landing[At].To = At;
      if (!Graph[At].Empty)
        break;
      Path.push_back(At);
    }
    Arm End = Landing[At];
    while (!Path.empty()) {
      BlockId Passed = Path.pop_back_val();
      End.Back |= Graph[Passed].Direct[0].Back;
      Landing[Passed] = End;
    }
  }
  return Landing;
}

BlockOrder hotlane::bypassEmptyBlocks(FlowGraph &Graph) {
  std::vector<Arm> Landing = landings(Graph);
  std::vector<double> Inflow(Graph.size());
  std::vector<bool> Needed(Graph.size());
  for (Block &B : Graph.Blocks) {
    if (!B.Glued)
      for (Arm &A : B.Direct)
        A = {Landing[A.To].To, A.Probability, A.Back || Landing[A.To].Back};
    if (B.Direct.size() == 2 && B.Direct[0].To == B.Direct[1].To)
      B.Direct[0].Probability += B.Direct.pop_back_val().Probability;
    for (const Arm &A : B.arms()) {
      Needed[A.To] = true;
      Inflow[A.To] += B.Frequency * A.Probability;
    }
  }

  BlockOrder Kept;
  for (BlockId Id = 0; Id < Graph.size(); ++Id) {
    Block &B = Graph[Id];
    if (B.Empty && Id != EntryBlock) {
      B.Frequency = Inflow[Id];
      if (!Needed[Id] && !B.Pinned) {
        B.Direct.clear();
        continue;
      }
    }
    Kept.push_back(Id);
  }
  return Kept;
}

double hotlane::flowIntoCopy(const FlowGraph &Graph, BlockId From,
                             ArrayRef<BlockId> Path) {
  double Share = Graph[From].armTo(Path.front())->Probability;
  double Flow = Graph[From].Frequency * Share;
  if (!is_contained(Path, From))
    return Flow;
  // The original and the copy now take turns: Flow = X + X * Round.
  double Round = Share;
  for (size_t At = 0; Path[At] != From; ++At)
    Round *= Graph[Path[At]].armTo(Path[At + 1])->Probability;
  return Flow / (1 + Round);
}

/// Points the arm of \p B that leads to \p Old at \p New.
static double redirect(Block &B, BlockId Old, BlockId New) {
  Arm &A = B.Direct[B.Direct[0].To == Old ? 0 : 1];
  A = {New, A.Probability, /*Back=*/false};
  return A.Probability;
}

BlockId hotlane::copyPath(FlowGraph &Graph, BlockId From,
                          ArrayRef<BlockId> Path) {
  BlockId First = Graph.size();
  double Flow = flowIntoCopy(Graph, From, Path);
  for (auto [At, Id] : enumerate(Path)) {
    Block Copy = Graph[Id];
    Copy.Pinned = false;
    Copy.Frequency = Flow;
    Graph[Id].Frequency = std::max(0.0, Graph[Id].Frequency - Flow);
    if (At + 1 < Path.size())
      Flow *= redirect(Copy, Path[At + 1], Graph.size() + 1);
    Graph.Blocks.push_back(std::move(Copy));
  }
  redirect(Graph[From], Path.front(), First);
  return First;
}
