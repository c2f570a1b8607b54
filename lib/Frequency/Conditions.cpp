// The features that come from a condition and from the origin of its operands.

#include "hotlane/Frequency/Conditions.h"
#include "hotlane/Frequency/FunctionFacts.h"
#include "hotlane/Frequency/SourceShape.h"
#include "hotlane/Frequency/Votes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hotlane;

namespace {

enum class Operand : uint8_t {
  None,
  Constant,
  Address,
  Argument,
  GlobalLoad,
  TableLoad,
  StackLoad,
  ArgumentField,
  ChainField,
  CursorLoad,
  ElementLoad,
  OtherLoad,
  KnownCall,
  ExternalCall,
  IndirectCall,
  Intrinsic,
  Counter,
  Chaser,
  LoopPhi,
  JoinPhi,
  Select,
  Offset,
  Sum,
  Difference,
  Product,
  Quotient,
  Mask,
  Bits,
  Shift,
  Extract,
  Real,
  Other
};

/// A loop variable that moves by a constant step.
struct Counter {
  const Value *Start;
  int64_t Step;
  /// What has been added to the variable in the value at hand.
  int64_t Ahead;
};

/// Longer use lists are not walked, so their order never matters.
constexpr unsigned MaxUses = 24;
/// Sets the two relations of a flag apart from those of a number.
constexpr uint8_t FlagBase = 18;

} // namespace

const Value *hotlane::bare(const Value *V) {
  for (unsigned Step = 0; Step < 4 && isa_and_present<CastInst, FreezeInst>(V);
       ++Step)
    V = cast<Instruction>(V)->getOperand(0);
  return V;
}

uint8_t hotlane::share(uint64_t Part, uint64_t Whole) {
  return Whole ? 1 + (16 * std::min(Part, Whole) + Whole / 2) / Whole : 0;
}

uint8_t hotlane::relationKind(CmpInst::Predicate Predicate) {
  if (CmpInst::isIntPredicate(Predicate))
    return 1 + Predicate - CmpInst::FIRST_ICMP_PREDICATE;
  // The low bits stand for equal, greater and less.
  return CmpInst::isFPPredicate(Predicate) ? 11 + (Predicate & 7) : 0;
}

bool hotlane::isEqualOrLess(uint8_t Relation) {
  return Relation == FlagBase + relationKind(CmpInst::ICMP_EQ) ||
         any_of(std::array{CmpInst::ICMP_EQ, CmpInst::ICMP_ULT,
                           CmpInst::ICMP_ULE, CmpInst::ICMP_SLT,
                           CmpInst::ICMP_SLE, CmpInst::FCMP_OEQ,
                           CmpInst::FCMP_OLT, CmpInst::FCMP_OLE},
                [&](auto Predicate) {
                  return relationKind(Predicate) == Relation;
                });
}

uint8_t Term::relation(unsigned Successor) const {
  if (!Right)
    return 0;
  uint8_t Kind = relationKind(
      Successor ? CmpInst::getInversePredicate(Predicate) : Predicate);
  return Left->getType()->isIntegerTy(1) && Kind <= 2 ? FlagBase + Kind : Kind;
}

uint8_t hotlane::characterKind(uint64_t Code) {
  static constexpr StringLiteral Groups[] = {
      " ",      "\n", "\t\r\f\v", "\"'", "\\", "09", "az",    "AZ",
      "(){}[]", "<>", ",;:",      ".",   "-+", "/*", "%$#&@", "=_"};
  if (Code == 0 || Code > 126)
    return Code == 0 ? 1 : Code < 256 ? 2 : 3;
  for (auto [Index, Group] : enumerate(Groups))
    if (Group.contains(Code))
      return 8 + Index;
  return isAlpha(Code) ? 4 : isDigit(Code) ? 5 : isPrint(Code) ? 6 : 7;
}

static bool isMoving(const Value *V) {
  V = bare(V);
  if (isa<BinaryOperator, GetElementPtrInst>(V))
    V = bare(cast<Instruction>(V)->getOperand(0));
  return isa<PHINode>(V);
}

