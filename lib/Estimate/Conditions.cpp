// The features that come from a condition and from the origin of its operands.

#include "hotlane/Estimate/Conditions.h"
#include "hotlane/Estimate/FunctionFacts.h"
#include "hotlane/Estimate/Operands.h"
#include "hotlane/Estimate/Trips.h"
#include "hotlane/Estimate/Votes.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hotlane;

/// Longer use lists are not walked, so their order never matters.
static constexpr unsigned MaxUses = 24;

static const Value *origin(const Value *V) {
  V = bare(V);
  for (unsigned Step = 0; Step < 4; ++Step)
    if (const Value *Next = innerValue(V))
      V = Next;
  return V;
}

static uint8_t magnitude(const APInt &Number) {
  uint64_t Size = Number.abs().getLimitedValue();
  return Size < 256 ? logScale(Size) : 12 + Log2_64(Size) / 2;
}

static kind::BitPattern bitPattern(const APInt &Number) {
  using enum kind::BitPattern;
  return Number.isZero()              ? Zero
         : Number.isOne()             ? One
         : Number.isAllOnes()         ? AllOnes
         : Number.isPowerOf2()        ? Power
         : Number.isMask()            ? Mask
         : Number.isNegatedPowerOf2() ? NegatedPower
         : Number.isShiftedMask()     ? ShiftedMask
         : Number.isNegative()        ? Negative
                                      : Other;
}

static unsigned countUses(const Value *V) {
  if (!V || isa<Constant>(V))
    return 0;
  return V->hasNUsesOrMore(MaxUses) ? MaxUses : V->getNumUses();
}

/// What type-based alias analysis calls the loaded value.
static uint8_t pointeeKind(const Instruction &Load) {
  const MDNode *Tag = Load.getMetadata(LLVMContext::MD_tbaa);
  if (!Tag || Tag->getNumOperands() < 2)
    return 1;
  const auto *Type = dyn_cast_or_null<MDNode>(Tag->getOperand(1));
  const auto *Outer = dyn_cast_or_null<MDNode>(Tag->getOperand(0));
  auto NameOf = [](const MDNode *Node) {
    const auto *Name = Node && Node->getNumOperands()
                           ? dyn_cast_or_null<MDString>(Node->getOperand(0))
                           : nullptr;
    return Name ? Name->getString() : "";
  };
  StringRef Name = NameOf(Type);
  using enum kind::Pointee;
  bool Recursive = Type != Outer && Name.ends_with(NameOf(Outer));
  auto Kind = Name == "bool" || Name == "_Bool" ? Bool
              : Name == "any pointer"           ? AnyPointer
              : Name == "p1 omnipotent char"    ? Text
              : Name.starts_with("p1 _ZTS")     ? (Recursive ? OwnType : Object)
              : Name.starts_with("p")           ? OtherPointer
              : Name.starts_with("_ZTS")        ? Enumeration
                                                : Other;
  return 2 + 2 * to_underlying(Kind) + (Type != Outer);
}

static void describeUses(const Value &Left, const BasicBlock &BB,
                         const FunctionFacts &Facts, SiteFeatures &Site) {
  unsigned Uses = countUses(&Left);
  Site.LeftUses = logScale(Uses);
  if (Uses && Uses < MaxUses)
    Site.LeftTests =
        logScale(count_if(Left.users(), IsaPred<CmpInst, SwitchInst>));
  const auto *I = dyn_cast<Instruction>(&Left);
  Site.LeftAge = logScale(Facts.block(&BB).TestsAbove -
                          (I ? Facts.block(I->getParent()).TestsAbove : 0));
}

static void describePlace(const Instruction &Load, const Term &Test,
                          const FunctionFacts &Facts, SiteFeatures &Site) {
  auto [Base, Offset] = splitOffset(Load.getOperand(0));
  Site.LeftOffset = logScale(std::abs(Offset) / 4);
  Site.LeftAddress = operandKind(Base, Facts.LI);
  Site.LeftPointee = pointeeKind(Load);
  if (const auto *Global = dyn_cast<GlobalValue>(Base->stripInBoundsOffsets()))
    Site.LeftWord = Facts.Module.word(Global->getName());
  const PlaceFacts *Place = Facts.Module.place(&Load);
  if (!Place)
    return;
  Site.PlaceReads = logScale(Place->Reads);
  Site.PlaceTests = logScale(Place->Tests);
  Site.PlaceTestShare = share(Place->Tests, Place->Reads);
  Site.PlaceSets = 1 + logScale(Place->Sets);
  Site.PlaceCounts = 1 + logScale(Place->Counts);
  const Value *With =
      Test.Right ? &testedWith(*Test.Left, *Test.Right) : nullptr;
  if (unsigned Same = With ? Facts.Module.tests(Load, *With) : 0) {
    Site.SameTests = logScale(Same);
    Site.SameTestShare = share(Same, Place->Tests);
  }
}

