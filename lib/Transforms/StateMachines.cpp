// Finds a way back from a switch to a constant, and copies the blocks on it one
// at a time. Each copy is right by itself, and a switch is folded only once its
// operand is a constant, so a wrong way could cost bytes but no more.

#include "hotlane/Transforms/StateMachines.h"
#include "Growth.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace hotlane;

/// A longer way costs more to copy than its one indirect jump costs to run.
static constexpr unsigned MaxWayBlocks = 6, MaxWaySize = 12;
/// For one function: instructions copied, and edges looked at.
static constexpr unsigned MaxGrowth = 400, MaxSteps = 20000;
/// Mending SSA form takes time in proportion to the function, for each copy.
static constexpr unsigned MaxBlocks = 2000;

namespace {

/// Control that comes from Start through Blocks switches on State.
struct Way {
  BasicBlock *Start = nullptr;
  /// The switch's block comes first.
  SmallVector<BasicBlock *, MaxWayBlocks> Blocks;
  Value *State = nullptr;
  unsigned Size = 0;
};

class Threader {
public:
  /// How many ways into \p Switch now lead past it.
  unsigned thread(SwitchInst &Switch);

private:
  bool extend(Way &Found, BasicBlock &BB, Value *State);

  unsigned Growth = 0, Steps = 0;
};

} // namespace

/// Whether \p V picks among constants, for nothing but the next state.
static bool choosesState(const Value *V, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  const auto *Select = dyn_cast<SelectInst>(V);
  auto IsState = [&](const Value *Arm) {
    return isa<ConstantInt>(Arm) || choosesState(Arm, Depth + 1);
  };
  return Select && Depth < MaxDepth && Select->hasOneUse() &&
         !Select->hasMetadata(LLVMContext::MD_unpredictable) &&
         IsState(Select->getTrueValue()) && IsState(Select->getFalseValue());
}

static bool endsPlainly(const BasicBlock &BB) {
  return isa<BranchInst, SwitchInst>(BB.getTerminator());
}

/// Searches back from the top of \p BB, in which the state is \p State.
bool Threader::extend(Way &Found, BasicBlock &BB, Value *State) {
  auto *Phi = dyn_cast<PHINode>(State);
  if (!Phi || Found.Blocks.size() == MaxWayBlocks ||
      is_contained(Found.Blocks, &BB) || BB.isEHPad() || !endsPlainly(BB))
    return false;
  unsigned Size = sizeOf(BB) + 1;
  if (Found.Size + Size > MaxWaySize || !mayCopy(BB))
    return false;
  Found.Blocks.push_back(&BB);
  Found.Size += Size;
  for (BasicBlock *From : predecessors(&BB)) {
    if (++Steps > MaxSteps)
      break;
    Value *Before = Phi->DoPHITranslation(&BB, From);
    // Unfolding adds a block to the way, and must not be in vain.
    bool Unfolds =
        choosesState(Before) && cast<SelectInst>(Before)->getParent() == From &&
        Found.Blocks.size() < MaxWayBlocks && Found.Size + 2 <= MaxWaySize &&
        all_of(Before->users(), IsaPred<PHINode>);
    if (isa<ConstantInt>(Before) || Unfolds) {
      if (!endsPlainly(*From) || is_contained(Found.Blocks, From))
        continue;
      Found.Start = From;
      Found.State = Before;
      return true;
    }
    if (extend(Found, *From, Before))
      return true;
  }
  Found.Blocks.pop_back();
  Found.Size -= Size;
  return false;
}

/// Makes \p Select a branch at the end of its block, and a phi.
static void unfold(SelectInst &Select) {
  Instruction *End = Select.getParent()->getTerminator();
  IRBuilder<> Builder(End);
  Builder.SetCurrentDebugLocation(Select.getDebugLoc());
  Value *Test = Select.getCondition();
  if (!isGuaranteedNotToBeUndefOrPoison(Test))
    Test = Builder.CreateFreeze(Test);
  Instruction *Arms[2] = {};
  SplitBlockAndInsertIfThenElse(Test, End, &Arms[0], &Arms[1],
                                Select.getMetadata(LLVMContext::MD_prof));
  PHINode *Phi =
      PHINode::Create(Select.getType(), 2, "", End->getParent()->begin());
  for (auto [Arm, State] : zip_first(Arms, drop_begin(Select.operands()))) {
    if (auto *Inner = dyn_cast<SelectInst>(State)) {
      // A debugger must not be sent to a value that is not there yet.
      replaceDbgUsesWithUndef(Inner);
      Inner->moveBefore(Arm->getIterator());
    }
    Phi->addIncoming(State, Arm->getParent());
  }
  // Its records move down to where the value now comes to be.
  SmallVector<DbgVariableRecord *> Records;
  findDbgValues(&Select, Records);
  for (DbgVariableRecord *Record : Records) {
    if (Record->getParent() != Select.getParent())
      continue;
    bool IsLast = none_of(*Select.getParent(), [&](Instruction &I) {
      return any_of(filterDbgVars(I.getDbgRecordRange()),
                    [&](DbgVariableRecord &Other) {
                      return &Other != Record &&
                             Other.getVariable() == Record->getVariable() &&
                             !I.comesBefore(Record->getInstruction());
                    });
    });
    if (IsLast)
      End->getParent()->insertDbgRecordBefore(Record->clone(),
                                              End->getIterator());
    Record->setKillLocation();
  }
  Select.replaceAllUsesWith(Phi);
  Select.eraseFromParent();
}

