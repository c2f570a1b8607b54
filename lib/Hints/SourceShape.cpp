// Reads the source's shape off unoptimized IR, whose blocks are still in the
// order of the text. That order gives loops and nesting without any analysis.

#include "hotlane/Hints/SourceShape.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"
#include <cstring>

using namespace llvm;
using namespace hotlane;

ConstantKind hotlane::constantKind(const Value &V) {
  if (isa<ConstantPointerNull>(V))
    return ConstantKind::Null;
  if (const auto *Real = dyn_cast<ConstantFP>(&V); Real && Real->isZero())
    return ConstantKind::Zero;
  const auto *Number = dyn_cast<ConstantInt>(&V);
  if (!Number)
    return isa<Constant>(V) ? ConstantKind::Other : ConstantKind::Variable;
  if (Number->getBitWidth() == 1)
    return Number->isOne() ? ConstantKind::True : ConstantKind::False;
  if (Number->isZero())
    return ConstantKind::Zero;
  if (Number->isOne())
    return ConstantKind::One;
  if (Number->isMinusOne())
    return ConstantKind::MinusOne;
  if (Number->isNegative())
    return ConstantKind::Negative;
  return Number->getValue().ult(256) ? ConstantKind::Small
                                     : ConstantKind::Large;
}

uint8_t hotlane::logScale(uint64_t Count) {
  if (Count < 4)
    return Count;
  unsigned Log = Log2_64(Count);
  return 2 * Log + ((Count >> (Log - 1)) & 1);
}

namespace {

using End = ArmEnd;
using Family = TestFamily;
using Source = TestSubject;
using enum TestFamily;
using enum TestSubject;

/// How far any walk goes, so that the whole step is linear.
constexpr unsigned MaxSteps = 8;

class ShapeReader {
public:
  explicit ShapeReader(const Function &F);
  SourceShape read(const BranchInst &Branch, unsigned TestsBefore) const;

private:
  struct Block {
    const BasicBlock *BB;
    unsigned InstructionsBefore;
    unsigned Entrances = 0;
    /// The innermost loop round the block, as a range of blocks.
    unsigned LoopFirst = 0, LoopLast = 0, LoopDepth = 0;
    unsigned IfDepth = 0;
  };

  void findNesting();
  ArmShape readArm(unsigned From, unsigned Start, unsigned Other,
                   StringRef &Callee) const;
  void readBlock(const BasicBlock &BB, ArmShape &Arm, StringRef &Callee) const;
  const BasicBlock *destination(const BasicBlock &BB) const;
  End ending(unsigned From, const BasicBlock &Last) const;

  const Function &F;
  /// One more than the function has, to close the last one's range.
  SmallVector<Block> Blocks;
  DenseMap<const BasicBlock *, unsigned> Index;
  const Value *ReturnSlot = nullptr;
};

} // namespace

static const BranchInst *twoWayBranch(const BasicBlock &BB) {
  const auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
  return Branch && Branch->isConditional() ? Branch : nullptr;
}

/// Passes invert a test when they swap its arms, and inverting flips the sense.
/// Exchanging operands or tightening a bound by one does not.
static std::pair<Family, bool> senseOf(const Value &Condition) {
  if (const auto *Compare = dyn_cast<ICmpInst>(&Condition)) {
    CmpInst::Predicate Predicate = Compare->getPredicate();
    if (Compare->isEquality())
      return {Equality, Predicate == CmpInst::ICMP_EQ};
    if (isa<ConstantInt>(Compare->getOperand(1)))
      return {Bound, ICmpInst::isLT(Predicate) || ICmpInst::isLE(Predicate)};
    return {Order, Compare->isStrictPredicate()};
  }
  if (const auto *Compare = dyn_cast<FCmpInst>(&Condition))
    return {Real, CmpInst::isOrdered(Compare->getPredicate())};
  return {isa<CallBase, TruncInst>(Condition) ? Flag : Unknown, true};
}

static StringRef calleeName(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee ? Callee->getName() : "";
}

/// The value stored to a local variable just before \p Load reads it.
static const Value *justStored(const LoadInst &Load) {
  const Instruction *I = Load.getPrevNode();
  for (unsigned Step = 0; I && Step < MaxSteps; ++Step, I = I->getPrevNode())
    if (const auto *Store = dyn_cast<StoreInst>(I))
      if (Store->getPointerOperand() == Load.getPointerOperand())
        return Store->getValueOperand();
  return nullptr;
}

