// A count of trips is certain where constants settle it and the loop has one
// way out.

#include "hotlane/Estimate/Trips.h"
#include "hotlane/Estimate/FunctionFacts.h"
#include "hotlane/Estimate/Operands.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hotlane;

/// How many times the test runs before it first leaves its counter's loop.
static std::optional<uint64_t> tripsOf(const Term &Test, const Counter &Count,
                                       bool FirstStays) {
  const APInt *Start, *Bound;
  if (!match(Count.Start, m_APInt(Start)) ||
      !match(Test.Right, m_APInt(Bound)) || !Start->isSignedIntN(48) ||
      !Bound->isSignedIntN(48))
    return std::nullopt;
  CmpInst::Predicate Stays = FirstStays
                                 ? Test.Predicate
                                 : CmpInst::getInversePredicate(Test.Predicate);
  auto StaysAt = [&](int64_t Trip) {
    APInt Moved(64, Count.Ahead + Trip * Count.Step, /*isSigned=*/true);
    return ICmpInst::compare(*Start + Moved.sextOrTrunc(Start->getBitWidth()),
                             *Bound, Stays);
  };
  APInt Gap = *Bound - *Start;
  for (const APInt &Way :
       {Gap.sext(Gap.getBitWidth() + 64), Gap.zext(Gap.getBitWidth() + 64)}) {
    if (!Way.isSignedIntN(50))
      continue;
    int64_t Near = (Way.getSExtValue() - Count.Ahead) / Count.Step;
    for (int64_t Trip : {Near, Near + 1})
      if (Trip > 0 && StaysAt(0) && StaysAt(Trip - 1) && !StaysAt(Trip))
        return Trip + 1;
  }
  return std::nullopt;
}

void hotlane::describeCounter(const Instruction &End, const Condition &Test,
                              const FunctionFacts &Facts, BranchFeatures &Out) {
  std::optional<Counter> Count = counterOf(bare(Test.First.Left), Facts.LI);
  if (!Count)
    return;
  Out.Site.Step = 2 * std::min<int>(logScale(std::abs(Count->Step)), 12) +
                  (Count->Step < 0);

  const BasicBlock *BB = End.getParent();
  const Loop *L = Facts.LI.getLoopFor(BB);
  const auto *Phi = dyn_cast<PHINode>(splitOffset(Test.First.Left).first);
  if (Test.Terms != 1 || !L || !Phi || Phi->getParent() != L->getHeader() ||
      L->contains(End.getSuccessor(0)) == L->contains(End.getSuccessor(1)))
    return;
  auto Trips = tripsOf(Test.First, *Count, L->contains(End.getSuccessor(0)));
  const LoopFacts &Own = Facts.loop(L);
  if (Trips && Own.Exits == 1 && Facts.DT.dominates(BB, Own.Latch))
    Out.Trips = {*Trips, L->contains(End.getSuccessor(1))};
}
