#include "Rewrites.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace hotlane;

/// Even a load that cannot trap may race.
static bool isHarmless(const Instruction &I) {
  return I.isDebugOrPseudoInst() ||
         (!I.mayReadOrWriteMemory() && !isa<PHINode>(I) &&
          isSafeToSpeculativelyExecute(&I) &&
          // The program may test the flags that these raise.
          !I.getFunction()->hasFnAttribute(Attribute::StrictFP));
}

/// The block that \p Arm leads to, if it is no more than a harmless way there.
static BasicBlock *pastArm(BasicBlock *Arm, const BasicBlock *Head) {
  constexpr unsigned MostInstructions = 16;
  bool Passes = Arm->getUniquePredecessor() == Head &&
                !Arm->hasAddressTaken() &&
                isa<BranchInst>(Arm->getTerminator()) &&
                !hasNItemsOrMore(*Arm, MostInstructions) &&
                all_of(drop_end(*Arm), isHarmless);
  return Passes ? Arm->getSingleSuccessor() : nullptr;
}

std::optional<Diamond> Diamond::at(BranchInst &Branch) {
  BasicBlock *Head = Branch.getParent(), *True = Branch.getSuccessor(0),
             *False = Branch.getSuccessor(1);
  BasicBlock *PastTrue = pastArm(True, Head), *PastFalse = pastArm(False, Head);
  std::optional<Diamond> Found;
  if (True == False)
    return Found;
  if (PastTrue && PastTrue == PastFalse)
    Found = Diamond{&Branch, {True, False}, PastTrue};
  else if (PastTrue == False)
    Found = Diamond{&Branch, {True, Head}, False};
  else if (PastFalse == True)
    Found = Diamond{&Branch, {Head, False}, True};
  // x86 has no select for the other types.
  if (Found && !all_of(Found->choices(), [](const PHINode *Phi) {
        return Phi->getType()->isIntOrPtrTy() || Phi->getType()->isFloatTy() ||
               Phi->getType()->isDoubleTy();
      }))
    return std::nullopt;
  return Found;
}

SmallVector<PHINode *, 2> Diamond::choices() const {
  SmallVector<PHINode *, 2> Differing;
  for (PHINode &Phi : Join->phis())
    if (Phi.getIncomingValueForBlock(From[0]) !=
        Phi.getIncomingValueForBlock(From[1]))
      Differing.push_back(&Phi);
  return Differing;
}

unsigned Diamond::sizeOf(unsigned Side) const {
  return From[Side] == Branch->getParent() ? 0
                                           : From[Side]->sizeWithoutDebug() - 1;
}

void Diamond::flatten() const {
  BasicBlock *Head = Branch->getParent();
  for (BasicBlock *Arm : From)
    if (Arm != Head)
      hoistAllInstructionsInto(Head, Branch, Arm);
  IRBuilder<> Code(Branch);
  for (PHINode &Phi : Join->phis()) {
    Value *True = Phi.getIncomingValueForBlock(From[0]),
          *False = Phi.getIncomingValueForBlock(From[1]);
    auto *Select =
        True == False
            ? nullptr
            : Code.Insert(SelectInst::Create(Branch->getCondition(), True,
                                             False, "", nullptr, Branch));
    if (Phi.getBasicBlockIndex(Head) < 0)
      Phi.addIncoming(True, Head);
    Phi.setIncomingValueForBlock(Head, Select ? Select : True);
    if (Select)
      keepAsSelect(*Select);
  }
  Code.CreateBr(Join);
  Branch->eraseFromParent();
  for (BasicBlock *Arm : From)
    if (Arm != Head)
      DeleteDeadBlock(Arm, nullptr, /*KeepOneInputPHIs=*/true);
}

void hotlane::keepAsSelect(SelectInst &Select) {
  Select.setMetadata(LLVMContext::MD_unpredictable,
                     MDNode::get(Select.getContext(), {}));
  Type *Own = Select.getType();
  auto *Compare = dyn_cast<FCmpInst>(Select.getCondition());
  if (!(Own->isFloatTy() || Own->isDoubleTy()) ||
      (Compare && Compare->getOperand(0)->getType() == Own) ||
      !Select.getModule()->getTargetTriple().isX86())
    return;
  // x86 would branch on an integer condition, so the bits are chosen instead.
  IRBuilder<> Code(&Select);
  Type *Bits = Code.getIntNTy(Own->getPrimitiveSizeInBits());
  Value *Chosen = Code.CreateSelect(
      Select.getCondition(), Code.CreateBitCast(Select.getTrueValue(), Bits),
      Code.CreateBitCast(Select.getFalseValue(), Bits), "", &Select);
  Select.replaceAllUsesWith(Code.CreateBitCast(Chosen, Own));
  Select.eraseFromParent();
}