static Source sourceOfLoad(const LoadInst &Load, StringRef &Subject) {
  const Value *Address = Load.getPointerOperand();
  if (const Value *Base = Address->stripInBoundsOffsets();
      isa<GlobalVariable>(Base)) {
    Subject = Base->getName();
    return Global;
  }
  if (isa<AllocaInst>(Address)) {
    for (const Argument &Passed : Load.getFunction()->args())
      if (Passed.hasOneUse() &&
          getLoadStorePointerOperand(Passed.user_back()) == Address)
        return Parameter;
    return Local;
  }
  if (const auto *Offset = dyn_cast<GetElementPtrInst>(Address))
    return Offset->hasAllConstantIndices() ? Field : Element;
  return Pointee;
}

static Source sourceOf(const Value *V, StringRef &Subject) {
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    if (const auto *Cast = dyn_cast<CastInst>(V)) {
      V = Cast->getOperand(0);
    } else if (const auto *Load = dyn_cast<LoadInst>(V)) {
      V = justStored(*Load);
      if (!V)
        return sourceOfLoad(*Load, Subject);
    }
  }
  if (const auto *Call = dyn_cast<CallBase>(V)) {
    Subject = calleeName(*Call);
    return Result;
  }
  if (const auto *Operator = dyn_cast<BinaryOperator>(V))
    return Operator->isBitwiseLogicOp() || Operator->isShift() ? Bits : Sum;
  if (isa<Argument>(V))
    return Parameter;
  return isa<PHINode>(V) ? Logic : Computed;
}

ShapeReader::ShapeReader(const Function &F) : F(F) {
  unsigned Instructions = 0;
  for (const BasicBlock &BB : F) {
    Index[&BB] = Blocks.size();
    Blocks.push_back({&BB, Instructions});
    Instructions += BB.size();
    if (const auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()))
      if (auto *Load = dyn_cast_or_null<LoadInst>(Return->getReturnValue()))
        if (isa<AllocaInst>(Load->getPointerOperand()))
          ReturnSlot = Load->getPointerOperand();
  }
  Blocks.push_back({nullptr, Instructions});
  findNesting();
}

void ShapeReader::findNesting() {
  SmallVector<std::optional<unsigned>> LastLatch(Blocks.size());
  SmallVector<int> IfChange(Blocks.size());
  for (auto [At, BB] : enumerate(F)) {
    unsigned Farthest = At + 1;
    for (const BasicBlock *Next : successors(&BB)) {
      unsigned To = Index.lookup(Next);
      ++Blocks[To].Entrances;
      Farthest = std::max(Farthest, To);
      if (To <= At && isa<BranchInst>(BB.getTerminator()))
        LastLatch[To] = At;
    }
    if (twoWayBranch(BB)) {
      ++IfChange[At + 1];
      --IfChange[Farthest];
    }
  }

  SmallVector<unsigned> Open;
  int IfDepth = 0;
  for (unsigned At = 0; At + 1 < Blocks.size(); ++At) {
    while (!Open.empty() && *LastLatch[Open.back()] < At)
      Open.pop_back();
    if (LastLatch[At])
      Open.push_back(At);
    Block &Here = Blocks[At];
    Here.IfDepth = IfDepth += IfChange[At];
    Here.LoopDepth = Open.size();
    if (!Open.empty()) {
      Here.LoopFirst = Open.back();
      Here.LoopLast = *LastLatch[Open.back()];
    }
  }
}

/// Where the jump that ends \p BB is headed. A jump out of a scope stores a
/// number, runs the scope's cleanups, then switches on the number.
const BasicBlock *ShapeReader::destination(const BasicBlock &BB) const {
  const BasicBlock *To = BB.getTerminator()->getSuccessor(0);
  const auto *Store =
      dyn_cast_or_null<StoreInst>(BB.getTerminator()->getPrevNode());
  const auto *Number =
      Store ? dyn_cast<ConstantInt>(Store->getValueOperand()) : nullptr;
  for (unsigned Step = 0; Number && Step < MaxSteps; ++Step) {
    const auto *Switch = dyn_cast<SwitchInst>(To->getTerminator());
    const auto *Load =
        Switch ? dyn_cast<LoadInst>(Switch->getCondition()) : nullptr;
    if (!Load || Load->getPointerOperand() != Store->getPointerOperand() ||
        Switch->getNumCases() > MaxSteps)
      break;
    To = Switch->findCaseValue(Number)->getCaseSuccessor();
  }
  return To;
}

