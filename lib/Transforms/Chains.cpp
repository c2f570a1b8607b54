// Longest paths through one trip, cut off after a fixed number of steps.

#include "Chains.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace hotlane;

/// Cycles, as recent x86 and AArch64 cores roughly agree.
static int latencyOf(const Instruction &I) {
  constexpr int Load = 5, Multiply = 3, Real = 4, Divide = 14;
  if (isa<LoadInst>(I))
    return Load;
  if (I.isIntDivRem() || I.getOpcode() == Instruction::FDiv)
    return Divide;
  if (isa<PHINode, CastInst, GetElementPtrInst, FreezeInst>(I))
    return 0;
  if (I.getType()->isFloatingPointTy() || isa<FCmpInst>(I))
    return Real;
  return I.getOpcode() == Instruction::Mul ? Multiply : 1;
}

namespace {

/// The longest path from any of some values to another, or nothing.
class Paths {
public:
  Paths(const Loop &L, ArrayRef<const Value *> Starts) : L(L) {
    for (const Value *Start : Starts)
      Known[Start] = 0;
  }

  std::optional<int> to(const Value *End) {
    constexpr size_t MostSteps = 256;
    if (auto Found = Known.find(End); Found != Known.end())
      return Found->second;
    const auto *I = dyn_cast<Instruction>(End);
    if (!I || !L.contains(I) ||
        (isa<PHINode>(I) && I->getParent() == L.getHeader()) ||
        Known.size() > MostSteps)
      return std::nullopt;
    std::optional<int> Longest = Known[End] = std::nullopt;
    for (const Value *Operand : I->operands())
      Longest = std::max(Longest, to(Operand));
    return Known[End] = Longest.transform(
               [&](int Before) { return Before + latencyOf(*I); });
  }

private:
  const Loop &L;
  DenseMap<const Value *, std::optional<int>> Known;
};

} // namespace

void hotlane::measureChains(const Loop *L, ArrayRef<Value *> Conditions,
                            ArrayRef<Instruction *> Results,
                            ArrayRef<Value *> Usual, Choice &Out) {
  constexpr size_t MostCarried = 16;
  // The select itself, and the comparison that it waits for.
  constexpr int LeastDelay = 1;
  Out.ConditionDelay = LeastDelay;
  if (!L)
    return;
  Paths Onward(*L, SmallVector<const Value *>(Results));
  SmallVector<const Value *> Carried;
  for (const PHINode &Phi : L->getHeader()->phis())
    if (Carried.size() < MostCarried &&
        any_of(Phi.incoming_values(),
               [&](const Value *Next) { return Onward.to(Next); }))
      Carried.push_back(&Phi);

  Paths Round(*L, Carried);
  std::optional<int> Decided;
  for (const Value *Each : Conditions)
    Decided = std::max(Decided, Round.to(Each));
  if (!Decided)
    return;
  int Ready = 0;
  for (const Value *Each : Usual)
    Ready = std::max(Ready, Round.to(Each).value_or(0));
  Out.ConditionDelay = std::max(*Decided, LeastDelay);
  Out.ChainGrowth = std::max(*Decided - Ready, 0) + 1;
}
