// One rule covers tails, returns, loop tests, dispatches and unrolling: where
// a hot arm is taken, copy the likeliest path from its target, to fall into.
//
//   A: ..; jmp J        A:  ..
//   B: ..         =>    J': ..; ret
//   J: ..; ret          B:  ..
//                       J:  ..; ret
//
// A copy that has to jump back only moves the taken branch, so the paths that
// pay end in a return, an indirect jump or a branch that is taken anyway.

#include "hotlane/Layout/Copying.h"
#include "hotlane/Graph/Edits.h"
#include <queue>

using namespace llvm;
using namespace hotlane;

namespace {

struct Candidate {
  BlockId From = NoBlock;
  SmallVector<BlockId, 4> Path;
  /// The block that the last copy falls into, if any.
  BlockId Follower = NoBlock;

  double Bytes = 0, GainPerByte = 0;
};

class Copier {
public:
  Copier(FlowGraph &Graph, const BlockOrder &Order, const CostModel &Model,
         const CopyLimits &Limits)
      : Graph(Graph), Model(Model), Limits(Limits), BytesLeft(Limits.Bytes),
        Next(Graph.size(), NoBlock), Previous(Graph.size(), NoBlock),
        Entries(Graph.size()), Blocks(Order), Erratic(erraticLoops(Graph)) {
    for (auto [At, Id] : enumerate(Order)) {
      if (Graph[Id].armTo(blockAfter(Order, At)))
        link(Id, Order[At + 1]);
      countEntries(Id);
    }
  }

  BlockOrder run() {
    for (BlockId Id : Blocks)
      offer(Id);
    // Gains go stale as flow moves, so each is checked when it comes up.
    for (size_t Steps = StepsPerBlock * Blocks.size() + FreeSteps;
         Steps && !Queue.empty(); --Steps) {
      auto [Promised, From, To] = Queue.top();
      Queue.pop();
      Candidate Best = evaluate(From, To);
      if (Best.GainPerByte >= Promised * FreshEnough)
        apply(Best);
      else
        enqueue(Best);
    }
    return runsInOrder();
  }

private:
  static constexpr size_t StepsPerBlock = 8, FreeSteps = 256;
  /// A gain that has shrunk by less is not worth another turn in the queue.
  static constexpr double FreshEnough = 0.99;
  static constexpr size_t MaxPathBlocks = 24;

  void link(BlockId First, BlockId Second) {
    if (Next[First] != NoBlock)
      Previous[Next[First]] = NoBlock;
    Next[First] = Second;
    Previous[Second] = First;
  }

  void countEntries(BlockId Id) {
    for (const Arm &A : Graph[Id].arms())
      ++Entries[A.To];
  }

  void offer(BlockId From) {
    const Block &B = Graph[From];
    if (!B.isCold() && (B.Loop < 0 || !Erratic[B.Loop]))
      for (const Arm &A : B.Direct)
        enqueue(evaluate(From, A.To));
  }

  void enqueue(const Candidate &C) {
    if (!C.Path.empty())
      Queue.emplace(C.GainPerByte, C.From, C.Path.front());
  }

  const Arm *likeliestArm(const Block &B) const {
    if (B.Direct.empty())
      return nullptr;
    return B.Direct[0].Probability >= B.Direct.back().Probability
               ? &B.Direct[0]
               : &B.Direct.back();
  }

  /// Where the copy of \p Last can fall without displacing any block but the
  /// one that \p From gives up.
  BlockId followerOf(const Block &Last, BlockId From) const {
    BlockId Best = NoBlock;
    for (const Arm &A : Last.Direct) {
      bool Free = A.To == Next[From] ||
                  (Previous[A.To] == NoBlock && !leadsTo(A.To, From));
      if (Free && A.To != EntryBlock && Model.allows(Last, A.To) &&
          Model.endingRate(Last, A.To) < Model.endingRate(Last, Best))
        Best = A.To;
    }
    return Best;
  }

  /// Whether the run from \p Head may hold \p Id. Long runs are assumed to.
  bool leadsTo(BlockId Head, BlockId Id) const {
    for (size_t Steps = 2 * MaxPathBlocks; Head != NoBlock; Head = Next[Head])
      if (Head == Id || --Steps == 0)
        return true;
    return false;
  }

  bool mayUnroll(const Block &Latch, unsigned Bytes) const {
    return 2 * Bytes <= Limits.LoopBytes &&
           (Latch.Loop < 0 || Graph.Loops[Latch.Loop].MayUnroll);
  }