/// How control leaves \p Last, seen from the branch in block \p From.
End ShapeReader::ending(unsigned From, const BasicBlock &Last) const {
  const Instruction &Exit = *Last.getTerminator();
  if (isa<ReturnInst>(Exit))
    return End::LastReturn;
  if (Exit.getNumSuccessors() == 0)
    return End::Halt;
  if (Exit.getNumSuccessors() > 1)
    return End::Test;

  const BasicBlock *Target = destination(Last);
  unsigned To = Index.lookup(Target);
  bool Adjacent = To == Index.lookup(&Last) + 1;
  if (isa<ReturnInst>(Target->getTerminator()))
    return Adjacent ? End::LastReturn : End::Return;
  const Block &Here = Blocks[From];
  if (To <= From || (Here.LoopDepth && To == Here.LoopLast && !Adjacent))
    return End::Continue;
  if (Here.LoopDepth && To > Here.LoopLast)
    return End::Break;
  return Adjacent ? End::Join : End::Skip;
}

void ShapeReader::readBlock(const BasicBlock &BB, ArmShape &Arm,
                            StringRef &Callee) const {
  auto Count = [](uint8_t &Counter) { Counter += Counter < UINT8_MAX; };
  unsigned Budget = 16 * MaxSteps;
  for (const Instruction &I : BB) {
    if (!Budget--)
      return;
    if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      if (Store->getPointerOperand() == ReturnSlot)
        Arm.Returned = constantKind(*Store->getValueOperand());
      else
        Count(isa<AllocaInst>(Store->getPointerOperand()) ? Arm.LocalStores
                                                          : Arm.Stores);
    } else if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
      if (Return->getReturnValue() && Arm.Returned == ConstantKind::Absent)
        Arm.Returned = constantKind(*Return->getReturnValue());
    } else if (isa<CallBase>(I) && !isa<IntrinsicInst>(I)) {
      Count(Arm.Calls);
      // The first call that is a statement of its own says most.
      if (Callee.empty() &&
          (I.use_empty() || isa<StoreInst, ReturnInst>(I.user_back())))
        Callee = calleeName(cast<CallBase>(I));
    }
  }
}

ArmShape ShapeReader::readArm(unsigned From, unsigned Start, unsigned Other,
                              StringRef &Callee) const {
  ArmShape Arm{};
  Arm.Place = Start <= From ? 2 : Other > From && Other < Start;
  Arm.Entrances = logScale(Blocks[Start].Entrances);

  unsigned SpanStop = Arm.Place == 0 ? Other : Start;
  if (Arm.Place == 1 && ending(From, *Blocks[Start - 1].BB) == End::Skip)
    SpanStop = Index.lookup(destination(*Blocks[Start - 1].BB));
  if (SpanStop > Start) {
    Arm.Span = logScale(Blocks[SpanStop].InstructionsBefore -
                        Blocks[Start].InstructionsBefore);
    Arm.SpanEnd = ending(From, *Blocks[SpanStop - 1].BB);
  }

  const BasicBlock *Last = Blocks[Start].BB;
  for (unsigned Step = 0;; ++Step) {
    readBlock(*Last, Arm, Callee);
    const auto *Invoke = dyn_cast<InvokeInst>(Last->getTerminator());
    const BasicBlock *Next =
        Invoke ? Invoke->getNormalDest() : Last->getSingleSuccessor();
    if (!Next || !Next->getSinglePredecessor() || Step == MaxSteps)
      break;
    Last = Next;
  }
  Arm.Ending = ending(From, *Last);
  if (Last->getSingleSuccessor()) {
    unsigned To = Index.lookup(destination(*Last));
    Arm.ExitEntrances = logScale(Blocks[To].Entrances);
    Arm.ExitDistance = To > From ? logScale(To - From) : 0;
  }
  for (uint8_t *Count : {&Arm.Calls, &Arm.Stores, &Arm.LocalStores})
    *Count = logScale(*Count);
  return Arm;
}