static const Function *calleeOf(const Value *V) {
  const auto *Call = dyn_cast_or_null<CallBase>(V);
  return Call ? Call->getCalledFunction() : nullptr;
}

static void describeOperands(const Term &Test, const BasicBlock &BB,
                             const FunctionFacts &Facts, SiteFeatures &Site) {
  const LoopInfo &LI = Facts.LI;
  const Value *Left = bare(Test.Left), *Source = origin(Left);
  Site.Type = typeKind(*Test.Left->getType());
  Site.Left = operandKind(Left, LI);
  Site.LeftInner = operandKind(innerValue(Left), LI);
  Site.LeftOrigin = operandKind(Source, LI);
  Site.LeftWidth = typeKind(*Source->getType());
  describeUses(*Left, BB, Facts, Site);
  if (const Function *Callee = calleeOf(Source))
    Site.LeftWord = Facts.Module.word(Callee->getName());
  if (const auto *Load = dyn_cast<LoadInst>(Source))
    describePlace(*Load, Test, Facts, Site);
  const APInt *Number;
  if (match(Left, m_BinOp(m_Value(), m_APInt(Number)))) {
    Site.OperandSize = magnitude(*Number);
    Site.OperandBits = bitPattern(*Number);
  }
  if (!Test.Right)
    return;

  Site.Constant = constantKind(*Test.Right);
  if (match(Test.Right, m_APInt(Number))) {
    Site.ConstantSize = magnitude(*Number);
    Site.ConstantBits = bitPattern(*Number);
    if (Number->abs().ugt(1)) {
      Site.ConstantTests = logScale(Facts.Module.constant(*Test.Right).Tests);
      Site.ConstantStores =
          1 + logScale(Facts.Module.constant(*Test.Right).Stores);
    }
    Site.Character = characterKind(Number->getLimitedValue());
  }
  Site.Right = operandKind(Test.Right, LI);
  Site.RightInner = operandKind(innerValue(Test.Right), LI);
  Site.RightOrigin = operandKind(origin(Test.Right), LI);
  Site.RightUses = logScale(countUses(bare(Test.Right)));
  Site.Kinship = kinship(Test.Left, Test.Right);
  if (const PlaceFacts *Place = Facts.Module.place(loadBehind(*Test.Right)))
    Site.RightWrites = 1 + logScale(Place->Writes);
}

/// How the module's other tests of the same thing treat each outcome.
static void describeConsensus(const Instruction &End,
                              const FunctionFacts &Facts, BranchFeatures &Out) {
  std::optional<Question> Asked = questionOf(End);
  if (!Asked)
    return;
  QuestionFacts All = Facts.Module.question(*Asked);
  if (All.Askers < 2)
    return;
  int Lean = Asked->Inverted ? -All.Lean : All.Lean;
  Lean = 7 * (Lean - leanOf(End)) / static_cast<int>(2 * All.Askers);
  Out.Arms[0].Consensus = 15 + Lean;
  Out.Arms[1].Consensus = 15 - Lean;
}

/// How many bits of luck a random value needs to satisfy the predicate, plus 1.
static uint8_t chance(const Term &Test, CmpInst::Predicate Predicate) {
  const APInt *Bound, *Mask;
  if (!match(Test.Right, m_APInt(Bound)))
    return 0;
  unsigned Bits = std::min(Bound->getBitWidth(),
                           bare(Test.Left)->getType()->getScalarSizeInBits());
  if (match(Test.Left, m_And(m_Value(), m_APInt(Mask))))
    Bits = Mask->popcount();
  if (ICmpInst::isEquality(Predicate))
    return 1 + (Predicate == CmpInst::ICMP_EQ || Bits == 1 ? Bits : 0);
  ConstantRange Range = ConstantRange::makeExactICmpRegion(Predicate, *Bound);
  unsigned Size = (Range.getUpper() - Range.getLower()).ceilLogBase2();
  return 1 + (Bits > Size ? Bits - Size : 0);
}

