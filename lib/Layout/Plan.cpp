// The stages of layout, in order.

#include "hotlane/Layout/Plan.h"
#include "hotlane/Graph/Edits.h"
#include "hotlane/Layout/Refine.h"
#include "hotlane/Layout/Splitting.h"

using namespace llvm;
using namespace hotlane;

static BlockOrder refine(FlowGraph &Graph, const BlockOrder &Original,
                         BlockOrder Order, const PlanOptions &Options) {
  const CostModel &Model = Options.Model;
  // Where bytes are dear, the order of the source is often the better start.
  if (Model.cost(Graph, Original) < Model.cost(Graph, Order))
    Order = Original;
  Order = refineOrder(Graph, Order, Model);
  if (Options.Copies.Bytes == 0)
    return Order;

  BlockOrder WithCopies = copyHotPaths(Graph, Order, Model, Options.Copies);
  if (WithCopies.size() == Order.size())
    return Order;
  return refineOrder(Graph, WithCopies, Model);
}

Plan hotlane::planLayout(FlowGraph Input, const PlanOptions &Options) {
  Plan Result;
  FlowGraph &Graph = Result.Graph = std::move(Input);
  BlockOrder Needed = bypassEmptyBlocks(Graph);
  Result.Order = orderByTraces(Graph, Needed, Options.Traces);
  Result.TooLarge = Options.Refine && Needed.size() > MaxRefinedBlocks;
  if (Options.Refine && !Result.TooLarge)
    Result.Order = refine(Graph, Needed, std::move(Result.Order), Options);
  keepPrologueAhead(Graph, Result.Order);
  splitIntoParts(Graph, Result.Order, Options.Model.Sizes);
  Result.Paddings =
      choosePadding(Graph, Result.Order, Options.Model, Options.Alignment);
  return Result;
}

/// Whether each block is part of the prologue or reachable from it.
static std::vector<bool> framedBlocks(const FlowGraph &Graph, BlockOrder Work) {
  std::vector<bool> Framed(Graph.size());
  for (BlockId Id : Work)
    Framed[Id] = true;
  for (size_t Next = 0; Next < Work.size(); ++Next)
    for (const Arm &A : Graph[Work[Next]].arms())
      if (!Framed[A.To]) {
        Framed[A.To] = true;
        Work.push_back(A.To);
      }
  return Framed;
}

void hotlane::keepPrologueAhead(const FlowGraph &Graph, BlockOrder &Order) {
  // A block glued to the prologue, on either side, has to move with it. Glued
  // blocks are neighbours in the input.
  std::vector<bool> Moves(Graph.size());
  for (BlockId Id = 0; Id < Graph.size(); ++Id)
    Moves[Id] =
        Graph[Id].Prologue || (Id && Moves[Id - 1] && Graph[Id - 1].Glued);
  for (BlockId Id = Graph.size(); Id-- > 1;)
    if (Moves[Id] && Graph[Id - 1].Glued)
      Moves[Id - 1] = true;
  BlockOrder Prologue;
  copy_if(Order, std::back_inserter(Prologue),
          [&](BlockId Id) { return Moves[Id]; });
  if (Prologue.empty())
    return;
  llvm::sort(Prologue);

  std::vector<bool> Framed = framedBlocks(Graph, Prologue);
  size_t First =
      find_if(Order, [&](BlockId Id) { return Framed[Id]; }) - Order.begin();
  while (First > 0 && Graph[Order[First - 1]].Glued)
    --First;
  erase_if(Order, [&](BlockId Id) { return Moves[Id]; });
  Order.insert(Order.begin() + First, Prologue.begin(), Prologue.end());
}