/// Gives the users of \p BB's values the one of \p Copy where that ran instead.
static void mendUses(BasicBlock &BB, BasicBlock &Copy, ValueToValueMapTy &Map) {
  for (Instruction &I : BB) {
    SmallVector<Use *> Outside;
    for (Use &U : I.uses()) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Phi = dyn_cast<PHINode>(User);
      if ((Phi ? Phi->getIncomingBlock(U) : User->getParent()) != &BB)
        Outside.push_back(&U);
    }
    SmallVector<DbgVariableRecord *> Records;
    findDbgValues(&I, Records);
    erase_if(Records, [&](auto *Record) { return Record->getParent() == &BB; });
    if (Outside.empty() && Records.empty())
      continue;
    SSAUpdater Updater;
    Updater.Initialize(I.getType(), I.getName());
    Updater.AddAvailableValue(&BB, &I);
    Updater.AddAvailableValue(&Copy, Map[&I]);
    for (Use *U : Outside)
      Updater.RewriteUse(*U);
    Updater.UpdateDebugValues(&I, Records);
  }
}

/// A copy of \p BB that only \p From leads to.
static BasicBlock &copyFor(BasicBlock &From, BasicBlock &BB) {
  ValueToValueMapTy Map;
  BasicBlock *Copy = CloneBasicBlock(&BB, Map, ".state", BB.getParent());
  Copy->moveAfter(&From);
  // A phi reads its operand as it was before the block, so it is not remapped.
  for (Instruction &I : make_range(Copy->getFirstNonPHIIt(), Copy->end())) {
    RemapFlags Flags = RF_NoModuleLevelChanges | RF_IgnoreMissingLocals;
    RemapInstruction(&I, Map, Flags);
    RemapDbgRecordRange(BB.getModule(), I.getDbgRecordRange(), Map, Flags);
  }
  auto KeepInputs = [&](BasicBlock &Block, bool OfFrom) {
    for (PHINode &Phi : Block.phis())
      Phi.removeIncomingValueIf(
          [&](unsigned I) {
            return (Phi.getIncomingBlock(I) == &From) != OfFrom;
          },
          /*DeletePHIIfEmpty=*/false);
  };
  KeepInputs(*Copy, true);
  KeepInputs(BB, false);
  From.getTerminator()->replaceSuccessorWith(&BB, Copy);
  for (BasicBlock *Next : successors(Copy))
    for (PHINode &Phi : Next->phis()) {
      Value *Own = Phi.getIncomingValueForBlock(&BB);
      Value *Copied = Map.lookup(Own);
      Phi.addIncoming(Copied ? Copied : Own, Copy);
    }
  mendUses(BB, *Copy, Map);
  FoldSingleEntryPHINodes(Copy);
  return *Copy;
}

static void follow(const Way &Found) {
  BasicBlock *At = Found.Start;
  for (BasicBlock *BB : reverse(Found.Blocks)) {
    if (BB->getUniquePredecessor() == At) {
      FoldSingleEntryPHINodes(BB);
      At = BB;
    } else {
      At = &copyFor(*At, *BB);
    }
  }
  ConstantFoldTerminator(At);
}

unsigned Threader::thread(SwitchInst &Switch) {
  unsigned Threaded = 0;
  // The last way in folds the switch itself.
  for (WeakVH Alive = &Switch; Alive && Growth < MaxGrowth;) {
    Way Found;
    if (!extend(Found, *Switch.getParent(), Switch.getCondition()))
      break;
    if (auto *Select = dyn_cast<SelectInst>(Found.State)) {
      unfold(*Select);
      continue;
    }
    follow(Found);
    Growth += Found.Size;
    ++Threaded;
  }
  return Threaded;
}

static bool asksForAlignment(const BasicBlock *BB) {
  MDNode *Loop = BB->getTerminator()->getMetadata(LLVMContext::MD_loop);
  return Loop && findOptionMDForLoopID(Loop, "llvm.loop.align");
}

/// The switches in loops whose operand is carried round.
static SmallVector<WeakVH> dispatchesOf(Function &F) {
  auto Dispatches = [](const BasicBlock &BB) {
    const auto *Switch = dyn_cast<SwitchInst>(BB.getTerminator());
    return Switch && isa<PHINode>(Switch->getCondition());
  };
  SmallVector<WeakVH> Found;
  if (none_of(F, Dispatches) || F.size() > MaxBlocks || !mayGrow(F) ||
      F.hasFnAttribute(KeepSelects) || F.callsFunctionThatReturnsTwice())
    return Found;
  for (auto Cycle = scc_begin(&F); !Cycle.isAtEnd(); ++Cycle)
    if (Cycle.hasCycle() && none_of(*Cycle, asksForAlignment))
      for (BasicBlock *BB : *Cycle)
        if (Dispatches(*BB))
          Found.push_back(BB->getTerminator());
  return Found;
}

PreservedAnalyses ThreadStatesPass::run(Function &F,
                                        FunctionAnalysisManager &) {
  Threader Work;
  SmallVector<WeakVH> Dispatches = dispatchesOf(F);
  for (const WeakVH &Each : Dispatches) {
    auto *Switch = cast_or_null<SwitchInst>(Each);
    if (!Switch)
      continue;
    DebugLoc At = Switch->getDebugLoc();
    unsigned Ways = Work.thread(*Switch);
    if (!Ways)
      continue;
    OptimizationRemarkEmitter(&F, nullptr).emit([&] {
      return OptimizationRemark("hotlane-thread", "Threaded", At, &F.front())
             << ore::NV("Ways", Ways) << " ways into a switch in "
             << ore::NV("Function", &F) << " jump straight to their state";
    });
    removeUnreachableBlocks(F);
  }
  return Dispatches.empty() ? PreservedAnalyses::all()
                            : PreservedAnalyses::none();
}
