// Gathers the module's facts in one walk over its instructions.

#include "hotlane/Frequency/ModuleFacts.h"
#include "hotlane/Frequency/SourceShape.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hotlane;

void Choices::add(const Value &V, unsigned Depth) {
  constexpr unsigned MaxChoices = 24, MaxDepth = 2;
  if (Constants.size() + Unknown >= MaxChoices || isa<UndefValue>(V))
    return;
  if (const auto *Known = dyn_cast<Constant>(&V))
    return Constants.push_back(Known);
  if (const auto *Phi = dyn_cast<PHINode>(&V); Phi && Depth < MaxDepth) {
    for (unsigned I = 0; I < std::min(Phi->getNumOperands(), MaxChoices); ++I)
      add(*Phi->getOperand(I), Depth + 1);
  } else if (const auto *Select = dyn_cast<SelectInst>(&V);
             Select && Depth < MaxDepth) {
    add(*Select->getTrueValue(), Depth + 1);
    add(*Select->getFalseValue(), Depth + 1);
  } else {
    ++Unknown;
  }
}

const void *hotlane::placeOf(const Instruction &Access) {
  const MDNode *Tag = Access.getMetadata(LLVMContext::MD_tbaa);
  if (Tag && Tag->getNumOperands() > 1 &&
      Tag->getOperand(0) != Tag->getOperand(1))
    return Tag;
  return dyn_cast<GlobalVariable>(
      getLoadStorePointerOperand(&Access)->stripInBoundsOffsets());
}

const Instruction *hotlane::loadBehind(const Value &V) {
  const auto *I = dyn_cast<Instruction>(&V);
  for (unsigned Step = 0; I && Step < 4; ++Step) {
    if (isa<LoadInst>(I))
      return I;
    bool Adjusts = isa<BinaryOperator, GetElementPtrInst>(I) &&
                   isa<Constant>(I->getOperand(I->getNumOperands() - 1));
    if (!Adjusts && !isa<CastInst, FreezeInst>(I))
      break;
    I = dyn_cast<Instruction>(I->getOperand(0));
  }
  return nullptr;
}

bool hotlane::isMarker(const Instruction &I) {
  const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  return Intrinsic && Intrinsic->isAssumeLikeIntrinsic();
}

static bool leavesFunction(const BasicBlock &BB) {
  const BasicBlock *Next = BB.getSingleSuccessor();
  return !BB.isEntryBlock() &&
         (Next ? *Next : BB).getTerminator()->getNumSuccessors() == 0;
}

ModuleFacts::ModuleFacts(const Module &M)
    : ShapeKind(M.getContext().getMDKindID(SourceShapeKind)) {
  for (const Function &F : M)
    // Other bodies are gone by the time that code is generated.
    if (!F.isDeclarationForLinker())
      scan(F);
}

ModuleFacts::ModuleFacts(const Function &F)
    : ShapeKind(F.getContext().getMDKindID(SourceShapeKind)) {
  scan(F);
}

void ModuleFacts::scan(const Function &F) {
  CalleeFacts Own;
  for (const BasicBlock &BB : F) {
    bool Leaving = leavesFunction(BB);
    for (const Instruction &I : BB)
      scan(I, Leaving, Own);
  }
  CalleeFacts &Facts = Callees[&F];
  Own.Sites = Facts.Sites;
  Own.LeavingSites = Facts.LeavingSites;
  Facts = std::move(Own);
}

static void noteStore(const StoreInst &Store, const void *Place,
                      PlaceFacts &Facts) {
  const Value &Stored = *Store.getValueOperand();
  const Instruction *Load = loadBehind(Stored);
  if (const auto *Known = dyn_cast<Constant>(&Stored))
    ++(Known->isNullValue() ? Facts.Clears : Facts.Sets);
  else
    ++(Load && Load != &Stored && placeOf(*Load) == Place ? Facts.Counts
                                                          : Facts.Writes);
  Facts.Stored.add(Stored);
}

void ModuleFacts::scan(const Instruction &I, bool Leaving, CalleeFacts &Own) {
  Own.Size += !isMarker(I);
  if (isa<LoadInst, StoreInst>(I)) {
    if (const void *Place = placeOf(I)) {
      if (const auto *Store = dyn_cast<StoreInst>(&I))
        noteStore(*Store, Place, Places[Place]);
      else
        ++Places[Place].Reads;
    }
  } else if (isa<CmpInst>(I)) {
    const Instruction *Load = loadBehind(*I.getOperand(0));
    if (const void *Place = Load ? placeOf(*Load) : nullptr) {
      ++Places[Place].Tests;
      if (isa<Constant>(I.getOperand(1)))
        ++Tests[{Place, I.getOperand(1)}];
    }
  } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isIntrinsic())
      return;
    CalleeFacts &Facts = Callees[Callee];
    ++Facts.Sites;
    Facts.LeavingSites += Leaving;
    // Any function may fail or report on the side; that says nothing of it.
    Word Kind = word(Callee->getName());
    if ((Kind > Word::Report || I.getParent()->isEntryBlock()) &&
        (Own.Inner == Word::None || Kind < Own.Inner))
      Own.Inner = Kind;
  } else if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
    if (const Value *Result = Return->getReturnValue())
      Own.Returned.add(*Result);
  } else if (isa<BranchInst>(I)) {
    if (const MDNode *Shape = I.getMetadata(ShapeKind))
      ++Copies[Shape];
  }
}

const PlaceFacts *ModuleFacts::place(const Instruction *Access) const {
  auto Found = Places.find(Access ? placeOf(*Access) : nullptr);
  return Found == Places.end() ? nullptr : &Found->second;
}

const CalleeFacts &ModuleFacts::callee(const Function &F) const {
  auto Found = Callees.find(&F);
  return Found == Callees.end() ? NoCallee : Found->second;
}

unsigned ModuleFacts::tests(const Instruction &Load, const Value &With) const {
  return Tests.lookup({placeOf(Load), &With});
}

unsigned ModuleFacts::copies(const Instruction &Branch) const {
  return Copies.lookup(Branch.getMetadata(ShapeKind));
}

Word ModuleFacts::word(StringRef Symbol) {
  if (Symbol.empty())
    return Word::None;
  auto [Entry, New] = Words.try_emplace(Symbol.data());
  if (New)
    Entry->second = wordOfSymbol(Symbol);
  return Entry->second;
}
