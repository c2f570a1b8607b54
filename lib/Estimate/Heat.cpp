// Describes a whole function to the second, smaller model.

#include "hotlane/Estimate/Heat.h"
#include "hotlane/Estimate/Forest.h"
#include "hotlane/Estimate/FunctionFacts.h"
#include "hotlane/Estimate/Operands.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace hotlane;

static constexpr Forest::Tree FunctionTrees[] = {
#include "Models/Functions.inc"
};
static_assert(std::size(FunctionTrees) % Forest::Batch == 0);

static void describeCallers(const FunctionFacts &Facts, FunctionFeatures &Out) {
  const Function &F = Facts.F;
  const CalleeFacts &Own = Facts.Module.callee(F);
  using enum kind::LinkageKind;
  using enum kind::Marking;
  Out.Linkage = F.hasLocalLinkage()   ? Local
                : F.isWeakForLinker() ? Weak
                                      : Global;
  Out.AddressTaken = F.hasAddressTaken();
  Out.Attributes = F.hasFnAttribute(Attribute::Cold)         ? Cold
                   : F.doesNotReturn()                       ? NoReturn
                   : F.hasFnAttribute(Attribute::Hot)        ? Hot
                   : F.hasFnAttribute(Attribute::NoInline)   ? NoInline
                   : F.hasFnAttribute(Attribute::InlineHint) ? InlineHint
                   : F.isVarArg()                            ? Variadic
                                                             : None;
  Out.InnerWord = Own.Inner;
  Out.CallerWord = Own.Outer;
  Out.Callers = logScale(Own.Sites);
  Out.LoopCallers = logScale(Own.LoopSites);
  Out.LeavingCallers = share(Own.LeavingSites, Own.Sites);
  Out.LoopsAbove = Own.LoopsAbove;
  Out.Recursion = logScale(Own.SelfSites);
  Out.ModuleSize = logScale(Facts.Module.size() / 16);
  Out.ModuleShare = share(Own.Size, Facts.Module.size());
  Out.Arguments = F.arg_size();
  Out.Returns = typeKind(*F.getReturnType());
}

FunctionFeatures hotlane::describeFunction(const FunctionFacts &Facts) {
  FunctionFeatures Out;
  describeCallers(Facts, Out);

  unsigned Depth = 0, Cases = 0;
  Work Looped;
  for (const BasicBlock &BB : Facts.F) {
    Depth = std::max(Depth, Facts.LI.getLoopDepth(&BB));
    Cases = std::max(Cases, BB.getTerminator()->getNumSuccessors());
  }
  for (const Loop *L : Facts.LI)
    Looped += Facts.loop(L).Body;
  Out.Depth = Depth;
  Out.Cases = logScale(Cases);

  const BlockFacts &Entry = Facts.block(&Facts.F.getEntryBlock());
  const Work &Whole = Entry.Region;
  auto Density = [&](unsigned Count) {
    return logScale(256 * uint64_t(Count) / (Whole.Size + 1));
  };
  Out.Size = logScale(Whole.Size);
  Out.Loops = logScale(Whole.Loops);
  Out.ToReturn = Entry.ToReturn;
  Out.Fate = Entry.End;
  Out.Looped = share(Looped.Size, Whole.Size);
  Out.LoopCalls = share(4 * Looped.Calls, Looped.Size);
  Out.Blocks = Density(Whole.Blocks);
  Out.Calls = Density(Whole.Calls);
  Out.IndirectCalls = Density(Whole.IndirectCalls);
  Out.Stores = Density(Whole.Stores);
  Out.Loads = Density(Whole.Loads);
  Out.ByteLoads = Density(Whole.ByteLoads);
  Out.Bits = Density(Whole.Bits);
  Out.Reals = Density(Whole.Reals);
  Out.Vectors = Density(Whole.Vectors);
  Out.Alarms = Density(Whole.Alarms);
  Out.Grows = Density(Whole.Grows);
  Out.Frees = Density(Whole.Frees);
  Out.Texts = Density(Whole.Texts);
  return Out;
}

BranchProbability hotlane::estimateHeat(const FunctionFeatures &Features) {
  Score Sum;
  Forest{FunctionTrees}.add(&Features, Sum);
  int Total = Sum.Total;
  uint32_t Hot = Score::odds(std::max(-Total, 0));
  return {Hot, Hot + Score::odds(std::max(Total, 0))};
}
