// The features that come from the flow graph and the source's shape, and those
// that compare the arms.

#include "hotlane/Estimate/Features.h"
#include "BranchDescriber.h"
#include "hotlane/Estimate/Conditions.h"
#include "hotlane/Estimate/Operands.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace hotlane;

void BranchDescriber::describeSurroundings(SiteFeatures &Site) const {
  Site.BlockEntrances = logScale(Here.Entrances);
  Site.BlockWord = Here.CallWord;
  Site.TestsAbove = logScale(Here.TestsAbove);
  Site.Doomed = Here.End;

  const Function &F = Facts.F;
  const Work &Whole = Facts.block(&F.getEntryBlock()).Region;
  Site.FunctionSize = logScale(Whole.Size);
  Site.FunctionLoops = logScale(Whole.Loops);
  Site.FunctionCallers = logScale(Facts.Module.callee(F).Sites);
  Site.FunctionLoopsAbove = Facts.Module.callee(F).LoopsAbove;
}

/// What unrolling and vectorizing leave over runs only a few times.
static uint8_t loopForm(const LoopFacts &Own) {
  MDNode *ID = Own.Latch->getTerminator()->getMetadata(LLVMContext::MD_loop);
  auto Has = [&](StringRef Name) { return !!findOptionMDForLoopID(ID, Name); };
  return 1 + (Own.Body.Vectors > 0) + 2 * Has("llvm.loop.isvectorized") +
         4 * Has("llvm.loop.unroll.disable") +
         8 * Has("llvm.loop.unroll.runtime.disable");
}

void BranchDescriber::describeLoop(SiteFeatures &Site) const {
  const LoopFacts &Own = Facts.loop(L);
  Site.LoopDepth = logScale(L->getLoopDepth());
  Site.LoopRole = 1 + (L->getHeader() == &BB) +
                  2 * is_contained(Targets, L->getHeader()) +
                  4 * Facts.DT.dominates(&BB, Own.Latch);
  Site.LoopBlocks = logScale(Own.Body.Blocks);
  Site.LoopSize = logScale(Own.Body.Size);
  Site.LoopExits = logScale(Own.Exits);
  Site.LoopCalls = logScale(Own.Body.Calls);
  Site.LoopStores = logScale(Own.Body.Stores);
  Site.LoopTestsAbove =
      logScale(Here.TestsAbove - Facts.block(L->getHeader()).TestsAbove);

  Site.LoopForm = loopForm(Own);
}

void BranchDescriber::describeCases(const SwitchInst &Switch,
                                    BranchFeatures &Out) const {
  SmallVector<std::pair<uint64_t, unsigned>> Cases;
  SmallVector<unsigned> Counts(Out.Arms.size());
  for (const auto &Case : Switch.cases())
    Cases.emplace_back(Case.getCaseValue()->getLimitedValue(),
                       Out.ArmOfSuccessor[Case.getSuccessorIndex()]);
  llvm::sort(Cases);
  Out.Site.Cases = logScale(Cases.size());
  Out.Site.CaseRange = logScale(Cases.back().first - Cases.front().first);
  Out.Arms[0].Relation = kind::Relation::Default;
  for (auto [Rank, Case] : enumerate(Cases)) {
    auto [Number, Index] = Case;
    ArmFeatures &Arm = Out.Arms[Index];
    Arm.ArmCases = logScale(++Counts[Index]);
    if (Counts[Index] == 1) {
      Arm.Relation = Index ? kind::Relation::Case : kind::Relation::Default;
      Arm.CaseValue = logScale(Number);
      Arm.CaseRank = share(Rank, Cases.size());
    }
    if (Counts[Index] == 1 || Number == ' ')
      Arm.CaseCharacter = characterKind(Number);
  }
}

