// One walk over the blocks, one against the flow and one with it.

#include "hotlane/Estimate/FunctionFacts.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hotlane;

Work &Work::operator+=(const Work &Other) {
  for (auto Count : {&Work::Blocks, &Work::Size, &Work::Calls, &Work::Stores,
                     &Work::Loads, &Work::Reals, &Work::Vectors, &Work::Loops,
                     &Work::Alarms, &Work::Grows, &Work::IndirectCalls,
                     &Work::ByteLoads, &Work::Bits, &Work::Frees, &Work::Texts})
    this->*Count += Other.*Count;
  return *this;
}

FunctionFacts::FunctionFacts(const Function &F, ModuleFacts &Module,
                             const DominatorTree &DT,
                             const PostDominatorTree &PDT, const LoopInfo &LI,
                             std::function<ScalarEvolution &()> Evolution)
    : F(F), Module(Module), DT(DT), PDT(PDT), LI(LI),
      Evolution(std::move(Evolution)), Blocks(F.size()) {
  DT.updateDFSNumbers();
  PDT.updateDFSNumbers();
  Positions.reserve(Blocks.size());
  for (auto [Position, BB] : enumerate(F))
    Blocks[Position].Position = Positions[&BB] = Position;

  SmallVector<const BasicBlock *, 32> Order(post_order(&F));
  for (auto [Number, BB] : enumerate(Order)) {
    at(BB).PostOrder = Number;
    scanBlock(*BB);
    scanPhis(*BB);
    scanEdges(*BB);
    lookAhead(*BB);
    sumOutlook(*BB);
    BlockFacts &Facts = at(BB);
    Facts.Region += Facts.Own;
    if (const DomTreeNode *Above = DT.getNode(BB)->getIDom())
      at(Above->getBlock()).Region += Facts.Region;
    if (const Loop *L = LI.getLoopFor(BB)) {
      Loops[L].Body += Facts.Own;
      // A header comes after all of its loop.
      if (L->getHeader() == BB && L->getParentLoop()) {
        Work Inner = Loops[L].Body;
        Loops[L->getParentLoop()].Body += Inner;
      }
    }
  }

  for (const BasicBlock *BB : drop_begin(reverse(Order))) {
    const BasicBlock *Above = DT.getNode(BB)->getIDom()->getBlock();
    bool Test = isa<BranchInst, SwitchInst>(Above->getTerminator()) &&
                Above->getTerminator()->getNumSuccessors() > 1;
    at(BB).TestsAbove = at(Above).TestsAbove + Test;
    at(BB).Nesting = at(Above).Nesting + (Test && !PDT.dominates(BB, Above));
  }
}

void FunctionFacts::scanCall(const CallBase &Call, BlockFacts &Facts) {
  ++Facts.Own.Calls;
  const Function *Callee = Call.getCalledFunction();
  Word Kind = Callee ? Module.word(Callee->getName()) : Word::Other;
  if (!Facts.Call || Kind < Facts.CallWord) {
    Facts.Call = &Call;
    Facts.CallWord = Kind;
  }
  Fate End = Call.hasFnAttr(Attribute::Cold) ? Fate::ColdCall
             : Kind == Word::Fail            ? Fate::Fails
             : Kind == Word::Report          ? Fate::Reports
                                             : Fate::Unknown;
  Facts.End = std::max(Facts.End, End);
  Facts.Own.Alarms += End != Fate::Unknown;
  Facts.Own.Grows += Kind == Word::Grow || Kind == Word::Allocate;
  Facts.Own.Frees += Kind == Word::Free;
  Facts.Own.IndirectCalls += !Callee;
  Facts.Own.Texts += any_of(Call.args(), [](const Value *Given) {
    const auto *Global = dyn_cast<GlobalVariable>(Given);
    return Global && Global->isConstant() && Global->hasPrivateLinkage();
  });
}

ArrayRef<const StoreInst *>
FunctionFacts::writers(const Instruction *Load) const {
  auto Found = Writers.find(Load ? placeOf(*Load) : nullptr);
  if (Found == Writers.end())
    return {};
  return Found->second;
}

void FunctionFacts::scanBlock(const BasicBlock &BB) {
  BlockFacts &Facts = at(&BB);
  Facts.Own.Blocks = 1;
  Facts.Own.Loops = LI.isLoopHeader(&BB);
  for (const Instruction &I : BB) {
    if (isa<PHINode>(I) || isMarker(I))
      continue;
    Facts.Own.Size += !I.isTerminator();
    Facts.Own.Loads += isa<LoadInst>(I);
    Facts.Own.ByteLoads += isa<LoadInst>(I) && I.getType()->isIntegerTy(8);
    Facts.Own.Bits += I.isShift() || I.isBitwiseLogicOp();
    Facts.Own.Reals += I.getType()->isFPOrFPVectorTy();
    Facts.Own.Vectors += I.getType()->isVectorTy();
    if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      ++Facts.Own.Stores;
      Facts.Own.Vectors += Store->getValueOperand()->getType()->isVectorTy();
      if (!Facts.Store)
        Facts.Store = Store;
      if (const void *Place = placeOf(I); Place && Writers[Place].size() < 8)
        Writers[Place].push_back(Store);
    } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
      if (!isa<IntrinsicInst>(I) || isa<MemIntrinsic>(I))
        scanCall(*Call, Facts);
    }
  }
}