  /// The best prefix of the likeliest path from \p To; no path if none pays.
  Candidate evaluate(BlockId From, BlockId To) const {
    const Block &Source = Graph[From];
    if (Source.Glued || !Source.armTo(To) || Next[From] == To ||
        Entries[To] < 2)
      return {};
    double SourceSaves =
        Model.endingRate(Source, Next[From]) - Model.endingRate(Source, To);
    int BytesSaved = static_cast<int>(Model.endingBytes(Source, Next[From])) -
                     static_cast<int>(Model.endingBytes(Source, To));

    Candidate Best;
    SmallVector<BlockId, MaxPathBlocks> Path;
    // Per unit of flow into the copy: what reaches this block, what reaches
    // the copy of From, and what the blocks so far save.
    double Reach = 1, ReachesSource = 0, Saves = 0;
    unsigned Bytes = 0;
    for (BlockId Id = To; Path.size() < MaxPathBlocks;) {
      const Block &B = Graph[Id];
      if (!B.Copyable || is_contained(Path, Id) || B.Fixed.size() > ArmsLeft)
        break;
      Path.push_back(Id);
      BlockId Follower = followerOf(B, From);
      Bytes += B.Size;
      unsigned Total = Bytes + Model.endingBytes(B, Follower);
      if (Total > Limits.PathBytes || (Id == From && !mayUnroll(B, Total)))
        break;
      if (Id == From)
        ReachesSource = Reach;

      double Flow = flowIntoCopy(Graph, From, Path);
      double Before = Model.endingRate(B, Next[Id]);
      double Gain =
          (Source.Frequency - Flow * ReachesSource) * SourceSaves +
          Flow * (Saves + Reach * (Before - Model.endingRate(B, Follower)));
      double Added = std::max(1, static_cast<int>(Total) - BytesSaved);
      if (B.dispatches() && B.Loop >= 0)
        Added /= Limits.DispatchDiscount;
      if (Added <= BytesLeft &&
          Gain / Added > std::max(Best.GainPerByte, Limits.MinGainPerByte))
        Best = {
            From, {Path.begin(), Path.end()}, Follower, Added, Gain / Added};

      const Arm *Onward = likeliestArm(B);
      if (!Onward || !B.Fixed.empty())
        break;
      Saves += Reach * (Before - Model.endingRate(B, Onward->To));
      Bytes += Model.endingBytes(B, Onward->To);
      Reach *= Onward->Probability;
      Id = Onward->To;
    }
    return Best;
  }

  void apply(const Candidate &C) {
    BlockId First = copyPath(Graph, C.From, C.Path);
    Next.resize(Graph.size(), NoBlock);
    Previous.resize(Graph.size(), NoBlock);
    Entries.resize(Graph.size());
    --Entries[C.Path.front()];
    ++Entries[First];
    for (BlockId Id = First; Id < Graph.size(); ++Id) {
      link(Id == First ? C.From : Id - 1, Id);
      countEntries(Id);
      ArmsLeft -= Graph[Id].Fixed.size();
      Blocks.push_back(Id);
    }
    if (C.Follower != NoBlock)
      link(Graph.size() - 1, C.Follower);
    BytesLeft -= C.Bytes;

    offer(C.From);
    for (BlockId Id = First; Id < Graph.size(); ++Id)
      offer(Id);
  }

  BlockOrder runsInOrder() const {
    BlockOrder Order;
    for (BlockId Head : Blocks)
      if (Previous[Head] == NoBlock)
        for (BlockId Id = Head; Id != NoBlock; Id = Next[Id])
          Order.push_back(Id);
    return Order;
  }

  FlowGraph &Graph;
  const CostModel &Model;
  const CopyLimits &Limits;
  double BytesLeft;
  /// Each copy of a jump table's jump repeats all of its arms, which every
  /// later pass has to walk.
  size_t ArmsLeft = 1 << 15;
  /// The fall-throughs, as links between blocks.
  std::vector<BlockId> Next, Previous;
  /// How many arms lead to each block.
  std::vector<unsigned> Entries;
  BlockOrder Blocks;
  std::vector<bool> Erratic;
  std::priority_queue<std::tuple<double, BlockId, BlockId>> Queue;
};

} // namespace

BlockOrder hotlane::copyHotPaths(FlowGraph &Graph, const BlockOrder &Order,
                                 const CostModel &Model,
                                 const CopyLimits &Limits) {
  return Copier(Graph, Order, Model, Limits).run();
}
