#include "Outline.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace hotlane;

BlockSet hotlane::reachedFrom(BasicBlock &First) {
  return {from_range, depth_first(&First)};
}

SmallSetVector<Value *, 8> hotlane::inputsOf(const BlockSet &Rest) {
  SmallSetVector<Value *, 8> Inputs;
  for (BasicBlock *BB : Rest)
    for (Instruction &I : *BB)
      for (Use &Operand : I.operands()) {
        auto *Phi = dyn_cast<PHINode>(&I);
        auto *Made = dyn_cast<Instruction>(Operand);
        if (Phi && !Rest.contains(Phi->getIncomingBlock(Operand))) {
          if (BB == Rest.front())
            Inputs.insert(Phi);
        } else if (isa<Argument>(Operand) ||
                   (Made && !isa<AllocaInst>(Made) &&
                    !Rest.contains(Made->getParent()))) {
          Inputs.insert(Operand);
        }
      }
  return Inputs;
}

static bool knowsItsFrame(const Instruction &I) {
  if (const auto *Slot = dyn_cast<AllocaInst>(&I))
    return !Slot->isStaticAlloca() || Slot->isSwiftError();
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return false;
  using namespace Intrinsic;
  return Call->isMustTailCall() ||
         Call->hasOperandBundlesOtherThan({LLVMContext::OB_kcfi}) ||
         (Call->isInlineAsm() && Call->mayHaveSideEffects()) ||
         Call->hasFnAttr(Attribute::ReturnsTwice) ||
         is_contained<ID>(
             {returnaddress, addressofreturnaddress, frameaddress, sponentry,
              stacksave, localescape, eh_dwarf_cfa, eh_unwind_init,
              eh_return_i32, eh_return_i64, eh_sjlj_setjmp, read_register,
              read_volatile_register, write_register, experimental_stackmap},
             Call->getIntrinsicID());
}

bool hotlane::mayOutlineFrom(const Function &F) {
  // Tools that count, trace or patch functions would see one more.
  static constexpr StringLiteral Watched[] = {
      "instrument-function-entry-inlined",
      "instrument-function-exit-inlined",
      "function-instrument",
      "xray-instruction-threshold",
      "fentry-call",
      "patchable-function",
      "patchable-function-entry",
      "disable-tail-calls",
      "interrupt",
      "no_caller_saved_registers",
      "no_callee_saved_registers",
      "aarch64_pstate_sm_enabled",
      "aarch64_pstate_sm_body",
      "aarch64_pstate_sm_compatible",
      "aarch64_new_za",
      "aarch64_new_zt0"};
  auto IsSpecial = [](const Argument &A) {
    return A.hasPointeeInMemoryValueAttr() || A.hasNestAttr() ||
           A.hasSwiftErrorAttr() || A.hasSwiftSelfAttr();
  };
  return is_contained({CallingConv::C, CallingConv::Fast},
                      F.getCallingConv()) &&
         !F.isVarArg() && !F.hasSection() && !F.hasPrefixData() &&
         !F.hasPrologueData() && !F.isDeclarationForLinker() &&
         none_of(Watched,
                 [&](StringRef Key) { return F.hasFnAttribute(Key); }) &&
         none_of(F.args(), IsSpecial) &&
         none_of(F, std::mem_fn(&BasicBlock::hasAddressTaken)) &&
         none_of(instructions(F), knowsItsFrame);
}

/// Repeats at the top of \p Gate what a debugger knows there, as far back as
/// only one way leads to it.
static void restateVariables(BasicBlock &Gate) {
  SmallVector<DbgVariableRecord *> Latest;
  for (BasicBlock *BB = Gate.getUniquePredecessor(); BB;
       BB = BB->getUniquePredecessor())
    for (Instruction &I : reverse(*BB))
      for (DbgVariableRecord &Record :
           reverse(filterDbgVars(I.getDbgRecordRange())))
        if (!Record.isDbgDeclare())
          Latest.push_back(&Record);
  for (DbgVariableRecord *Record : reverse(Latest))
    Gate.insertDbgRecordBefore(Record->clone(),
                               Gate.getTerminator()->getIterator());
}

/// What is said of the whole function need not hold for a part.
static void describeAsPart(Function &Part, const Function &F) {
  AttrBuilder Kept(F.getContext(), F.getAttributes().getFnAttrs());
  for (auto Kind :
       {Attribute::Memory, Attribute::AllocKind, Attribute::AllocSize,
        Attribute::AlwaysInline, Attribute::InlineHint, Attribute::Speculatable,
        Attribute::Hot})
    Kept.removeAttribute(Kind);
  Kept.removeAttribute("alloc-family").addAttribute(Attribute::NoInline);
  Part.setAttributes(AttributeList::get(F.getContext(),
                                        AttributeSet::get(F.getContext(), Kept),
                                        F.getAttributes().getRetAttrs(), {}));
  Part.setLinkage(GlobalValue::InternalLinkage);
  Part.setDLLStorageClass(GlobalValue::DefaultStorageClass);
  Part.setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  Part.eraseMetadataIf(
      [](unsigned Kind, MDNode *) { return Kind != LLVMContext::MD_dbg; });
}

