// The key leaves out paths, lines and all but the conditions themselves.

#include "Conditions.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace hotlane;

static Value *conditionOf(Instruction &I) {
  if (auto *Select = dyn_cast<SelectInst>(&I))
    return Select->getCondition()->getType()->isVectorTy()
               ? nullptr
               : Select->getCondition();
  if (auto *Switch = dyn_cast<SwitchInst>(&I))
    return Switch->getCondition();
  auto *Branch = dyn_cast<BranchInst>(&I);
  return Branch && Branch->isConditional() ? Branch->getCondition() : nullptr;
}

std::vector<NamedCondition> hotlane::conditionsOf(Function &F) {
  std::vector<NamedCondition> All;
  SmallVector<stable_hash> Shape = {stable_hash_name(F.getName())};
  for (BasicBlock &BB : F) {
    SmallPtrSet<Value *, 4> Selected;
    for (Instruction &I : BB) {
      Value *Condition = conditionOf(I);
      if (!Condition ||
          (isa<SelectInst>(I) && !Selected.insert(Condition).second))
        continue;
      auto *Compare = dyn_cast<CmpInst>(Condition);
      append_range(Shape, std::array<stable_hash, 3>{
                              I.getOpcode(), I.getNumOperands(),
                              Compare ? Compare->getPredicate() + 1U : 0});
      All.push_back({&I, 0});
    }
  }
  stable_hash Whole = stable_hash_combine(Shape);
  for (auto [Index, Each] : enumerate(All))
    Each.Key = stable_hash_combine(Whole, Index);
  return All;
}

SmallVector<SelectInst *, 2> hotlane::selectsLike(SelectInst &First) {
  SmallVector<SelectInst *, 2> Group;
  for (Instruction &I :
       make_range(First.getIterator(), First.getParent()->end()))
    if (auto *Select = dyn_cast<SelectInst>(&I);
        Select && Select->getCondition() == First.getCondition())
      Group.push_back(Select);
  return Group;
}