/// The relation together with what it is to, which trees find hard to combine.
static uint8_t idiom(const Term &Test, CmpInst::Predicate Predicate) {
  if (!CmpInst::isIntPredicate(Predicate))
    return 0;
  ConstantKind With = constantKind(*Test.Right);
  if (ICmpInst::isEquality(Predicate)) {
    using enum kind::EqualityIdiom;
    auto Kind = With == ConstantKind::Null                      ? Null
                : Test.Left->getType()->isPointerTy()           ? Pointer
                : With == ConstantKind::Variable                ? Variable
                : With == ConstantKind::False                   ? Flag
                : With == ConstantKind::MinusOne                ? MinusOne
                : With != ConstantKind::Zero                    ? Constant
                : match(Test.Left, m_And(m_Value(), m_Value())) ? Mask
                : isa<CallBase>(Test.Left)                      ? Result
                                                                : Zero;
    return 1 + 2 * to_underlying(Kind) + (Predicate == CmpInst::ICMP_EQ);
  }
  using enum kind::OrderIdiom;
  bool HasSign = CmpInst::isSigned(Predicate);
  bool Tiny = With == ConstantKind::Zero || With == ConstantKind::One ||
              With == ConstantKind::MinusOne;
  auto Kind = With == ConstantKind::Variable ? (HasSign ? Signed : Unsigned)
              : Tiny                         ? NearZero
              : HasSign                      ? SignedBound
              : match(Test.Left, m_Add(m_Value(), m_Constant()))
                  ? Range
                  : UnsignedBound;
  constexpr uint8_t First = 3 + 2 * to_underlying(kind::EqualityIdiom::Zero);
  return First + 2 * to_underlying(Kind) +
         (ICmpInst::isLT(Predicate) || ICmpInst::isLE(Predicate));
}

static void describeAbove(const Condition &Test, const BasicBlock &BB,
                          const FunctionFacts &Facts, SiteFeatures &Site) {
  const DomTreeNode *Node = Facts.DT.getNode(&BB);
  for (unsigned Step = 0; Step < 3 && Node->getIDom(); ++Step) {
    const BasicBlock *Below = Node->getBlock();
    Node = Node->getIDom();
    const Instruction &End = *Node->getBlock()->getTerminator();
    Condition Above(End);
    if (!Above.First.Left)
      continue;
    if (!Above.Terms)
      Site.Above = kind::Relation::Switch;
    else if (Facts.block(Below).ForwardEntrances > 1)
      Site.Above = kind::Relation::Join;
    else
      Site.Above = Above.First.relation(End.getSuccessor(1) == Below);
    if (Above.Terms)
      Site.AboveConstant = constantKind(*Above.First.Right);
    Site.AboveLeft = operandKind(Above.First.Left, Facts.LI);
    Site.AboveKinship = kinship(Test.First.Left, Above.First.Left);
    return;
  }
}

void hotlane::describeCondition(const Instruction &End, const Condition &Test,
                                const FunctionFacts &Facts,
                                BranchFeatures &Out) {
  SiteFeatures &Site = Out.Site;
  const Term &First = Test.First;
  describeOperands(First, *End.getParent(), Facts, Site);
  describeCounter(End, Test, Facts, Out);
  describeAbove(Test, *End.getParent(), Facts, Site);
  describeVotes(End, First, Facts, Out);
  if (!Test.Terms)
    return;

  describeConsensus(End, Facts, Out);
  if (Test.Second.Left) {
    Site.SecondLeft = operandKind(Test.Second.Left, Facts.LI);
    Site.SecondConstant = constantKind(*Test.Second.Right);
  }
  for (auto [Successor, Arm] : enumerate(Out.Arms)) {
    CmpInst::Predicate Holds =
        Successor ? CmpInst::getInversePredicate(First.Predicate)
                  : First.Predicate;
    Arm.Relation = First.relation(Successor);
    Arm.SecondRelation = Test.Second.relation(Successor);
    Arm.Logic = Test.Holds && Successor ? 3 - Test.Holds : Test.Holds;
    Arm.Idiom = idiom(First, Holds);
    Arm.Chance = chance(First, Holds);
  }
}
