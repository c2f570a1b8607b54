// Orders the runs of blocks that fall into one another. Edges, hottest first,
// merge groups of runs end to end, whichever way round makes the edge shorter:
//
//   [dispatch] [hot arm] [warm arm] ... [cold] [cold]

#include "hotlane/Layout/Refine.h"
#include <deque>

using namespace llvm;
using namespace hotlane;

namespace {

struct Group {
  std::deque<BlockId> Blocks;
  /// The addresses it covers, on a scale of its own.
  int64_t Begin = 0, End = 0;
  bool Cold = true;
};

class Arranger {
public:
  Arranger(const FlowGraph &Graph, const BlockOrder &Order,
           const CostModel &Model)
      : Graph(Graph), Model(Model), GroupOf(Graph.size()),
        Address(Graph.size()) {
    for (auto [At, Id] : enumerate(Order)) {
      if (At == 0 || !staysWith(Order[At - 1], Id))
        Groups.emplace_back();
      append(Groups.size() - 1, Id);
      Groups.back().Cold &= Graph[Id].isCold();
    }
  }

  void merge(const Edge &E) {
    unsigned From = GroupOf[E.From], To = GroupOf[E.To];
    const Group &Source = Groups[From], &Target = Groups[To];
    if (From == To || Source.Cold != Target.Cold)
      return;
    int64_t Leaves = Address[E.From] + bytes(E.From);
    int64_t Forward = Source.End - Leaves + Address[E.To] - Target.Begin;
    int64_t Backward = Target.End - Address[E.To] + Leaves - Source.Begin;
    if (To == GroupOf[EntryBlock] ||
        (From != GroupOf[EntryBlock] && Backward < Forward))
      std::swap(From, To);
    concatenate(From, To);
  }

  BlockOrder finish() const {
    std::vector<const Group *> Left;
    for (const Group &G : Groups)
      if (!G.Blocks.empty())
        Left.push_back(&G);
    auto Rank = [](const Group *G) {
      return std::tuple(G->Blocks.front() != EntryBlock, G->Cold,
                        G->Blocks.front());
    };
    llvm::sort(Left, [&](const Group *A, const Group *B) {
      return Rank(A) < Rank(B);
    });
    BlockOrder Order;
    for (const Group *G : Left)
      append_range(Order, G->Blocks);
    return Order;
  }

private:
  bool staysWith(BlockId First, BlockId Second) const {
    const Block &B = Graph[First];
    if (!B.armTo(Second))
      return false;
    if (B.Glued || B.isCold() == Graph[Second].isCold())
      return true;
    // Moving cold code away costs a jump, and frees part of a hot line.
    return Model.endingCost(B, NoBlock) - Model.endingCost(B, Second) >
           Model.PerLine;
  }

  unsigned bytes(BlockId Id) const {
    return Graph[Id].Size + Model.Sizes.Short;
  }

  void append(unsigned Into, BlockId Id) {
    GroupOf[Id] = Into;
    Address[Id] = Groups[Into].End;
    Groups[Into].End += bytes(Id);
    Groups[Into].Blocks.push_back(Id);
  }

  void prepend(unsigned Into, BlockId Id) {
    GroupOf[Id] = Into;
    Address[Id] = Groups[Into].Begin -= bytes(Id);
    Groups[Into].Blocks.push_front(Id);
  }

  /// Moves the smaller group, so that no block moves more than log n times.
  void concatenate(unsigned First, unsigned Second) {
    auto &Front = Groups[First].Blocks, &Back = Groups[Second].Blocks;
    if (Front.size() >= Back.size()) {
      for (BlockId Id : Back)
        append(First, Id);
      Back.clear();
    } else {
      for (BlockId Id : reverse(Front))
        prepend(Second, Id);
      Front.clear();
    }
  }

  const FlowGraph &Graph;
  const CostModel &Model;
  std::deque<Group> Groups;
  std::vector<unsigned> GroupOf;
  std::vector<int64_t> Address;
};

} // namespace

BlockOrder hotlane::arrangeRuns(const FlowGraph &Graph, const BlockOrder &Order,
                                const CostModel &Model) {
  Arranger Runs(Graph, Order, Model);
  for (const Edge &E : edgesByFlow(Graph, Order, ArmKind::All))
    Runs.merge(E);
  return Runs.finish();
}
