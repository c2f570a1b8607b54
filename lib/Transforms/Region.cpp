// Each block and edge gets a predicate: whether the program would have gone
// that way. Phis and addresses choose by it.

#include "Region.h"
#include "Growth.h"
#include "Rewrites.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hotlane;

/// Of the places that an access goes to when it is not wanted.
static constexpr unsigned DecoyBytes = 8;

static bool isScalar(const Type *Kind) {
  return Kind->isIntOrPtrTy() || Kind->isFloatTy() || Kind->isDoubleTy();
}

static bool mayDivert(const Instruction &I) {
  const Value *Address = getLoadStorePointerOperand(&I);
  Type *Kind = getLoadStoreType(&I);
  return !I.isVolatile() && !I.isAtomic() && !Address->isSwiftError() &&
         getLoadStoreAddressSpace(&I) == 0 && isScalar(Kind) &&
         I.getDataLayout().getTypeStoreSize(Kind) <= DecoyBytes &&
         getLoadStoreAlignment(&I) <= DecoyBytes &&
         // A store's decoy adds to the frame.
         (isa<LoadInst>(I) ||
          !I.getFunction()->hasFnAttribute("warn-stack-size"));
}

static bool mayAlwaysRun(const Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return mayDivert(I);
  return isa<PHINode, BranchInst>(I) || I.isDebugOrPseudoInst() ||
         (!I.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&I) &&
          // The program may test the flags that these raise.
          !I.getFunction()->hasFnAttribute(Attribute::StrictFP));
}

Region::Region(BranchInst &Branch) {
  Blocks.insert(Branch.getParent());
  Exits.insert_range(successors(&Branch));
}

bool Region::grow(const LoopInfo &Loops) {
  constexpr unsigned MostBlocks = 8, MostInstructions = 16;
  if (Exits.size() < 2 || Blocks.size() == MostBlocks)
    return false;
  const auto *Next = find_if(Exits, [&](BasicBlock *BB) {
    return !Blocks.contains(BB) && !BB->hasAddressTaken() &&
           Loops.getLoopFor(BB) == Loops.getLoopFor(Blocks.front()) &&
           all_of(predecessors(BB),
                  [&](BasicBlock *From) { return Blocks.contains(From); }) &&
           all_of(*BB, mayAlwaysRun) && sizeOf(*BB) <= MostInstructions;
  });
  if (Next == Exits.end())
    return false;
  Blocks.insert(*Next);
  Exits.erase(Next);
  Exits.insert_range(successors(Blocks.back()));
  return true;
}

SmallVector<PHINode *> Region::choices() const {
  SmallVector<PHINode *> Differing;
  for (BasicBlock *BB : concat<BasicBlock *const>(drop_begin(Blocks), Exits))
    for (PHINode &Phi : BB->phis()) {
      SmallPtrSet<Value *, 4> Values;
      for (auto [From, Each] : zip_equal(Phi.blocks(), Phi.incoming_values()))
        if (Blocks.contains(From))
          Values.insert(Each);
      if (Values.size() > 1)
        Differing.push_back(&Phi);
    }
  return Differing;
}

bool Region::canFlatten() const {
  size_t Branches = count_if(
      Blocks, [](const BasicBlock *BB) { return !BB->getSingleSuccessor(); });
  return Exits.size() <= std::min<size_t>(Branches, 2) &&
         all_of(choices(),
                [](const PHINode *Phi) { return isScalar(Phi->getType()); });
}

namespace {

class Flattener {
public:
  explicit Flattener(const Region &Shape)
      : Shape(Shape), Head(Shape.Blocks.front()), Code(Head->getTerminator()) {}

  BranchInst *run(LoopInfo &Loops);

private:
  Value *reaches(BasicBlock *To);
  Value *takes(BasicBlock *From, BasicBlock *To);
  Value *choose(Value *Condition, Value *True, Value *False);
  Value *valueOf(PHINode &Phi);
  Value *decoyFor(const Instruction &Access);
  void hoist(BasicBlock &BB);

  const Region &Shape;
  BasicBlock *Head;
  IRBuilder<> Code;
  DenseMap<BasicBlock *, Value *> Reached;
  SmallVector<SelectInst *> Selects;
};

} // namespace

Value *Flattener::takes(BasicBlock *From, BasicBlock *To) {
  auto *Branch = cast<BranchInst>(From->getTerminator());
  if (From->getUniqueSuccessor())
    return Reached[From];
  Value *Side = Branch->getSuccessor(0) == To
                    ? Branch->getCondition()
                    : Code.CreateNot(Branch->getCondition());
  return From == Head ? Side : Code.CreateAnd(Reached[From], Side);
}

Value *Flattener::reaches(BasicBlock *To) {
  Value *Any = nullptr;
  for (BasicBlock *From : Shape.Blocks)
    if (is_contained(successors(From), To))
      Any = Any ? Code.CreateOr(Any, takes(From, To)) : takes(From, To);
  return Any;
}

