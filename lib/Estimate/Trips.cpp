// A count of trips is certain where constants settle it and the loop has one
// way out.

#include "hotlane/Estimate/Trips.h"
#include "hotlane/Estimate/FunctionFacts.h"
#include "hotlane/Estimate/Operands.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace hotlane;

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
  // LLVM's analysis is slow, so only a likely loop is put to it.
  if (!isa<Constant>(Count->Start) || !isa<Constant>(Test.First.Right) ||
      Facts.loop(L).Exits != 1)
    return;
  if (unsigned Trips = Facts.evolution().getSmallConstantTripCount(L, BB);
      Trips > 1)
    Out.Trips = {Trips, L->contains(End.getSuccessor(1))};
}