static Term termOf(const Value &V, bool Holds) {
  Term Result{CmpInst::ICMP_NE, &V, ConstantInt::getFalse(V.getContext())};
  if (const auto *Compare = dyn_cast<CmpInst>(&V))
    Result = {Compare->getPredicate(), Compare->getOperand(0),
              Compare->getOperand(1)};
  if (!Holds)
    Result.Predicate = CmpInst::getInversePredicate(Result.Predicate);
  if (isMoving(Result.Right) && !isMoving(Result.Left))
    Result = {CmpInst::getSwappedPredicate(Result.Predicate), Result.Right,
              Result.Left};
  return Result;
}

static void addTerms(const Value *V, bool Holds, unsigned Depth,
                     Condition &Out) {
  const Value *A, *B;
  if (Depth < 4) {
    if (match(V, m_Freeze(m_Value(A))))
      return addTerms(A, Holds, Depth + 1, Out);
    if (match(V, m_Not(m_Value(A))))
      return addTerms(A, !Holds, Depth + 1, Out);
    bool Both = match(V, m_LogicalAnd(m_Value(A), m_Value(B)));
    if (Both || match(V, m_LogicalOr(m_Value(A), m_Value(B)))) {
      if (Out.Holds == Condition::Single)
        Out.Holds = Both == Holds ? Condition::All : Condition::Any;
      addTerms(A, Holds, Depth + 1, Out);
      return addTerms(B, Holds, Depth + 1, Out);
    }
  }
  (Out.Terms++ ? Out.Second : Out.First) = termOf(*V, Holds);
}

Condition::Condition(const Instruction &End) {
  if (const auto *Switch = dyn_cast<SwitchInst>(&End))
    First.Left = Switch->getCondition();
  else if (isa<BranchInst>(End) && End.getNumSuccessors() == 2)
    addTerms(cast<BranchInst>(End).getCondition(), true, 0, *this);
}

/// Splits \p V into a base and a constant that is added to it.
static std::pair<const Value *, int64_t> splitOffset(const Value *V) {
  const Value *Base;
  const APInt *Added;
  if ((match(V, m_AddLike(m_Value(Base), m_APInt(Added))) ||
       match(V, m_PtrAdd(m_Value(Base), m_APInt(Added)))) &&
      Added->isSignedIntN(32))
    return {Base, Added->getSExtValue()};
  return {V, 0};
}

uint8_t hotlane::kinship(const Value *A, const Value *B) {
  if (!A || !B || isa<Constant>(A) || isa<Constant>(B))
    return 0;
  A = bare(A), B = bare(B);
  if (A == B)
    return 1;
  if (bare(splitOffset(A).first) == bare(splitOffset(B).first))
    return 2;
  const Instruction *LoadA = loadBehind(*A), *LoadB = loadBehind(*B);
  if (!LoadA || !LoadB)
    return LoadA ? 3 : LoadB ? 4 : 5;
  if (LoadA == LoadB || LoadA->getOperand(0) == LoadB->getOperand(0))
    return 6;
  auto [BaseA, AtA] = splitOffset(LoadA->getOperand(0));
  auto [BaseB, AtB] = splitOffset(LoadB->getOperand(0));
  if (BaseA == BaseB)
    return AtA < AtB ? 7 : 8;
  if (placeOf(*LoadA) && placeOf(*LoadA) == placeOf(*LoadB))
    return 9;
  return BaseA == LoadB || BaseB == LoadA ? 10 : 11;
}

static const PHINode *loopPhi(const Value *V, const LoopInfo &LI) {
  const auto *Phi = dyn_cast<PHINode>(V);
  return Phi && Phi->getNumOperands() <= 8 && LI.isLoopHeader(Phi->getParent())
             ? Phi
             : nullptr;
}

static std::optional<Counter> counterOf(const Value *V, const LoopInfo &LI) {
  auto [Base, Ahead] = splitOffset(V);
  const PHINode *Phi = loopPhi(Base, LI);
  if (!Phi || Phi->getNumOperands() != 2)
    return std::nullopt;
  for (unsigned Back : {0, 1})
    if (auto [From, Step] = splitOffset(Phi->getOperand(Back));
        From == Phi && Step)
      return Counter{Phi->getOperand(1 - Back), Step, Ahead};
  return std::nullopt;
}

