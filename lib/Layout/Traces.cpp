// Every block starts as a trace. Edges, hottest first, then join them:
//
//   grow      [A] [B]       A->B   =>  [A B]
//   rotate    [H B L]       L->H   =>  [B L H]    H branches, L only jumps
//   diamond   [F T J] [E]   F->E   =>  [F E T J]
//   finish    [A B] [C D]   A->D   =>  [A B C D]
//
// It weighs no costs and copies nothing; the later stages make up for that.

#include "hotlane/Layout/Traces.h"

using namespace llvm;
using namespace hotlane;

namespace {

/// Traces as linked lists of blocks, with union-find to name a block's trace.
class TraceSet {
public:
  explicit TraceSet(BlockId Count) : Nodes(Count) {
    for (BlockId Id = 0; Id < Count; ++Id)
      Nodes[Id].Leader = Nodes[Id].Head = Nodes[Id].Tail = Id;
  }

  BlockId next(BlockId Id) const { return Nodes[Id].Next; }
  BlockId previous(BlockId Id) const { return Nodes[Id].Previous; }
  bool isHead(BlockId Id) const { return previous(Id) == NoBlock; }
  bool isTail(BlockId Id) const { return next(Id) == NoBlock; }
  BlockId tailOf(BlockId Id) { return Nodes[leader(Id)].Tail; }
  bool together(BlockId A, BlockId B) { return leader(A) == leader(B); }

  /// Moves the whole trace of \p Guest to just after \p Host.
  void spliceAfter(BlockId Host, BlockId Guest) {
    Node &Into = Nodes[leader(Host)], &Moved = Nodes[leader(Guest)];
    link(Moved.Tail, next(Host));
    link(Host, Moved.Head);
    if (Into.Tail == Host)
      Into.Tail = Moved.Tail;
    Moved.Leader = Into.Leader;
  }

  /// Turns a trace round so that \p Last ends it.
  void rotate(BlockId Last) {
    Node &Trace = Nodes[leader(Last)];
    link(Trace.Tail, Trace.Head);
    Trace.Head = next(Last);
    Trace.Tail = Last;
    Nodes[Trace.Head].Previous = Nodes[Last].Next = NoBlock;
  }

private:
  struct Node {
    BlockId Next = NoBlock, Previous = NoBlock, Leader;
    /// Valid in a trace's leader.
    BlockId Head, Tail;
  };

  BlockId leader(BlockId Id) {
    while (Nodes[Id].Leader != Id)
      Id = Nodes[Id].Leader = Nodes[Nodes[Id].Leader].Leader;
    return Id;
  }

  void link(BlockId First, BlockId Second) {
    Nodes[First].Next = Second;
    if (Second != NoBlock)
      Nodes[Second].Previous = First;
  }

  std::vector<Node> Nodes;
};

class TraceBuilder {
public:
  TraceBuilder(const FlowGraph &Graph, const BlockOrder &Blocks,
               const TraceOptions &Options)
      : Graph(Graph), Blocks(Blocks), Options(Options), Traces(Graph.size()),
        Edges(edgesByFlow(Graph, Blocks, ArmKind::Direct)) {
    erase_if(Edges, [&](const Edge &E) {
      return E.To == EntryBlock ||
             (!Options.RotateLoops && Graph[E.From].armTo(E.To)->Back);
    });
  }

  BlockOrder run() {
    glue();
    grow();
    spliceDiamonds();
    appendRest();
    return concatenate();
  }

private:
  void glue() {
    for (BlockId Id : Blocks)
      if (Graph[Id].Glued)
        Traces.spliceAfter(Id, Graph[Id].Direct[0].To);
  }

  void grow() {
    for (const Edge &E : Edges) {
      if (!Traces.isTail(E.From) || !Traces.isHead(E.To))
        continue;
      if (!Traces.together(E.From, E.To))
        Traces.spliceAfter(E.From, E.To);
      else if (Options.RotateLoops)
        rotate(E.From);
    }
  }

  /// A two-way branch at the bottom both repeats and leaves the loop, which
  /// saves the jump that \p Latch would run each time round.
  void rotate(BlockId Latch) {
    BlockId Last = Latch;
    while (Last != NoBlock && Graph[Last].Direct.size() != 2)
      Last = Traces.previous(Last);
    if (Last != NoBlock && Last != Latch)
      Traces.rotate(Last);
  }

  bool isFrequent(const Edge &E) const {
    double Ends = std::max(Graph[E.From].Frequency, Graph[E.To].Frequency);
    // The slack keeps rounding from failing an arm of exactly the minimum.
    return E.Flow * 100.001 >= Options.MinDiamondPercent * Ends;
  }

  void spliceDiamonds() {
    for (const Edge &E : Edges) {
      if (!isFrequent(E) || Traces.together(E.From, E.To))
        continue;
      if (Traces.isHead(E.To)) {
        Traces.spliceAfter(E.From, E.To);
      } else if (Traces.isTail(E.From) &&
                 !Traces.together(E.From, EntryBlock) &&
                 !Graph[Traces.previous(E.To)].Glued) {
        Traces.spliceAfter(Traces.previous(E.To), E.From);
      }
    }
  }

  void appendRest() {
    for (const Edge &E : Edges)
      if (!Traces.together(E.From, E.To) && !Traces.together(E.To, EntryBlock))
        Traces.spliceAfter(Traces.tailOf(E.From), E.To);
  }

  BlockOrder concatenate() const {
    BlockOrder Heads;
    for (BlockId Id : Blocks)
      if (Traces.isHead(Id))
        Heads.push_back(Id);
    std::sort(Heads.begin() + 1, Heads.end(), [&](BlockId A, BlockId B) {
      return std::pair(Graph[B].Frequency, A) <
             std::pair(Graph[A].Frequency, B);
    });
    BlockOrder Order;
    for (BlockId Head : Heads)
      for (BlockId Id = Head; Id != NoBlock; Id = Traces.next(Id))
        Order.push_back(Id);
    return Order;
  }

  const FlowGraph &Graph;
  const BlockOrder &Blocks;
  const TraceOptions &Options;
  TraceSet Traces;
  /// The edges that could fall through.
  std::vector<Edge> Edges;
};

} // namespace

BlockOrder hotlane::orderByTraces(const FlowGraph &Graph,
                                  const BlockOrder &Blocks,
                                  const TraceOptions &Options) {
  return TraceBuilder(Graph, Blocks, Options).run();
}