void BranchDescriber::describeSource(const BranchInst &Branch,
                                     BranchFeatures &Out) const {
  std::optional<SourceShape> Shape =
      readSourceShape(Branch, Facts.Module.ShapeKind);
  if (!Shape)
    return;
  const BranchShape &Was = Shape->Branch;
  SiteFeatures &Site = Out.Site;
  Site.SourceCopies = logScale(Facts.Module.copies(Branch));
  // A function's own name must not tell it from others with the same body.
  if (Shape->Function != Facts.F.getName().split('.').first)
    Site.SourceWord = Facts.Module.word(Shape->Function);
  Site.SourceSubject = Facts.Module.word(Shape->Subject);
  Site.SourceLeft = Was.Left;
  Site.SourceRight = Was.Right;
  Site.SourceIfDepth = Was.IfDepth;
  Site.SourceLoopSize = Was.LoopSize;
  Site.SourceTestsBefore = Was.TestsBefore;
  Site.SourceFunctionSize = Was.FunctionSize;

  // Where the condition does not tell, blocks mostly keep their order.
  auto Earlier = [](const ArmShape &Arm) { return (Arm.Place + 1) % 3; };
  bool Swapped = Shape->Swapped.value_or(
      (Earlier(Was.Arms[0]) < Earlier(Was.Arms[1])) !=
      (Facts.block(Targets[0]).Position < Facts.block(Targets[1]).Position));
  uint8_t Relation =
      relationKind(static_cast<CmpInst::Predicate>(Was.Predicate));
  for (auto [Successor, Arm] : enumerate(Out.Arms)) {
    unsigned Old = Successor ^ Swapped;
    const ArmShape &Text = Was.Arms[Old];
    Arm.SourceRelation = 1 + 2 * std::min<int>(Relation, 14) + Old;
    Arm.SourcePlace = 1 + Text.Place;
    Arm.SourceEntrances = Text.Entrances;
    Arm.SourceSpan = Text.Span;
    Arm.SourceSpanEnd = Text.SpanEnd;
    Arm.SourceEnding = Text.Ending;
    Arm.SourceReturned = Text.Returned;
    Arm.SourceCalls = Text.Calls;
    Arm.SourceStores = Text.Stores;
    Arm.SourceLocalStores = Text.LocalStores;
    Arm.SourceExitEntrances = Text.ExitEntrances;
    Arm.SourceExitDistance = Text.ExitDistance;
    Arm.SourceCallee = Facts.Module.word(Shape->Callees[Old]);
  }
}

/// What an earlier test of the same value says, if all ways here pass it.
void BranchDescriber::describeEcho(BranchFeatures &Out) const {
  const DomTreeNode *Node = Facts.DT.getNode(&BB);
  std::optional<Question> Asked = questionOf(End);
  const Value *Own = cast<BranchInst>(End).getCondition();
  for (unsigned Step = 0; Step < MaxSteps && Node->getIDom(); ++Step) {
    const BasicBlock *Below = Node->getBlock();
    Node = Node->getIDom();
    const auto *Above = dyn_cast<BranchInst>(Node->getBlock()->getTerminator());
    if (!Above || !Above->isConditional())
      continue;
    std::optional<Question> Earlier = Asked ? questionOf(*Above) : std::nullopt;
    bool Again = Earlier && Earlier->Key == Asked->Key;
    if (!Again && Above->getCondition() != Own)
      continue;
    bool Flip = Again && Earlier->Inverted != Asked->Inverted;
    for (auto [Successor, Arm] : enumerate(Out.Arms)) {
      int Lean = Successor != Flip ? -leanOf(*Above) : leanOf(*Above);
      Arm.Echo = Facts.block(Below).ForwardEntrances > 1
                     ? 5 + std::clamp(Lean, -2, 2)
                     : 1 + (Above->getSuccessor(Successor != Flip) == Below);
    }
    return;
  }
}

/// A difference, as a quantity whose middle stands for none.
static int lead(int Own, int Other) {
  return std::clamp(16 + Own - Other, 0, 31);
}

/// What the arms have in common ahead cancels out.
static void compareOutlooks(const Outlook &Own, const Outlook &Other,
                            ArmFeatures &Arm) {
  auto Excess = [&](int64_t Outlook::*Part, int64_t Unit) {
    int64_t More = (Own.*Part - Other.*Part) / Unit;
    int Steps = logScale(std::abs(More));
    return More > 0 ? lead(Steps, 0) : lead(0, Steps);
  };
  constexpr int64_t Fine = Outlook::One / 8;
  Arm.AheadCalls = Excess(&Outlook::Calls, Fine);
  Arm.AheadSize = Excess(&Outlook::Size, Outlook::One);
  Arm.AheadStores = Excess(&Outlook::Stores, Fine);
  Arm.AheadLoops = Excess(&Outlook::Loops, Fine);
  Arm.AheadAlarms = Excess(&Outlook::Alarms, Fine);
  Arm.AheadGrows = Excess(&Outlook::Grows, Fine);
  Arm.AheadTests = Excess(&Outlook::Tests, Fine);
  Arm.AheadLeaves = Excess(&Outlook::Leaves, Fine);
  Arm.AheadFewestCalls = Excess(&Outlook::FewestCalls, 1);
  Arm.AheadLeastSize = Excess(&Outlook::LeastSize, 1);
  Arm.AheadMostSize = Excess(&Outlook::MostSize, 1);
}

