// Random plans. They ignore cost and keep only the constraints, so they reach
// shapes that no real plan does.

#include "hotlane/Graph/Edits.h"
#include "hotlane/Layout/Plan.h"
#include "hotlane/Layout/Splitting.h"
#include <random>

using namespace llvm;
using namespace hotlane;

// The engine's output is fixed by the standard; the distributions' is not.
using Random = std::mt19937_64;

static void copyRandomPath(FlowGraph &Graph, BlockOrder &Blocks, Random &Dice) {
  BlockId From = Blocks[Dice() % Blocks.size()];
  SmallVector<BlockId> Path;
  for (BlockId At = From, Length = 1 + Dice() % 4; Path.size() < Length;) {
    const Block &B = Graph[At];
    if (B.Glued || B.Direct.empty())
      break;
    At = B.Direct[Dice() % B.Direct.size()].To;
    if (!Graph[At].Copyable || is_contained(Path, At))
      break;
    Path.push_back(At);
  }
  // A block left with no way in would mislead LLVM's repair of unwind tables.
  if (Path.empty() || none_of(Blocks, [&](BlockId Other) {
        return Other != From && any_of(Graph[Other].arms(), [&](const Arm &A) {
                 return A.To == Path.front();
               });
      }))
    return;
  for (BlockId Id = copyPath(Graph, From, Path); Id < Graph.size(); ++Id)
    Blocks.push_back(Id);
}

Plan hotlane::planShuffle(FlowGraph Input, uint64_t Seed) {
  Plan Result;
  FlowGraph &Graph = Result.Graph = std::move(Input);
  Random Dice(Seed + Graph.size());
  BlockOrder Blocks = bypassEmptyBlocks(Graph);
  for (size_t Tries = std::min<size_t>(1 + Blocks.size() / 2, 200); Tries--;)
    copyRandomPath(Graph, Blocks, Dice);

  // Glued blocks are neighbours in the input, and are never copied.
  BlockOrder Heads;
  for (BlockId Id : Blocks)
    if (Id == EntryBlock || !Graph[Id - 1].Glued)
      Heads.push_back(Id);
  llvm::shuffle(Heads.begin() + 1, Heads.end(), Dice);
  for (BlockId Id : Heads) {
    Result.Order.push_back(Id);
    while (Graph[Id].Glued)
      Result.Order.push_back(++Id);
  }
  keepPrologueAhead(Graph, Result.Order);
  for (Block &B : Graph.Blocks)
    B.Belongs = std::min(B.Belongs, Part(Dice() % 3));
  splitIntoParts(Graph, Result.Order, BranchSizes());
  return Result;
}
