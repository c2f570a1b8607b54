// Prices the region after each block that it takes in.

#include "RegionChoice.h"
#include "Chains.h"
#include "Growth.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace hotlane;

/// The share of the head's runs that reach each block and exit.
using Shares = SmallDenseMap<const BasicBlock *, double, 16>;

/// The share of its runs in which \p From goes to \p To.
static double chanceOf(const BasicBlock *From, const BasicBlock *To,
                       const Behaviours &Known) {
  if (From->getUniqueSuccessor())
    return 1;
  double Holds = Known.lookup(From).Holds;
  return From->getTerminator()->getSuccessor(0) == To ? Holds : 1 - Holds;
}

static Shares sharesIn(const Region &Shape, const Behaviours &Known) {
  Shares Into;
  for (const BasicBlock *BB : Shape.Blocks) {
    double Own = BB == Shape.Blocks.front() ? 1 : Into[BB];
    for (const BasicBlock *To :
         SmallPtrSet<const BasicBlock *, 2>(from_range, successors(BB)))
      Into[To] += Own * chanceOf(BB, To, Known);
  }
  return Into;
}

static RegionChoice price(const Region &Shape, const Behaviours &Known,
                          const Loop *L) {
  // In instructions: a select and the move before it; a predicate's setcc and
  // and.
  constexpr double SelectWork = 2, PredicateWork = 2;
  // In cycles: a load that has to wait for its predicate delays its users.
  constexpr double LoadStall = 0.5;
  RegionChoice Result{Shape, {}, {}};
  Choice &Figures = Result.Figures;
  Shares Into = sharesIn(Shape, Known);
  BasicBlock *Head = Shape.Blocks.front();
  auto ShareOf = [&](const BasicBlock *BB) {
    return BB == Head ? 1 : Into.lookup(BB);
  };
  SmallVector<Value *> Conditions;
  for (BasicBlock *BB : Shape.Blocks) {
    if (auto *End = cast<BranchInst>(BB->getTerminator());
        End->isConditional()) {
      Conditions.push_back(End->getCondition());
      Figures.Misses += ShareOf(BB) * Known.lookup(BB).Misses;
    }
    if (BB == Head)
      continue;
    double Loads = count_if(*BB, IsaPred<LoadInst>),
           Stores = count_if(*BB, IsaPred<StoreInst>);
    Figures.WastedWork +=
        (1 - ShareOf(BB)) * sizeOf(*BB) + SelectWork * (Loads + Stores);
    Figures.Stalls += Loads * LoadStall;
  }

  SmallVector<Instruction *> Results;
  SmallVector<Value *> Usual;
  for (PHINode *Phi : Shape.choices()) {
    Results.push_back(Phi);
    Usual.push_back(Phi->getIncomingValueForBlock(
        std::ranges::max(Phi->blocks(), {}, [&](BasicBlock *From) {
          return Shape.Blocks.contains(From)
                     ? ShareOf(From) * chanceOf(From, Phi->getParent(), Known)
                     : -1;
        })));
  }
  measureChains(L, Conditions, Results, Usual, Figures);
  Figures.WastedWork +=
      SelectWork * Results.size() + PredicateWork * (Conditions.size() - 1);

  if (Shape.Exits.size() == 2) {
    // No run has measured the joined branch. At worst it has no pattern, and a
    // predictor then misses a little more than its rarer side.
    constexpr double Overshoot = 1.1;
    Result.Left.Holds = Into.lookup(Shape.Exits[0]);
    Result.Left.Misses =
        Overshoot * std::min(Result.Left.Holds, 1 - Result.Left.Holds);
    Figures.Misses -= Result.Left.Misses;
  }
  return Result;
}

std::optional<RegionChoice> hotlane::chooseRegion(BranchInst &Branch,
                                                  const Behaviours &Known,
                                                  const LoopInfo &Loops) {
  std::optional<RegionChoice> Best;
  auto Gain = [](const RegionChoice &Each) {
    return Each.Figures.costs().Branch - Each.Figures.costs().Select;
  };
  for (Region Shape(Branch); Shape.grow(Loops);) {
    if (!Shape.canFlatten())
      continue;
    RegionChoice Next =
        price(Shape, Known, Loops.getLoopFor(Branch.getParent()));
    if (Next.Figures.favoursSelect() && (!Best || Gain(Next) > Gain(*Best)))
      Best = Next;
  }
  return Best;
}