void BranchDescriber::compareArms(ArrayRef<Run> Code,
                                  BranchFeatures &Out) const {
  SmallVector<unsigned, 2> Positions;
  for (const BasicBlock *Target : Targets)
    Positions.push_back(Facts.block(Target).Position);
  llvm::sort(Positions);
  for (auto [Index, Arm] : enumerate(Out.Arms)) {
    const BasicBlock *Own = Targets[Index], *Other = Targets[!Index];
    const ArmFeatures &Rival = Out.Arms[!Index];
    Arm.Lead = share(lower_bound(Positions, Facts.block(Own).Position) -
                         Positions.begin(),
                     Positions.size() - 1);
    compareOutlooks(Facts.outlook(&BB, Own), Facts.outlook(&BB, Other), Arm);
    Arm.SizeLead = lead(Arm.RegionSize.Value, Rival.RegionSize.Value);
    Arm.CallLead = lead(Arm.RegionCalls.Value, Rival.RegionCalls.Value);
    const Instruction &Next = *Code[Index].Stop->getTerminator();
    bool Linked =
        isa<BranchInst>(Next) && is_contained(successors(&Next), Other);
    using enum kind::Meeting;
    auto Way = Code[Index].Stop == Other               ? ReachesOther
               : Code[Index].Stop == Code[!Index].Stop ? SameJoin
               : Linked                                ? Chained
                                                       : Apart;
    Arm.Meets =
        to_underlying(Way) + 4 * Facts.PDT.dominates(Own, &BB) + 8 * owns(Own);
  }
}

std::optional<BranchFeatures> BranchDescriber::describe() {
  BranchFeatures Out;
  SmallDenseMap<const BasicBlock *, unsigned> Index;
  for (const BasicBlock *Target : successors(&End)) {
    auto [Entry, New] = Index.try_emplace(Target, Targets.size());
    if (New)
      Targets.push_back(Target);
    Out.ArmOfSuccessor.push_back(Entry->second);
  }
  if (Targets.size() < 2)
    return std::nullopt;
  Out.Arms.resize(Targets.size());
  Out.Site.Arms = logScale(Targets.size());

  describeCondition(End, Test, Facts, Out);
  describeSurroundings(Out.Site);
  if (L)
    describeLoop(Out.Site);
  if (const auto *Switch = dyn_cast<SwitchInst>(&End)) {
    Out.IsSwitch = true;
    describeCases(*Switch, Out);
  } else {
    describeSource(cast<BranchInst>(End), Out);
    describeEcho(Out);
  }
  SmallVector<Run, 2> Code;
  for (auto [Target, Arm] : zip_equal(Targets, Out.Arms))
    describeArm(Target, Code.emplace_back(follow(Target)), Arm);
  compareArms(Code, Out);
  return Out;
}

unsigned BranchFeatures::armFrom(Viewpoint View) const {
  auto Claim = [&](const ArmFeatures &Arm) -> std::array<int, 3> {
    bool Stays = Arm.Edge.Value < to_underlying(kind::EdgeKind::ExitsAll);
    bool Low = isEqualOrLess(Arm.Relation.Value);
    if (View == Viewpoint::Order)
      return {Arm.SourcePlace.Value == 1, -Arm.Distance.Value, 0};
    return {Stays, View == Viewpoint::Size ? Arm.RegionSize.Value : 0, Low};
  };
  return Claim(Arms[1]) > Claim(Arms[0]);
}

std::optional<BranchFeatures>
hotlane::describeBranch(const Instruction &End, const FunctionFacts &Facts) {
  if (!isa<BranchInst, SwitchInst>(End) || End.getNumSuccessors() < 2 ||
      !Facts.DT.isReachableFromEntry(End.getParent()))
    return std::nullopt;
  return BranchDescriber(End, Facts).describe();
}