/// Copies all of \p Gate's function, which gives the copy debug information of
/// its own, and then cuts away what comes before the gate.
static Function &copyFrom(BasicBlock &Gate, ArrayRef<Value *> Inputs) {
  Function &F = *Gate.getParent();
  auto *Type = FunctionType::get(
      F.getReturnType(),
      map_to_vector(Inputs, [](Value *V) { return V->getType(); }), false);
  Function *Part = Function::Create(Type, GlobalValue::ExternalLinkage,
                                    F.getName() + ".rare", F.getParent());
  ValueToValueMapTy Map;
  for (Argument &A : F.args())
    Map[&A] = PoisonValue::get(A.getType());
  for (auto [Input, Parameter] : zip_equal(Inputs, Part->args()))
    if (isa<Argument>(Input))
      Map[Input] = &Parameter;
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Part, &F, Map, CloneFunctionChangeType::LocalChangesOnly,
                    Returns);
  describeAsPart(*Part, F);
  Part->setComdat(F.getComdat());

  auto *Entry = cast<BasicBlock>(Map[&Gate]);
  for (auto [Input, Parameter] : zip_equal(Inputs, Part->args()))
    if (isa<Instruction>(Input))
      Map[Input]->replaceAllUsesWith(&Parameter);
  while (auto *Phi = dyn_cast<PHINode>(&Entry->front()))
    Phi->eraseFromParent();
  for (Instruction &I : make_early_inc_range(Part->front())) {
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (Record.isDbgDeclare())
        Entry->insertDbgRecordBefore(Record.clone(),
                                     Entry->getTerminator()->getIterator());
    if (isa<AllocaInst>(I))
      I.moveBefore(Entry->begin());
  }
  Entry->moveBefore(&Part->front());
  for (BasicBlock *Before : SmallVector<BasicBlock *>(predecessors(Entry)))
    Before->getTerminator()->replaceSuccessorWith(Entry, Before);
  BlockSet Kept = reachedFrom(*Entry);
  SmallVector<BasicBlock *> Cut;
  for (BasicBlock &BB : *Part)
    if (!Kept.contains(&BB))
      Cut.push_back(&BB);
  for (BasicBlock *BB : Cut) {
    for (BasicBlock *Next : successors(BB))
      if (Kept.contains(Next))
        Next->removePredecessor(BB, /*KeepOneInputPHIs=*/true);
    BB->dropAllReferences();
  }
  for (BasicBlock *BB : Cut)
    BB->eraseFromParent();
  return *Part;
}

Function &hotlane::outline(BasicBlock &First, ArrayRef<BasicBlock *> Sources) {
  Function &F = *First.getParent();
  BasicBlock &Gate = *SplitBlockPredecessors(&First, Sources, ".rare");
  restateVariables(Gate);
  auto Inputs = inputsOf(reachedFrom(Gate));
  // A parameter that keeps its place needs no move before the jump.
  SmallVector<Value *> Passed(Inputs.getArrayRef());
  for (Argument &A : F.args())
    if (auto *At = find(Passed, &A);
        At != Passed.end() && A.getArgNo() < Passed.size())
      std::swap(*At, Passed[A.getArgNo()]);
  Function &Part = copyFrom(Gate, Passed);

  First.removePredecessor(&Gate, /*KeepOneInputPHIs=*/true);
  Instruction *Jump = Gate.getTerminator();
  IRBuilder<> Builder(Jump);
  if (DISubprogram *Scope = F.getSubprogram(); Scope && !Jump->getDebugLoc())
    Builder.SetCurrentDebugLocation(
        DILocation::get(F.getContext(), 0, 0, Scope));
  CallInst *Call = Builder.CreateCall(&Part, Passed);
  Call->setCallingConv(Part.getCallingConv());
  Call->setAttributes(Part.getAttributes().removeFnAttributes(F.getContext()));
  Call->setTailCall();
  // Or the estimate would take it for one more way to return.
  Call->addFnAttr(Attribute::Cold);
  Builder.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  Jump->eraseFromParent();
  // The linker may discard the part with its function, so no one else may come
  // to call it.
  if (F.hasComdat()) {
    F.removeFnAttr(Attribute::AlwaysInline);
    F.addFnAttr(Attribute::NoInline);
  }
  return Part;
}