static Operand kindOfLoad(const LoadInst &Load, const LoopInfo &LI) {
  const Value *Base = Load.getPointerOperand();
  bool Indexed = false;
  for (unsigned Step = 0; Step < 4 && isa<GEPOperator>(Base); ++Step) {
    Indexed |= !cast<GEPOperator>(Base)->hasAllConstantIndices();
    Base = cast<GEPOperator>(Base)->getPointerOperand();
  }
  if (isa<GlobalValue>(Base))
    return Indexed ? Operand::TableLoad : Operand::GlobalLoad;
  if (Indexed)
    return Operand::ElementLoad;
  if (isa<AllocaInst>(Base))
    return Operand::StackLoad;
  if (isa<Argument>(Base))
    return Operand::ArgumentField;
  if (isa<LoadInst>(Base))
    return Operand::ChainField;
  return loopPhi(Base, LI) ? Operand::CursorLoad : Operand::OtherLoad;
}

static Operand kindOfPhi(const PHINode &Phi, const LoopInfo &LI) {
  if (!loopPhi(&Phi, LI))
    return Operand::JoinPhi;
  if (counterOf(&Phi, LI))
    return Operand::Counter;
  for (const Value *V : Phi.incoming_values())
    if (const auto *Load = dyn_cast<LoadInst>(V))
      if (splitOffset(Load->getPointerOperand()).first == &Phi)
        return Operand::Chaser;
  return Operand::LoopPhi;
}

static Operand kindOfArithmetic(const Instruction &I) {
  bool Fixed = isa<Constant>(I.getOperand(I.getNumOperands() - 1));
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::GetElementPtr:
    return Fixed ? Operand::Offset : Operand::Sum;
  case Instruction::Sub:
    return Operand::Difference;
  case Instruction::Mul:
    return Operand::Product;
  case Instruction::And:
    return Fixed ? Operand::Mask : Operand::Bits;
  default:
    return I.isIntDivRem()        ? Operand::Quotient
           : I.isShift()          ? Operand::Shift
           : I.isBitwiseLogicOp() ? Operand::Bits
                                  : Operand::Real;
  }
}

static Operand kindOf(const Value *V, const LoopInfo &LI) {
  V = bare(V);
  if (!V)
    return Operand::None;
  if (isa<ConstantData>(V))
    return Operand::Constant;
  if (isa<Constant, AllocaInst>(V))
    return Operand::Address;
  if (isa<Argument>(V))
    return Operand::Argument;
  if (const auto *Load = dyn_cast<LoadInst>(V))
    return kindOfLoad(*Load, LI);
  if (const auto *Phi = dyn_cast<PHINode>(V))
    return kindOfPhi(*Phi, LI);
  if (isa<BinaryOperator, GetElementPtrInst>(V))
    return kindOfArithmetic(*cast<Instruction>(V));
  if (const auto *Call = dyn_cast<CallBase>(V)) {
    const Function *Callee = Call->getCalledFunction();
    return !Callee                            ? Operand::IndirectCall
           : Callee->isIntrinsic()            ? Operand::Intrinsic
           : Callee->isDeclarationForLinker() ? Operand::ExternalCall
                                              : Operand::KnownCall;
  }
  return isa<SelectInst>(V)         ? Operand::Select
         : isa<ExtractValueInst>(V) ? Operand::Extract
                                    : Operand::Other;
}

/// One step towards where \p V came from, or null.
static const Value *inner(const Value *V) {
  const auto *I = dyn_cast_or_null<Instruction>(bare(V));
  if (isa_and_present<PHINode, SelectInst>(I)) {
    for (unsigned At = isa<SelectInst>(I);
         At < std::min(I->getNumOperands(), 4U); ++At)
      if (!isa<Constant>(I->getOperand(At)))
        return bare(I->getOperand(At));
    return nullptr;
  }
  if (!isa_and_present<BinaryOperator, GetElementPtrInst, ExtractValueInst,
                       IntrinsicInst, CmpInst>(I))
    return nullptr;
  bool Second = isa<Constant>(I->getOperand(0)) && I->getNumOperands() > 1;
  return bare(I->getOperand(Second));
}

static const Value *origin(const Value *V) {
  V = bare(V);
  for (unsigned Step = 0; Step < 4; ++Step)
    if (const Value *Next = inner(V))
      V = Next;
  return V;
}