BranchInst *hotlane::makeBranch(ArrayRef<SelectInst *> Group) {
  SelectInst *First = Group.front();
  BasicBlock *Head = First->getParent();
  // A select may have poison for its condition, and a branch may not.
  Value *Condition = IRBuilder<>(First).CreateFreeze(First->getCondition());
  BasicBlock *Arm = SplitBlockAndInsertIfThen(
                        Condition, First->getIterator(), /*Unreachable=*/false,
                        First->getMetadata(LLVMContext::MD_prof))
                        ->getParent();
  BasicBlock *Join = First->getParent();
  for (SelectInst *Select : Group) {
    // One whose values come later than the branch has to stay.
    if (any_of(drop_begin(Select->operands()), [&](Value *V) {
          return isa<Instruction>(V) &&
                 cast<Instruction>(V)->getParent() == Join;
        }))
      continue;
    PHINode *Phi = PHINode::Create(Select->getType(), 2, "", Join->begin());
    Phi->addIncoming(Select->getTrueValue(), Arm);
    Phi->addIncoming(Select->getFalseValue(), Head);
    Phi->setDebugLoc(Select->getDebugLoc());
    Select->replaceAllUsesWith(Phi);
    Select->eraseFromParent();
  }
  return cast<BranchInst>(Head->getTerminator());
}

/// The block by which the switch's \p Target enters \p Join, or null.
static BasicBlock *wayInto(BasicBlock *Join, BasicBlock *Head,
                           BasicBlock *Target) {
  if (Target == Join)
    return Head;
  return pastArm(Target, Head) == Join && Target->sizeWithoutDebug() == 1
             ? Target
             : nullptr;
}

bool hotlane::makeTable(SwitchInst &Switch) {
  // Four cache lines for each byte of a value.
  constexpr uint64_t MostEntries = 256;
  BasicBlock *Head = Switch.getParent(), *Default = Switch.getDefaultDest();
  BasicBlock *Join = Default->sizeWithoutDebug() == 1 && pastArm(Default, Head)
                         ? pastArm(Default, Head)
                         : Default;
  auto *Kind = cast<IntegerType>(Switch.getCondition()->getType());
  if (!Switch.getNumCases() || Kind->getBitWidth() > 64 || Join == Head)
    return false;
  for (BasicBlock *Target : successors(&Switch)) {
    BasicBlock *Way = wayInto(Join, Head, Target);
    if (!Way || !all_of(Join->phis(), [&](PHINode &Phi) {
          return isa<ConstantInt, ConstantFP>(
              Phi.getIncomingValueForBlock(Way));
        }))
      return false;
  }
  uint64_t Least = UINT64_MAX, Most = 0;
  for (const auto &Case : Switch.cases()) {
    Least = std::min(Least, Case.getCaseValue()->getZExtValue());
    Most = std::max(Most, Case.getCaseValue()->getZExtValue());
  }
  if (Most - Least >= MostEntries)
    return false;

  // The entry past the last case serves all that is out of range.
  IRBuilder<> Code(&Switch);
  uint64_t Beyond = Most - Least + 1;
  Value *Index =
      Code.CreateSub(Code.CreateZExt(Switch.getCondition(), Code.getInt64Ty()),
                     Code.getInt64(Least));
  Index = Code.CreateSelect(Code.CreateICmpULT(Index, Code.getInt64(Beyond)),
                            Index, Code.getInt64(Beyond));
  if (auto *Clamp = dyn_cast<SelectInst>(Index))
    keepAsSelect(*Clamp);
  SmallVector<Value *> Loaded;
  for (PHINode &Phi : Join->phis()) {
    auto ValueAt = [&](BasicBlock *Target) {
      return cast<Constant>(
          Phi.getIncomingValueForBlock(wayInto(Join, Head, Target)));
    };
    SmallVector<Constant *> Entries(Beyond + 1, ValueAt(Default));
    for (const auto &Case : Switch.cases())
      Entries[Case.getCaseValue()->getZExtValue() - Least] =
          ValueAt(Case.getCaseSuccessor());
    Constant *All = ConstantArray::get(
        ArrayType::get(Phi.getType(), Entries.size()), Entries);
    auto *Table = new GlobalVariable(
        *Switch.getModule(), All->getType(), /*isConstant=*/true,
        GlobalValue::PrivateLinkage, All, "hotlane.table");
    Table->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    Loaded.push_back(Code.CreateLoad(
        Phi.getType(), Code.CreateInBoundsGEP(Phi.getType(), Table, Index)));
  }
  SmallSetVector<BasicBlock *, 8> Arms(succ_begin(&Switch), succ_end(&Switch));
  Arms.remove(Join);
  for (auto [Phi, Value] : zip_equal(Join->phis(), Loaded)) {
    Phi.removeIncomingValueIf(
        [&](unsigned At) { return Phi.getIncomingBlock(At) == Head; },
        /*DeletePHIIfEmpty=*/false);
    Phi.addIncoming(Value, Head);
  }
  Code.CreateBr(Join);
  Switch.eraseFromParent();
  DeleteDeadBlocks(Arms.getArrayRef(), nullptr, /*KeepOneInputPHIs=*/true);
  return true;
}
