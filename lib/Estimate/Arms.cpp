// The features of one arm: where it leads, and what it does on the way.

#include "BranchDescriber.h"
#include "hotlane/Estimate/Operands.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hotlane;

static const BasicBlock *straightOn(const BasicBlock &BB) {
  const auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator());
  return Invoke ? Invoke->getNormalDest() : BB.getSingleSuccessor();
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
  using enum kind::EdgeKind;
  if (!L)
    return to_underlying(Enters ? EntersLoop : Plain);
  if (L->contains(Target))
    return to_underlying(Target == L->getHeader() ? Back
                         : Enters                 ? EntersInner
                         : Header                 ? ToHeader
                                                  : Stays);
  const Loop *Outer = L->getParentLoop();
  return to_underlying(!Outer                    ? ExitsAll
                       : Outer->contains(Target) ? ExitsOne
                                                 : ExitsSeveral) +
         Header + Enters;
}

/// What the arm, and only the arm, does with \p V: the most telling use.
uint8_t BranchDescriber::useOf(const Value *V, const BasicBlock *Target) const {
  V = bare(V);
  if (!V || isa<Constant>(V) || V->hasNUsesOrMore(24))
    return 0;
  bool Owned = owns(Target);
  using enum kind::UseKind;
  uint8_t Best = to_underlying(Unused);
  for (const Use &U : V->uses()) {
    const auto *I = cast<Instruction>(U.getUser());
    const auto *Phi = dyn_cast<PHINode>(I);
    const BasicBlock *Where = Phi ? Phi->getIncomingBlock(U) : I->getParent();
    bool OnEdge = Phi && Where == &BB && Phi->getParent() == Target;
    if (!OnEdge && !(Owned && Facts.DT.dominates(Target, Where) &&
                     Facts.DT.isReachableFromEntry(Where)))
      continue;
    bool Address = getPointerOperand(I) == V;
    auto Kind = Address                       ? Follows
                : isa<StoreInst>(I)           ? Stores
                : isa<CallBase>(I)            ? Passes
                : isa<CmpInst, SwitchInst>(I) ? Tests
                : Phi                         ? (OnEdge ? MergesOnEdge : Merges)
                                              : Computes;
    Best = std::max<uint8_t>(Best,
                             to_underlying(Kind) +
                                 (Where == Target ? to_underlying(AtOnce) : 0));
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
    return to_underlying(isa<BinaryOperator>(Stored) &&
                                 cast<Instruction>(Stored)->isBitwiseLogicOp()
                             ? kind::StoreKind::SetsBits
                             : kind::StoreKind::Counts);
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
        return storeKind(*Store) +
               (Load == Left ? 0
                             : to_underlying(kind::StoreKind::SetsBits) + 1);
  }
  return 0;
}

static kind::Message messageKind(const CallBase &Call) {
  using enum kind::Message;
  kind::Message Kind = None;
  for (const Value *Argument : Call.args()) {
    StringRef Text;
    if (const auto *Load = dyn_cast<LoadInst>(Argument))
      if (const auto *Global = dyn_cast<GlobalValue>(Load->getOperand(0)))
        if (Global->getName() == "stderr")
          return StandardError;
    if (isa<ConstantInt>(Argument))
      Kind = std::max(Kind, Number);
    else if (isa<GlobalVariable>(Argument) &&
             getConstantStringInfo(Argument, Text))
      Kind = std::max(Kind, isComplaint(Text) ? Complaint
                            : Text.take_front(40).contains(' ')
                                ? Sentence
                                : kind::Message::Word);
  }
  return Kind;
}

void BranchDescriber::describeCall(const BlockFacts &Caller,
                                   ArmFeatures &Arm) const {
  const CallBase &Call = *Caller.Call;
  const Function *Callee = Call.getCalledFunction();
  Arm.CalleeWord = Caller.CallWord;
  Arm.Message = messageKind(Call);
  using enum kind::CalleeKind;
  auto Kind = !Callee                                       ? Indirect
              : Callee == &Facts.F                          ? Self
              : Callee->isIntrinsic()                       ? Intrinsic
              : Callee->isVarArg()                          ? Variadic
              : Callee->isDeclarationForLinker()            ? External
              : Callee->hasFnAttribute(Attribute::NoInline) ? NeverInlined
              : Callee->hasLocalLinkage()                   ? Local
                                                            : Global;
  Arm.Callee =
      to_underlying(Kind) + (Call.use_empty() ? 0 : to_underlying(ResultUsed));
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

void BranchDescriber::describeEnding(const Run &Code, ArmFeatures &Arm) const {
  const Instruction &Last = *Code.Stop->getTerminator();
  using enum kind::RunEnding;
  auto Kind = isa<ReturnInst>(Last)      ? Returns
              : !Last.getNumSuccessors() ? Halts
              : isa<SwitchInst>(Last)    ? Switches
              : straightOn(*Code.Stop)   ? GoesOn
                                         : Tests;
  Arm.Ending = 2 * to_underlying(Kind) + Code.Joins;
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
  Arm.NextLeft = operandKind(Next.First.Left, Facts.LI);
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
      using enum kind::ResultKind;
      Arm.Returns = !Result                 ? to_underlying(Void)
                    : isa<CallBase>(Result) ? to_underlying(Call)
                    : Result == Test.First.Left
                        ? to_underlying(Tested)
                        : to_underlying(constantKind(*Result));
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