uint8_t hotlane::operandKind(const Value *V, const FunctionFacts &Facts) {
  return static_cast<uint8_t>(kindOf(V, Facts.LI));
}

uint8_t hotlane::typeKind(const Type &T) {
  if (T.isIntegerTy())
    return 1 + std::min(Log2_32_Ceil(T.getIntegerBitWidth()), 7U);
  return T.isPointerTy()         ? 9
         : T.isFloatingPointTy() ? 10
         : T.isVoidTy()          ? 11
                                 : 12;
}

static uint8_t magnitude(const APInt &Number) {
  uint64_t Size = Number.abs().getLimitedValue();
  return Size < 256 ? logScale(Size) : 12 + Log2_64(Size) / 2;
}

static uint8_t bitPattern(const APInt &Number) {
  return Number.isZero()              ? 1
         : Number.isOne()             ? 2
         : Number.isAllOnes()         ? 3
         : Number.isPowerOf2()        ? 4
         : Number.isMask()            ? 5
         : Number.isNegatedPowerOf2() ? 6
         : Number.isShiftedMask()     ? 7
         : Number.isNegative()        ? 8
                                      : 9;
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
  uint8_t Kind = Name == "bool" || Name == "_Bool" ? 0
                 : Name == "any pointer"           ? 1
                 : Name == "p1 omnipotent char"    ? 2
                 : Name.starts_with("p1 _ZTS")
                     ? 3 + (Type != Outer && Name.ends_with(NameOf(Outer)))
                 : Name.starts_with("p")    ? 5
                 : Name.starts_with("_ZTS") ? 6
                                            : 7;
  return 2 + 2 * Kind + (Type != Outer);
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
  Site.LeftAddress = kindOf(Base, Facts.LI);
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
  Site.Left = kindOf(Left, LI);
  Site.LeftInner = kindOf(inner(Left), LI);
  Site.LeftOrigin = kindOf(Source, LI);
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
  Site.Right = kindOf(Test.Right, LI);
  Site.RightInner = kindOf(inner(Test.Right), LI);
  Site.RightOrigin = kindOf(origin(Test.Right), LI);
  Site.RightUses = logScale(countUses(bare(Test.Right)));
  Site.Kinship = kinship(Test.Left, Test.Right);
  if (const PlaceFacts *Place = Facts.Module.place(loadBehind(*Test.Right)))
    Site.RightWrites = 1 + logScale(Place->Writes);
}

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

static void describeCounter(const Instruction &End, const Condition &Test,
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
    bool Pointer = Test.Left->getType()->isPointerTy();
    uint8_t Kind = With == ConstantKind::Null                      ? 0
                   : Pointer                                       ? 1
                   : With == ConstantKind::Variable                ? 2
                   : With == ConstantKind::False                   ? 3
                   : With == ConstantKind::MinusOne                ? 4
                   : With != ConstantKind::Zero                    ? 5
                   : match(Test.Left, m_And(m_Value(), m_Value())) ? 6
                   : isa<CallBase>(Test.Left)                      ? 7
                                                                   : 8;
    return 1 + 2 * Kind + (Predicate == CmpInst::ICMP_EQ);
  }
  bool Signed = CmpInst::isSigned(Predicate);
  bool NearZero = With == ConstantKind::Zero || With == ConstantKind::One ||
                  With == ConstantKind::MinusOne;
  uint8_t Kind = With == ConstantKind::Variable                     ? Signed
                 : NearZero                                         ? 2
                 : Signed                                           ? 3
                 : match(Test.Left, m_Add(m_Value(), m_Constant())) ? 4
                                                                    : 5;
  return 19 + 2 * Kind +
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
      Site.Above = 30;
    else if (Facts.block(Below).ForwardEntrances > 1)
      Site.Above = 31;
    else
      Site.Above = Above.First.relation(End.getSuccessor(1) == Below);
    if (Above.Terms)
      Site.AboveConstant = constantKind(*Above.First.Right);
    Site.AboveLeft = kindOf(Above.First.Left, Facts.LI);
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
    Site.SecondLeft = kindOf(Test.Second.Left, Facts.LI);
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
