#include "Rewrites.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hotlane;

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

/// The block that \p Target leads to, if it is an empty arm of \p Head.
static BasicBlock *pastArm(BasicBlock *Target, const BasicBlock *Head) {
  bool Passes = Target->getUniquePredecessor() == Head &&
                !Target->hasAddressTaken() &&
                isa<BranchInst>(Target->getTerminator()) &&
                Target->sizeWithoutDebug() == 1;
  return Passes ? Target->getSingleSuccessor() : nullptr;
}

/// The block by which the switch's \p Target enters \p Join, or null.
static BasicBlock *wayInto(BasicBlock *Join, BasicBlock *Head,
                           BasicBlock *Target) {
  if (Target == Join)
    return Head;
  return pastArm(Target, Head) == Join ? Target : nullptr;
}

bool hotlane::makeTable(SwitchInst &Switch) {
  // Four cache lines for each byte of a value.
  constexpr uint64_t MostEntries = 256;
  BasicBlock *Head = Switch.getParent(), *Default = Switch.getDefaultDest();
  BasicBlock *Join = pastArm(Default, Head) ? pastArm(Default, Head) : Default;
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