SourceShape ShapeReader::read(const BranchInst &Branch,
                              unsigned TestsBefore) const {
  SourceShape Shape{};
  BranchShape &Facts = Shape.Branch;
  const Value *Tested = Branch.getCondition();
  if (const auto *Hint = dyn_cast<IntrinsicInst>(Tested))
    if (Hint->getIntrinsicID() == Intrinsic::expect)
      Tested = Hint->getArgOperand(0);
  std::tie(Facts.Family, Facts.Sense) = senseOf(*Tested);
  if (const auto *Compare = dyn_cast<CmpInst>(Tested)) {
    Facts.Predicate = Compare->getPredicate();
    Facts.Right = constantKind(*Compare->getOperand(1));
    Tested = Compare->getOperand(0);
  }
  Facts.Left = sourceOf(Tested, Shape.Subject);

  unsigned At = Index.lookup(Branch.getParent());
  const Block &Here = Blocks[At];
  Facts.IfDepth = logScale(Here.IfDepth);
  if (Here.LoopDepth)
    Facts.LoopSize = logScale(Blocks[Here.LoopLast + 1].InstructionsBefore -
                              Blocks[Here.LoopFirst].InstructionsBefore);
  Facts.TestsBefore = logScale(TestsBefore);
  Facts.FunctionSize = logScale(Blocks.back().InstructionsBefore);
  Shape.Function = F.getName();
  for (unsigned Arm : {0, 1})
    Facts.Arms[Arm] =
        readArm(At, Index.lookup(Branch.getSuccessor(Arm)),
                Index.lookup(Branch.getSuccessor(1 - Arm)), Shape.Callees[Arm]);
  return Shape;
}

static_assert(std::has_unique_object_representations_v<BranchShape>,
              "the metadata holds the struct's bytes");

/// Version 1 has the same fields, and no number before them.
static constexpr uint32_t Version = 2;

void hotlane::recordSourceShapes(Function &F) {
  if (none_of(F, twoWayBranch))
    return;
  LLVMContext &Context = F.getContext();
  unsigned Kind = Context.getMDKindID(SourceShapeKind), Tests = 0;
  ShapeReader Reader(F);
  for (BasicBlock &BB : F) {
    const BranchInst *Branch = twoWayBranch(BB);
    if (!Branch)
      continue;
    // Bitcode may be optimized twice, and the first look was the better one.
    if (Branch->getMetadata(Kind))
      continue;
    SourceShape Shape = Reader.read(*Branch, Tests++);
    StringRef Bytes(reinterpret_cast<const char *>(&Shape.Branch),
                    sizeof(BranchShape));
    SmallVector<Metadata *, 6> Fields = {ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Version))};
    for (StringRef Text : {Bytes, Shape.Function, Shape.Subject,
                           Shape.Callees[0], Shape.Callees[1]})
      Fields.push_back(MDString::get(Context, Text));
    BB.getTerminator()->setMetadata(Kind, MDNode::get(Context, Fields));
  }
}

std::optional<SourceShape> hotlane::readSourceShape(const BranchInst &Branch,
                                                    unsigned Kind) {
  const MDNode *Node = Branch.getMetadata(Kind);
  SourceShape Shape{};
  StringRef Bytes;
  StringRef *Fields[] = {&Bytes, &Shape.Function, &Shape.Subject,
                         &Shape.Callees[0], &Shape.Callees[1]};
  if (!Node || !Node->getNumOperands())
    return std::nullopt;
  ArrayRef<MDOperand> Texts = Node->operands();
  if (const auto *Written =
          mdconst::dyn_extract_or_null<ConstantInt>(Texts.front())) {
    if (Written->getValue() != Version)
      return std::nullopt;
    Texts = Texts.drop_front();
  }
  if (Texts.size() != std::size(Fields))
    return std::nullopt;
  for (auto [Field, Operand] : zip_equal(Fields, Texts))
    if (const auto *Text = dyn_cast_or_null<MDString>(Operand))
      *Field = Text->getString();
  if (Bytes.size() != sizeof(BranchShape))
    return std::nullopt;
  std::memcpy(&Shape.Branch, Bytes.data(), Bytes.size());

  auto [Now, Sense] = senseOf(*Branch.getCondition());
  // What stands in for an inlined call has a sense of its own.
  const Value *Tested = Branch.getCondition();
  if (const auto *Compare = dyn_cast<CmpInst>(Tested))
    Tested = Compare->getOperand(0);
  bool Inlined = Shape.Branch.Left == Result && !isa<CallBase>(Tested);
  if (Now != Unknown && Now == Shape.Branch.Family &&
      (!Inlined || Now != Equality))
    Shape.Swapped = Sense != static_cast<bool>(Shape.Branch.Sense);
  return Shape;
}