Value *Flattener::choose(Value *Condition, Value *True, Value *False) {
  return Selects.emplace_back(
      Code.Insert(SelectInst::Create(Condition, True, False)));
}

Value *Flattener::valueOf(PHINode &Phi) {
  Value *Result = nullptr;
  // The head's edge has the cheapest predicate, and the last has none.
  for (BasicBlock *From : reverse(Shape.Blocks)) {
    if (Phi.getBasicBlockIndex(From) < 0)
      continue;
    Value *Own = Phi.getIncomingValueForBlock(From);
    Result = !Result || Own == Result
                 ? Own
                 : choose(takes(From, Phi.getParent()), Own, Result);
  }
  return Result;
}

Value *Flattener::decoyFor(const Instruction &Access) {
  Type *Word = Code.getIntNTy(8 * DecoyBytes);
  if (isa<LoadInst>(Access)) {
    constexpr StringLiteral Name = "hotlane.zero";
    Module &M = *Head->getModule();
    return M.getOrInsertGlobal(Name, Word, [&] {
      auto *Zero = new GlobalVariable(M, Word, /*isConstant=*/true,
                                      GlobalValue::PrivateLinkage,
                                      Constant::getNullValue(Word), Name);
      Zero->setAlignment(Align(DecoyBytes));
      Zero->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
      return Zero;
    });
  }
  constexpr StringLiteral Mark = "hotlane.scratch";
  Instruction &First = Head->getParent()->front().front();
  if (First.hasMetadata(Mark))
    return &First;
  auto *Slot = new AllocaInst(Word, 0, nullptr, Align(DecoyBytes), "",
                              First.getParent()->begin());
  Slot->setMetadata(Mark, MDNode::get(Code.getContext(), {}));
  return Slot;
}

void Flattener::hoist(BasicBlock &BB) {
  Value *Runs = Reached[&BB] = reaches(&BB);
  for (PHINode &Phi : BB.phis())
    Phi.replaceAllUsesWith(valueOf(Phi));
  Instruction *End = Head->getTerminator();
  for (Instruction &I :
       make_early_inc_range(make_range(BB.getFirstNonPHIIt(), BB.end()))) {
    // An assignment that may not have happened leaves its variable unknown.
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange()))) {
      if (!Record.isDbgDeclare())
        Record.setKillLocation();
      Record.removeFromParent();
      Head->insertDbgRecordBefore(&Record, End->getIterator());
    }
    if (I.isTerminator() || I.isDebugOrPseudoInst())
      continue;
    if (isa<LoadInst, StoreInst>(I)) {
      Use &Address = I.getOperandUse(isa<StoreInst>(I));
      Address = choose(Runs, Address, decoyFor(I));
    }
    I.dropUBImplyingAttrsAndMetadata({LLVMContext::MD_unpredictable});
    I.setDebugLoc(End->getDebugLoc());
    I.moveBefore(End->getIterator());
  }
  // Where the block would not have run, its condition may be poison.
  if (auto *Branch = cast<BranchInst>(BB.getTerminator());
      Branch->isConditional())
    Branch->setCondition(Code.CreateFreeze(Branch->getCondition()));
}

BranchInst *Flattener::run(LoopInfo &Loops) {
  Reached[Head] = Code.getTrue();
  ArrayRef Rest = Shape.Blocks.getArrayRef().drop_front();
  for (BasicBlock *BB : Rest)
    hoist(*BB);
  for (BasicBlock *Exit : Shape.Exits)
    for (PHINode &Phi : Exit->phis()) {
      Value *Chosen = valueOf(Phi);
      Phi.removeIncomingValueIf(
          [&](unsigned At) { return Phi.getIncomingBlock(At) == Head; },
          /*DeletePHIIfEmpty=*/false);
      Phi.addIncoming(Chosen, Head);
    }
  Instruction *Old = Head->getTerminator();
  BranchInst *Left =
      Shape.Exits.size() == 1
          ? Code.CreateBr(Shape.Exits[0])
          // The mark keeps instruction selection from splitting it again.
          : Code.CreateCondBr(reaches(Shape.Exits[0]), Shape.Exits[0],
                              Shape.Exits[1], nullptr,
                              MDNode::get(Code.getContext(), {}));
  for (BasicBlock *BB : Shape.Blocks)
    if (MDNode *Hints = BB->getTerminator()->getMetadata(LLVMContext::MD_loop))
      Left->setMetadata(LLVMContext::MD_loop, Hints);
  Old->eraseFromParent();
  for (BasicBlock *BB : Rest)
    Loops.removeBlock(BB);
  DeleteDeadBlocks(Rest, nullptr, /*KeepOneInputPHIs=*/true);
  for (SelectInst *Select : Selects)
    keepAsSelect(*Select);
  return Left;
}

BranchInst *Region::flatten(LoopInfo &Loops) const {
  return Flattener(*this).run(Loops);
}
