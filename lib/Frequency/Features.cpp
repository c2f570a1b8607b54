// The features that come from the flow graph, from what each arm does, and from
// the source's shape. Conditions.cpp has the rest.

#include "hotlane/Frequency/Features.h"
#include "hotlane/Frequency/Conditions.h"
#include "hotlane/Frequency/FunctionFacts.h"
#include "hotlane/Frequency/SourceShape.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hotlane;

namespace {

/// The straight code of an arm: its blocks up to the first test or join.
struct Run {
  SmallVector<const BasicBlock *, 4> Blocks;
  Work Done;
  const BlockFacts *Caller = nullptr;
  const StoreInst *Store = nullptr;
  /// The block with that test, or that join.
  const BasicBlock *Stop;
  bool Joins = false;
};

class BranchDescriber {
public:
  BranchDescriber(const Instruction &End, const FunctionFacts &Facts)
      : End(End), BB(*End.getParent()), Facts(Facts), Here(Facts.block(&BB)),
        L(Facts.LI.getLoopFor(&BB)), Test(End) {}

  std::optional<BranchFeatures> describe();

private:
  void describeSurroundings(SiteFeatures &Site) const;
  void describeLoop(SiteFeatures &Site) const;
  void describeCases(const SwitchInst &Switch, BranchFeatures &Out) const;
  void describeSource(const BranchInst &Branch, BranchFeatures &Out) const;

  Run follow(const BasicBlock *Target) const;
  bool owns(const BasicBlock *Target) const;
  uint8_t edgeKind(const BasicBlock *Target, const Run &Code) const;
  uint8_t useOf(const Value *V, const BasicBlock *Target) const;
  uint8_t useOfObject(const BasicBlock &Target) const;
  uint8_t rewrites(const Run &Code) const;
  void describeArm(const BasicBlock *Target, const Run &Code,
                   ArmFeatures &Arm) const;
  void describeCall(const BlockFacts &Caller, ArmFeatures &Arm) const;
  void describeEnding(const Run &Code, ArmFeatures &Arm) const;
  void describeBeyond(const BasicBlock *Target, ArmFeatures &Arm) const;
  void describeGuard(const Loop &Entered, ArmFeatures &Arm) const;
  void describeEcho(BranchFeatures &Out) const;
  void describeResult(const BasicBlock *Target, ArmFeatures &Arm) const;
  void compareArms(ArrayRef<Run> Code, BranchFeatures &Out) const;

  const Instruction &End;
  const BasicBlock &BB;
  const FunctionFacts &Facts;
  const BlockFacts &Here;
  const Loop *L;
  Condition Test;
  SmallVector<const BasicBlock *, 2> Targets;
};

constexpr unsigned MaxSteps = 6;
/// The kinds of edge from this one on leave the loop.
constexpr uint8_t FirstExitKind = 6;

} // namespace

/// A difference, as a quantity whose middle stands for none.
static int lead(int Own, int Other) {
  return std::clamp(16 + Own - Other, 0, 31);
}

