// Gathers the module's facts in one walk over its instructions.

#include "hotlane/Estimate/ModuleFacts.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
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

const Value &hotlane::testedWith(const Value &Left, const Value &Right) {
  return match(&Left, m_And(m_Value(), m_ConstantInt()))
             ? *cast<User>(Left).getOperand(1)
             : Right;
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

static const void *subjectOf(const Value &V) {
  if (const auto *Call = dyn_cast<CallBase>(&V))
    return Call->getCalledFunction();
  const Instruction *Load = loadBehind(V);
  return Load ? placeOf(*Load) : nullptr;
}

std::optional<Question> hotlane::questionOf(const Instruction &End) {
  const auto *Branch = dyn_cast<BranchInst>(&End);
  if (!Branch || !Branch->isConditional())
    return std::nullopt;
  const Value *Left = Branch->getCondition();
  const void *Right = nullptr;
  CmpInst::Predicate Holds = CmpInst::ICMP_NE;
  if (const auto *Compare = dyn_cast<CmpInst>(Left)) {
    Left = Compare->getOperand(0);
    const Value *Other = Compare->getOperand(1);
    Right = isa<Constant>(Other) ? Other : subjectOf(*Other);
    Holds = Compare->getPredicate();
  }
  const void *Subject = subjectOf(*Left);
  if (!Subject)
    return std::nullopt;
  const Value *Applied =
      isa<BinaryOperator>(Left) ? cast<User>(Left)->getOperand(1) : nullptr;
  CmpInst::Predicate Key = std::min(Holds, CmpInst::getInversePredicate(Holds));
  return Question{{Subject, Applied, Right, Key}, Key != Holds};
}

static int detour(const BasicBlock &BB) {
  const Instruction *Last = BB.getTerminator();
  if (isa<UnreachableInst>(Last))
    return 4;
  if (!BB.getSinglePredecessor())
    return isa<ReturnInst>(Last);
  if (Last->getNumSuccessors() > 1)
    return 0;
  const Instruction *Before = Last->getPrevNode();
  while (Before && isMarker(*Before))
    Before = Before->getPrevNode();
  return 1 + isa_and_present<CallBase>(Before) + leavesFunction(BB);
}

int hotlane::leanOf(const Instruction &End) {
  return detour(*End.getSuccessor(1)) - detour(*End.getSuccessor(0));
}

struct ModuleFacts::Position {
  Word Name;
  bool Leaving = false, InLoop = false;
  unsigned Size = 0;
  Word Inner = Word::None;
  Choices Returned = {};
};

ModuleFacts::ModuleFacts(const Module &M)
    : ShapeKind(M.getContext().getMDKindID(SourceShapeKind)) {
  for (const Function &F : M)
    // Other bodies are gone by the time that code is generated.
    if (!F.isDeclarationForLinker())
      scan(F);

  constexpr unsigned Rounds = 3, MaxLoops = 4;
  for (unsigned Round = 0; Round < Rounds; ++Round)
    for (auto [From, To, InLoop] : Calls) {
      unsigned Above = std::min(Callees[From].LoopsAbove + InLoop, MaxLoops);
      unsigned &Own = Callees[To].LoopsAbove;
      Own = std::max(Own, Above);
    }
}

ModuleFacts::ModuleFacts(const Function &F)
    : ShapeKind(F.getContext().getMDKindID(SourceShapeKind)) {
  scan(F);
}

void ModuleFacts::scan(const Function &F) {
  Position At{word(F.getName())};
  for (auto Blocks = scc_begin(&F); !Blocks.isAtEnd(); ++Blocks) {
    At.InLoop = Blocks.hasCycle();
    for (const BasicBlock *BB : *Blocks) {
      At.Leaving = leavesFunction(*BB);
      for (const Instruction &I : *BB)
        scan(I, At);
    }
  }
  CalleeFacts &Facts = Callees[&F];
  Size += Facts.Size = At.Size;
  Facts.Inner = At.Inner;
  Facts.Returned = std::move(At.Returned);
}

PlaceFacts &ModuleFacts::placeFacts(const void *Place,
                                    const Instruction &Access) {
  auto [Entry, New] = Places.try_emplace(Place);
  const auto *Global =
      dyn_cast<GlobalVariable>(getLoadStorePointerOperand(&Access));
  if (New && Global == Place && Global->hasInitializer())
    Entry->second.Initial.add(*Global->getInitializer());
  return Entry->second;
}

void ModuleFacts::scanStore(const StoreInst &Store, const Position &At) {
  if (isa<ConstantInt>(Store.getValueOperand()))
    ++Constants[Store.getValueOperand()].Stores;
  const void *Place = placeOf(Store);
  if (!Place)
    return;
  PlaceFacts &Facts = placeFacts(Place, Store);
  const Value &Stored = *Store.getValueOperand();
  const Instruction *Load = loadBehind(Stored);
  if (const auto *Known = dyn_cast<Constant>(&Stored))
    Facts.Sets += !Known->isNullValue();
  else
    ++(Load && Load != &Stored && placeOf(*Load) == Place ? Facts.Counts
                                                          : Facts.Writes);
  Facts.Stored.add(Stored);
  if (At.Name == Word::Start || At.Name == Word::Allocate)
    Facts.Initial.add(Stored);
}

static void keepMostTelling(Word &Best, Word Kind) {
  if (Best == Word::None || Kind < Best)
    Best = Kind;
}

void ModuleFacts::scanCall(const CallBase &Call, Position &At) {
  const Function *Callee = Call.getCalledFunction(),
                 *Caller = Call.getFunction();
  if (!Callee || Callee->isIntrinsic())
    return;
  CalleeFacts &Facts = Callees[Callee];
  ++Facts.Sites;
  Facts.LeavingSites += At.Leaving;
  Facts.LoopSites += At.InLoop;
  Facts.SelfSites += Callee == Caller;
  keepMostTelling(Facts.Outer, At.Name);
  // Any function may fail or report on the side; that says nothing of it.
  Word Kind = word(Callee->getName());
  if (Kind > Word::Report || Call.getParent()->isEntryBlock())
    keepMostTelling(At.Inner, Kind);
  if (Callee->isDeclarationForLinker())
    return;
  if (Callee != Caller)
    Calls.push_back({Caller, Callee, At.InLoop});
  for (auto [Parameter, Given] : zip(Callee->args(), Call.args()))
    Passed[&Parameter].add(*Given);
}

void ModuleFacts::scan(const Instruction &I, Position &At) {
  At.Size += !isMarker(I);
  if (isa<LoadInst>(I)) {
    if (const void *Place = placeOf(I))
      ++placeFacts(Place, I).Reads;
  } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    scanStore(*Store, At);
  } else if (isa<CmpInst>(I)) {
    if (isa<ConstantInt>(I.getOperand(1)))
      ++Constants[I.getOperand(1)].Tests;
    const Instruction *Load = loadBehind(*I.getOperand(0));
    if (const void *Place = Load ? placeOf(*Load) : nullptr) {
      ++placeFacts(Place, *Load).Tests;
      const Value *With = &testedWith(*I.getOperand(0), *I.getOperand(1));
      if (isa<Constant>(With))
        ++Tests[{Place, With}];
    }
  } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
    scanCall(*Call, At);
  } else if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
    if (const Value *Result = Return->getReturnValue())
      At.Returned.add(*Result);
  } else if (isa<BranchInst>(I)) {
    if (const MDNode *Shape = I.getMetadata(ShapeKind))
      ++Copies[Shape];
    if (std::optional<Question> Asked = questionOf(I)) {
      QuestionFacts &Facts = Questions[Asked->Key];
      ++Facts.Askers;
      Facts.Lean += Asked->Inverted ? -leanOf(I) : leanOf(I);
    }
  }
}

const Choices &ModuleFacts::passed(const Argument &Parameter) const {
  auto Found = Passed.find(&Parameter);
  return Found == Passed.end() ? NoCallee.Returned : Found->second;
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