void FunctionFacts::scanPhis(const BasicBlock &BB) {
  const PHINode *&Chosen = at(&BB).Phi;
  if (const auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()))
    Chosen = dyn_cast_or_null<PHINode>(Return->getReturnValue());
  if (!Chosen || Chosen->getParent() != &BB) {
    auto Phis = BB.phis();
    auto Found = find_if(Phis, [](const PHINode &Phi) {
      return any_of(Phi.incoming_values(), IsaPred<ConstantData>);
    });
    if (Found == Phis.end())
      Found = Phis.begin();
    Chosen = Found == Phis.end() ? nullptr : &*Found;
  }
  if (Chosen)
    for (auto [From, V] : zip(Chosen->blocks(), Chosen->incoming_values()))
      Passed[{From, &BB}] = V;
}

void FunctionFacts::scanEdges(const BasicBlock &BB) {
  SmallPtrSet<const BasicBlock *, 4> Seen;
  const Loop *Own = LI.getLoopFor(&BB);
  for (const BasicBlock *Next : successors(&BB)) {
    if (!Seen.insert(Next).second)
      continue;
    const Loop *Entered = LI.getLoopFor(Next);
    bool Back =
        Entered && Entered->getHeader() == Next && Entered->contains(Own);
    ++at(Next).Entrances;
    at(Next).ForwardEntrances += !Back;
    if (Back)
      Loops[Entered].Latch = &BB;
    if (Next->isEHPad())
      continue;
    for (const Loop *L = Own; L && !L->contains(Next); L = L->getParentLoop())
      ++Loops[L].Exits;
  }
}

/// Successors come first in the walk, except over back edges.
void FunctionFacts::lookAhead(const BasicBlock &BB) {
  BlockFacts &Facts = at(&BB);
  const Instruction &End = *BB.getTerminator();
  if (isa<ReturnInst>(End)) {
    Facts.ToReturn = 0;
    return;
  }
  const Loop *L = LI.getLoopFor(&BB);
  unsigned Test = End.getNumSuccessors() > 1 && !isa<InvokeInst>(End);
  Fate Mildest = Fate::Halts;
  for (const BasicBlock *Next : successors(&BB)) {
    if (Next->isEHPad())
      continue;
    const BlockFacts &Ahead = at(Next);
    Mildest = std::min(Mildest, Ahead.End);
    Facts.ToReturn = std::min(Facts.ToReturn, Ahead.ToReturn + Test);
    if (L && Next == L->getHeader())
      Facts.ToLatch = std::min(Facts.ToLatch, Test);
    else if (L && LI.getLoopFor(Next) == L)
      Facts.ToLatch = std::min(Facts.ToLatch, Ahead.ToLatch + Test);
  }
  Facts.End = std::max(Facts.End, Mildest);
}

const Outlook &FunctionFacts::outlook(const BasicBlock *From,
                                      const BasicBlock *To) const {
  static constexpr Outlook Nothing;
  const BlockFacts &Next = block(To);
  return Next.PostOrder < block(From).PostOrder ? Next.Ahead : Nothing;
}

void FunctionFacts::sumOutlook(const BasicBlock &BB) {
  static constexpr auto Means = {
      &Outlook::Calls,  &Outlook::Size,  &Outlook::Stores, &Outlook::Loops,
      &Outlook::Alarms, &Outlook::Grows, &Outlook::Tests,  &Outlook::Leaves};
  BlockFacts &Facts = at(&BB);
  Outlook &Sum = Facts.Ahead;
  int64_t Ways = 0;
  for (const BasicBlock *Next : successors(&BB)) {
    if (Next->isEHPad() || block(Next).End > std::max(Facts.End, Fate::Reports))
      continue;
    const Outlook &Way = outlook(&BB, Next);
    for (auto Mean : Means)
      Sum.*Mean += Way.*Mean;
    Sum.FewestCalls =
        Ways ? std::min(Sum.FewestCalls, Way.FewestCalls) : Way.FewestCalls;
    Sum.LeastSize =
        Ways ? std::min(Sum.LeastSize, Way.LeastSize) : Way.LeastSize;
    Sum.MostSize = std::max(Sum.MostSize, Way.MostSize);
    ++Ways;
  }
  for (auto Mean : Means)
    Sum.*Mean /= std::max<int64_t>(Ways, 1);

  const Work &Own = Facts.Own;
  Sum.Calls += Outlook::One * Own.Calls;
  Sum.Size += Outlook::One * Own.Size;
  Sum.Stores += Outlook::One * Own.Stores;
  Sum.Loops += Outlook::One * Own.Loops;
  Sum.Alarms += Outlook::One * Own.Alarms;
  Sum.Grows += Outlook::One * Own.Grows;
  Sum.Tests += Outlook::One * (Ways > 1);
  Sum.Leaves += Outlook::One * succ_empty(&BB);
  Sum.FewestCalls += Own.Calls;
  Sum.LeastSize += Own.Size;
  Sum.MostSize += Own.Size;
}