static const BasicBlock *straightOn(const BasicBlock &BB) {
  const auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator());
  return Invoke ? Invoke->getNormalDest() : BB.getSingleSuccessor();
}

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
  Site.FunctionWord = Facts.Module.word(F.getName());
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
  Out.Arms[0].Relation = 22;
  for (auto [Rank, Case] : enumerate(Cases)) {
    auto [Number, Index] = Case;
    ArmFeatures &Arm = Out.Arms[Index];
    Arm.ArmCases = logScale(++Counts[Index]);
    if (Counts[Index] == 1) {
      Arm.Relation = Index ? 21 : 22;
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

/// Whether all ways into \p Target lead through this branch's edge to it.
bool BranchDescriber::owns(const BasicBlock *Target) const {
  return Facts.block(Target).ForwardEntrances == 1 &&
         Facts.DT.properlyDominates(&BB, Target);
}

Run BranchDescriber::follow(const BasicBlock *Target) const {
  Run Code;
  Code.Stop = Target;
  // The first block counts even if it is shared, as a label for errors is.
  while (true) {
    const BlockFacts &Block = Facts.block(Code.Stop);
    Code.Joins = Block.Entrances > 1;
    if (Code.Joins && !Code.Blocks.empty())
      return Code;
    Code.Blocks.push_back(Code.Stop);
    Code.Done += Block.Own;
    if (Block.Call && (!Code.Caller || Block.CallWord < Code.Caller->CallWord))
      Code.Caller = &Block;
    if (!Code.Store)
      Code.Store = Block.Store;
    const BasicBlock *Next = straightOn(*Code.Stop);
    if (!Next || Code.Blocks.size() == MaxSteps) {
      Code.Joins = false;
      return Code;
    }
    Code.Stop = Next;
  }
}

uint8_t BranchDescriber::edgeKind(const BasicBlock *Target,
                                  const Run &Code) const {
  const Loop *Next = Facts.LI.getLoopFor(Code.Stop);
  bool Header = Next && Next->getHeader() == Code.Stop;
  bool Enters = Header && !Next->contains(&BB);
  if (!L)
    return Enters;
  if (L->contains(Target))
    return Target == L->getHeader() ? 2 : Enters ? 3 : Header ? 4 : 5;
  const Loop *Outer = L->getParentLoop();
  return FirstExitKind +
         (!Outer                    ? 0
          : Outer->contains(Target) ? 3
                                    : 6) +
         Header + Enters;
}

/// What the arm, and only the arm, does with \p V: the most telling use.
uint8_t BranchDescriber::useOf(const Value *V, const BasicBlock *Target) const {
  V = bare(V);
  if (!V || isa<Constant>(V) || V->hasNUsesOrMore(24))
    return 0;
  bool Owned = owns(Target);
  uint8_t Best = 1;
  for (const Use &U : V->uses()) {
    const auto *I = cast<Instruction>(U.getUser());
    const auto *Phi = dyn_cast<PHINode>(I);
    const BasicBlock *Where = Phi ? Phi->getIncomingBlock(U) : I->getParent();
    bool OnEdge = Phi && Where == &BB && Phi->getParent() == Target;
    if (!OnEdge && !(Owned && Facts.DT.dominates(Target, Where) &&
                     Facts.DT.isReachableFromEntry(Where)))
      continue;
    bool Address = getPointerOperand(I) == V;
    uint8_t Kind = Address                       ? 8
                   : isa<StoreInst>(I)           ? 7
                   : isa<CallBase>(I)            ? 6
                   : isa<CmpInst, SwitchInst>(I) ? 5
                   : Phi                         ? 2 + OnEdge
                                                 : 4;
    Best = std::max<uint8_t>(Best, Kind + (Where == Target ? 8 : 0));
  }
  return Best;
}

/// What the tested value was made from: an operand, an argument or an index.
static const Value *ingredientOf(const Value *V) {
  V = bare(V);
  if (const auto *Load = dyn_cast<LoadInst>(V))
    V = Load->getPointerOperand();
  else if (!isa<BinaryOperator, CallBase, ExtractValueInst, GetElementPtrInst>(
               V))
    return nullptr;
  if (const auto *Element = dyn_cast<GetElementPtrInst>(V))
    return Element->getOperand(
        Element->hasAllConstantIndices() ? 0 : Element->getNumOperands() - 1);
  return isa<BinaryOperator, CallBase, ExtractValueInst>(V)
             ? cast<User>(V)->getOperand(0)
             : V;
}

/// How the arm starts on the object whose field was tested, as on a tag's
/// value.
uint8_t BranchDescriber::useOfObject(const BasicBlock &Target) const {
  const Instruction *Load = loadBehind(*Test.First.Left);
  if (!Load)
    return 0;
  const Value *Object = Load->getOperand(0)->stripInBoundsConstantOffsets();
  auto Inside = [&](const Value *V) {
    return V->stripInBoundsConstantOffsets() == Object;
  };
  unsigned Uses = 0, Steps = 0;
  for (const Instruction &I : Target) {
    if ((Steps += !isMarker(I)) > 16)
      break;
    if (isa<LoadInst, StoreInst>(I) && Inside(getPointerOperand(&I)))
      Uses |= isa<LoadInst>(I) ? 1 : 2;
    else if (const auto *Call = dyn_cast<CallBase>(&I);
             Call && !isMarker(I) && any_of(Call->args(), Inside))
      Uses |= 4;
    else if (const auto *Store = dyn_cast<StoreInst>(&I);
             Store && Store->getValueOperand() == Test.First.Right)
      Uses |= 8;
  }
  return 1 + Uses;
}

static uint8_t storeKind(const StoreInst &Store) {
  const Value *Stored = Store.getValueOperand();
  const Instruction *Old = loadBehind(*Stored);
  if (Old && Old->getOperand(0) == Store.getPointerOperand())
    return 12 + (isa<BinaryOperator>(Stored) &&
                 cast<Instruction>(Stored)->isBitwiseLogicOp());
  return static_cast<uint8_t>(constantKind(*Stored));
}

/// Whether the arm changes what was tested, as a refill or a new maximum does.
uint8_t BranchDescriber::rewrites(const Run &Code) const {
  const Instruction *Left = loadBehind(*Test.First.Left);
  const Instruction *Right =
      Test.First.Right ? loadBehind(*Test.First.Right) : nullptr;
  if (!Code.Store || (!Left && !Right))
    return 0;
  const Instruction *I = Code.Store;
  for (unsigned Step = 0; I && Step < 32; I = I->getNextNode()) {
    Step += !isMarker(*I);
    const auto *Store = dyn_cast<StoreInst>(I);
    if (!Store)
      continue;
    for (const Instruction *Load : {Left, Right})
      if (Load && (Load->getOperand(0) == Store->getPointerOperand() ||
                   (placeOf(*Load) && placeOf(*Load) == placeOf(*Store))))
        return storeKind(*Store) + (Load == Left ? 0 : 14);
  }
  return 0;
}

static uint8_t messageKind(const CallBase &Call) {
  uint8_t Kind = 0;
  for (const Value *Argument : Call.args()) {
    StringRef Text;
    if (const auto *Load = dyn_cast<LoadInst>(Argument))
      if (const auto *Global = dyn_cast<GlobalValue>(Load->getOperand(0)))
        if (Global->getName() == "stderr")
          return 5;
    if (isa<ConstantInt>(Argument))
      Kind = std::max<uint8_t>(Kind, 1);
    else if (isa<GlobalVariable>(Argument) &&
             getConstantStringInfo(Argument, Text))
      Kind = std::max<uint8_t>(Kind, isComplaint(Text)                   ? 4
                                     : Text.take_front(40).contains(' ') ? 3
                                                                         : 2);
  }
  return Kind;
}

void BranchDescriber::describeCall(const BlockFacts &Caller,
                                   ArmFeatures &Arm) const {
  const CallBase &Call = *Caller.Call;
  const Function *Callee = Call.getCalledFunction();
  Arm.CalleeWord = Caller.CallWord;
  Arm.Message = messageKind(Call);
  uint8_t Kind = !Callee                                       ? 1
                 : Callee == &Facts.F                          ? 2
                 : Callee->isIntrinsic()                       ? 3
                 : Callee->isVarArg()                          ? 4
                 : Callee->isDeclarationForLinker()            ? 5
                 : Callee->hasFnAttribute(Attribute::NoInline) ? 6
                 : Callee->hasLocalLinkage()                   ? 7
                                                               : 8;
  Arm.Callee = Kind + (Call.use_empty() ? 0 : 8);
  if (!Callee)
    return;
  const CalleeFacts &Known = Facts.Module.callee(*Callee);
  Arm.CalleeSites = logScale(Known.Sites);
  Arm.CalleeLeaves = share(Known.LeavingSites, Known.Sites + 1);
}

/// Where the arm leads if the next test goes its way too.
void BranchDescriber::describeBeyond(const BasicBlock *Target,
                                     ArmFeatures &Arm) const {
  const BlockFacts &Beyond = Facts.block(Target);
  Arm.BeyondWord = Beyond.CallWord;
  Arm.BeyondSize = 1 + logScale(Beyond.Region.Size);
  Arm.BeyondEnd =
      Beyond.End != Fate::Unknown
          ? 1
          : 2 + (Beyond.Entrances > 1) + 2 * (Beyond.ToReturn == 0) +
                4 * (L && !L->contains(Target)) + 8 * !straightOn(*Target);
}

/// How the test is related to the one that ends the loop which the arm enters.
void BranchDescriber::describeGuard(const Loop &Entered,
                                    ArmFeatures &Arm) const {
  const LoopFacts &Own = Facts.loop(&Entered);
  Arm.GuardedSize = logScale(Own.Body.Size);
  const Instruction &Latch = *Own.Latch->getTerminator();
  const MDNode *Shape = End.getMetadata(Facts.Module.ShapeKind);
  Condition Last(Latch);
  auto Shared = [&](const Value *V) {
    return V && !isa<Constant>(V) &&
           (bare(V) == bare(Test.First.Left) ||
            bare(V) == bare(Test.First.Right));
  };
  Arm.Guards = 1 +
               (Shape && Shape == Latch.getMetadata(Facts.Module.ShapeKind)) +
               2 * Shared(Last.First.Right) + 4 * (Own.Body.Calls > 0) +
               8 * (Own.Body.Loops > 1);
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

void BranchDescriber::describeEnding(const Run &Code, ArmFeatures &Arm) const {
  const Instruction &Last = *Code.Stop->getTerminator();
  uint8_t Kind = isa<ReturnInst>(Last)      ? 0
                 : !Last.getNumSuccessors() ? 1
                 : isa<SwitchInst>(Last)    ? 2
                 : straightOn(*Code.Stop)   ? 3
                                            : 4;
  Arm.Ending = 2 * Kind + Code.Joins;
  Arm.EndEntrances = logScale(Facts.block(Code.Stop).Entrances);

  Condition Next(Last);
  if (!Next.First.Left || &Last == &End)
    return;
  Arm.NextTest = kinship(Next.First.Left, Test.First.Left);
  // A test with an arm in common with this one goes on with an && or an ||.
  if (Next.Terms && Targets.size() == 2)
    for (unsigned Successor : {0, 1})
      if (is_contained(Targets, Last.getSuccessor(Successor))) {
        Arm.NextRelation = Next.First.relation(Successor);
        describeBeyond(Last.getSuccessor(!Successor), Arm);
      }
  Arm.NextLeft = operandKind(Next.First.Left, Facts);
  if (const auto *Branch = dyn_cast<BranchInst>(&Last))
    if (auto Shape = readSourceShape(*Branch, Facts.Module.ShapeKind))
      Arm.NextWord = Facts.Module.word(Shape->Function);
}

/// Follows the value that the arm hands on, through phis, perhaps to a return.
void BranchDescriber::describeResult(const BasicBlock *Target,
                                     ArmFeatures &Arm) const {
  const BasicBlock *From = &BB, *To = Target;
  const Value *Phi = nullptr, *Carried = nullptr;
  for (unsigned Step = 0; To && Step < MaxSteps; ++Step) {
    if (const Value *Passed = Facts.passed(From, To)) {
      if (!Phi)
        Arm.Passes = constantKind(*Passed);
      if (Passed != Phi)
        Carried = Passed;
      Phi = Facts.block(To).Phi;
    }
    if (const auto *Return = dyn_cast<ReturnInst>(To->getTerminator())) {
      const Value *Result = Return->getReturnValue();
      if (Result == Phi)
        Result = Carried;
      Arm.Returns = !Result                 ? 12
                    : isa<CallBase>(Result) ? 13
                    : Result == Test.First.Left
                        ? 14
                        : static_cast<int>(constantKind(*Result));
      const Choices &All = Facts.Module.callee(Facts.F).Returned;
      if (isa_and_present<Constant>(Result))
        Arm.ReturnShare = share(count(All.Constants, Result),
                                All.Constants.size() + All.Unknown);
      return;
    }
    From = To;
    To = straightOn(*To);
  }
}

void BranchDescriber::describeArm(const BasicBlock *Target, const Run &Code,
                                  ArmFeatures &Arm) const {
  const BlockFacts &First = Facts.block(Target);
  Arm.Edge = edgeKind(Target, Code);
  Arm.Distance = First.Position > Here.Position
                     ? 1 + logScale(First.Position - Here.Position)
                     : 0;
  Arm.Entrances = logScale(First.Entrances);
  Arm.Halts = First.End;
  Arm.Size = logScale(Code.Done.Size);
  Arm.Calls = logScale(Code.Done.Calls);
  Arm.Loads = logScale(Code.Done.Loads);
  auto Steps = [](unsigned Tests) {
    return Tests < BlockFacts::Far ? logScale(Tests) : Feature::Limit;
  };
  Arm.ToReturn = Steps(First.ToReturn);
  if (L && Target != L->getHeader())
    Arm.ToLatch =
        1 + Steps(L->contains(Target) ? First.ToLatch : BlockFacts::Far);

  if (owns(Target)) {
    const Work &Region = First.Region;
    Arm.RegionSize = 1 + logScale(Region.Size);
    Arm.RegionBlocks = logScale(Region.Blocks);
    Arm.RegionCalls = logScale(Region.Calls);
    Arm.RegionStores = logScale(Region.Stores);
    Arm.RegionLoops = logScale(Region.Loops);
    Arm.RegionAlarms = share(Region.Alarms, Region.Calls);
    Arm.RegionGrows = share(Region.Grows, Region.Calls);
    Arm.RegionTexts = share(Region.Texts, Region.Calls);
    for (const StoreInst *Store : Facts.writers(loadBehind(*Test.First.Left)))
      if (Facts.DT.dominates(Target, Store->getParent()))
        Arm.RegionWrites = storeKind(*Store);
    Arm.RegionShare = share(Region.Size, Here.Region.Size - Here.Own.Size);
  }
  if (const Loop *Next = Facts.LI.getLoopFor(Code.Stop);
      Next && !Next->contains(L))
    describeGuard(*Next, Arm);
  if (Code.Caller)
    describeCall(*Code.Caller, Arm);
  if (Code.Store)
    Arm.StoreKind = storeKind(*Code.Store);
  Arm.UsesLeft = useOf(Test.First.Left, Target);
  Arm.UsesRight = useOf(Test.First.Right, Target);
  Arm.UsesInner = useOf(ingredientOf(Test.First.Left), Target);
  Arm.UsesBase = useOfObject(*Target);
  Arm.Rewrites = rewrites(Code);
  describeEnding(Code, Arm);
  describeResult(Target, Arm);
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
    bool Chained =
        isa<BranchInst>(Next) && is_contained(successors(&Next), Other);
    uint8_t Way = Code[Index].Stop == Other               ? 1
                  : Code[Index].Stop == Code[!Index].Stop ? 2
                  : Chained                               ? 3
                                                          : 0;
    Arm.Meets = Way + 4 * Facts.PDT.dominates(Own, &BB) + 8 * owns(Own);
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
    bool Stays = Arm.Edge.Value < FirstExitKind;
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
