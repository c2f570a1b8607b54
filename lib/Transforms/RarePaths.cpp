// Decides which functions to divide, and where.

#include "hotlane/Transforms/RarePaths.h"
#include "Growth.h"
#include "Outline.h"
#include "hotlane/Frequency/Frequencies.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include <cmath>

using namespace llvm;
using namespace hotlane;

/// These bound the work for one function, as each part starts as a whole copy.
static constexpr unsigned MaxBlocks = 200, MaxParts = 4;
/// In instructions. A longer fast path saves registers for its own sake.
static constexpr unsigned MaxFastSize = 60, MaxRepeated = 24;
/// More would go on the stack, and the jump would become a call.
static constexpr unsigned MaxInputs = 6;
/// The rare path pays one jump, and the usual one saves several instructions.
static constexpr double MaxRareShare = 0.35;
/// In the units of LLVM's inliner, where an instruction is 5 and a call 25.
static constexpr int FastPathThreshold = 60;

namespace {

struct Exit {
  SmallSetVector<BasicBlock *, 2> Sources;
  /// Of the function's calls.
  double Share = 0;

  bool isReachedFrom(const BlockSet &Rest) const {
    return any_of(Sources, [&](BasicBlock *BB) { return Rest.contains(BB); });
  }
};

struct Division {
  Function *F;
  BlockSet Fast;
  /// By the first block of each rare part.
  SmallMapVector<BasicBlock *, Exit, MaxParts> Exits;
};

} // namespace

static bool isRealCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&I))
    return !isa<ConstantInt>(Copy->getLength());
  return Call && !isa<IntrinsicInst>(Call) && !Call->isInlineAsm();
}

/// Whether code generation will make \p I a jump.
static bool isLastCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->isTailCall() || !I.getNextNode()->isTerminator())
    return false;
  const BasicBlock *Next = I.getParent()->getUniqueSuccessor();
  const auto *Return =
      dyn_cast<ReturnInst>(Next ? &*Next->getFirstNonPHIIt() : I.getNextNode());
  if (!Return)
    return false;
  const Value *Result = Return->getReturnValue();
  return !Result || Result->DoPHITranslation(Next, I.getParent()) == Call;
}

static bool needsFrame(const BasicBlock &BB) {
  return BB.isEHPad() || any_of(BB, [](const Instruction &I) {
           return (isRealCall(I) && !isLastCall(I)) ||
                  any_of(I.operands(), IsaPred<AllocaInst>);
         });
}

/// The blocks on a way from the entry to a return that needs no frame.
static BlockSet fastBlocks(Function &F) {
  BlockSet Reached, Fast;
  if (!needsFrame(F.front()))
    Reached.insert(&F.front());
  for (unsigned Next = 0; Next < Reached.size(); ++Next)
    for (BasicBlock *To : successors(Reached[Next]))
      if (!Reached.contains(To) && !needsFrame(*To))
        Reached.insert(To);
  // A trap needs no frame either.
  for (BasicBlock *BB : Reached)
    if (succ_empty(BB))
      Fast.insert(BB);
  for (unsigned Next = 0; Next < Fast.size(); ++Next)
    for (BasicBlock *From : predecessors(Fast[Next]))
      if (Reached.contains(From))
        Fast.insert(From);
  return Fast;
}

/// Whether an input outlives a call. It is then moved to a saved register at
/// the function's entry, and the frame cannot sink past that.
static bool holdsAcrossCall(const BlockSet &Rest, ArrayRef<Value *> Inputs) {
  auto IsLate = [&](const User *U) {
    const auto *I = cast<Instruction>(U);
    const BasicBlock *BB = I->getParent();
    return BB == Rest.front()
               ? any_of(make_range(BB->begin(), I->getIterator()), isRealCall)
               : Rest.contains(const_cast<BasicBlock *>(BB));
  };
  return any_of(Inputs, [&](Value *V) { return any_of(V->users(), IsLate); });
}

/// Each part has its own copy of the stack slots, so none may hand one on, or
/// be handed one.
static bool sharesSlots(const Division &Plan, const BlockSet &Rest) {
  return any_of(Plan.F->front(), IsaPred<AllocaInst>) &&
         (isa<PHINode>(Rest.front()->front()) ||
          any_of(make_second_range(Plan.Exits),
                 [&](const Exit &Other) { return Other.isReachedFrom(Rest); }));
}

/// By the shape of \p F alone, as the estimate costs more.
static std::optional<Division> divisionOf(Function &F) {
  if (F.size() < 2 || F.size() > MaxBlocks)
    return std::nullopt;
  Division Plan{&F, fastBlocks(F), {}};
  unsigned FastSize = 0;
  for (BasicBlock *BB : Plan.Fast) {
    FastSize += sizeOf(*BB);
    for (BasicBlock *To : successors(BB))
      if (!Plan.Fast.contains(To))
        Plan.Exits[To].Sources.insert(BB);
  }
  if (Plan.Exits.empty() || Plan.Exits.size() > MaxParts ||
      FastSize > MaxFastSize || !mayGrow(F) || !mayOutlineFrom(F))
    return std::nullopt;

  // Stock sinks the frame to one place only.
  bool Gains = Plan.Exits.size() > 1;
  unsigned Repeated = 0;
  BlockSet Seen = Plan.Fast;
  for (auto &[First, Way] : Plan.Exits) {
    BlockSet Rest = reachedFrom(*First);
    auto Inputs = inputsOf(Rest);
    auto FitsRegister = [](Value *V) {
      Type *T = V->getType();
      return T->isPointerTy() || T->isFloatTy() || T->isDoubleTy() ||
             (T->isIntegerTy() && T->getIntegerBitWidth() <= 64);
    };
    if (Inputs.size() > MaxInputs || !all_of(Inputs, FitsRegister) ||
        sharesSlots(Plan, Rest) || Way.isReachedFrom(Rest))
      return std::nullopt;
    for (BasicBlock *BB : Rest) {
      if (Seen.insert(BB))
        continue;
      Repeated += sizeOf(*BB);
      if (Repeated > MaxRepeated || !mayCopy(*BB))
        return std::nullopt;
    }
    Gains |= holdsAcrossCall(Rest, Inputs.getArrayRef());
  }
  return Gains ? std::optional(std::move(Plan)) : std::nullopt;
}

/// Fills in the shares of the exits, and says whether the division pays.
static bool weigh(Division &Plan, const FunctionFrequencies &Known) {
  double Rare = 0, Length = 0;
  for (auto [BB, Record] : zip_equal(*Plan.F, Known.Blocks)) {
    if (!Plan.Fast.contains(&BB))
      continue;
    Length += Record.timesPerCall() * sizeOf(BB);
    for (auto [To, Arm] : zip(successors(&BB), Record.Arms))
      if (!Plan.Fast.contains(To)) {
        double Share = Record.timesPerCall() * Arm.scale(1 << 20) / (1 << 20);
        Plan.Exits[To].Share += Share;
        Rare += Share;
      }
  }
  return Rare <= MaxRareShare && Length <= MaxFastSize;
}

static void divide(const Division &Plan) {
  Function &F = *Plan.F;
  for (const auto &[First, Way] : Plan.Exits) {
    BasicBlock *Source = Way.Sources.front();
    Function &Part = outline(*First, Way.Sources.getArrayRef());
    if (auto Entries = F.getEntryCount())
      Part.setEntryCount(std::llround(Entries->getCount() * Way.Share));
    OptimizationRemarkEmitter(&F, nullptr).emit([&] {
      return OptimizationRemark("hotlane-rare", "Moved",
                                Source->getTerminator())
             << "a path that " << ore::NV("Percent", int(100 * Way.Share))
             << "% of the calls of " << ore::NV("Function", &F)
             << " take is now " << ore::NV("Part", Part.getName());
    });
  }
  removeUnreachableBlocks(F);
  for (Instruction &I : make_early_inc_range(F.front()))
    if (isa<AllocaInst>(I) && I.use_empty())
      I.eraseFromParent();
}

/// Inlines what is left of \p F wherever that is small. LLVM's own judgement
/// covers attributes, targets and linkage.
static void inlineFastPath(Function &F, FunctionAnalysisManager &FAM) {
  auto Assumptions = [&](Function &G) -> AssumptionCache & {
    return FAM.getResult<AssumptionAnalysis>(G);
  };
  auto Library = [&](Function &G) -> const TargetLibraryInfo & {
    return FAM.getResult<TargetLibraryAnalysis>(G);
  };
  SmallVector<CallBase *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser());
        Call && Call->isCallee(&U) && Call->getCalledFunction() &&
        Call->getCaller() != &F && !Call->hasFnAttr(Attribute::Cold) &&
        !Call->getCaller()->hasOptSize() && !Call->isMustTailCall())
      Calls.push_back(Call);
  InlineParams Limits;
  Limits.DefaultThreshold = FastPathThreshold;
  for (CallBase *Call : Calls) {
    Function &Caller = *Call->getCaller();
    InlineFunctionInfo Info(Assumptions);
    if (getInlineCost(*Call, Limits, FAM.getResult<TargetIRAnalysis>(F),
                      Assumptions, Library) &&
        InlineFunction(*Call, Info, /*MergeAttributes=*/true).isSuccess())
      FAM.invalidate(Caller, PreservedAnalyses::none());
  }
  if (F.hasLocalLinkage() && F.use_empty() && !F.hasComdat()) {
    FAM.clear(F, F.getName());
    F.eraseFromParent();
  }
}

PreservedAnalyses RarePathsPass::run(Module &M, ModuleAnalysisManager &AM) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  std::vector<Division> Plans;
  FrequencyAnalysis Frequencies({});
  for (Function &F : M)
    if (std::optional<Division> Plan = divisionOf(F);
        Plan && weigh(*Plan, Frequencies.of(
                                 F, FAM.getResult<TargetLibraryAnalysis>(F))))
      Plans.push_back(std::move(*Plan));
  for (const Division &Plan : Plans) {
    divide(Plan);
    FAM.invalidate(*Plan.F, PreservedAnalyses::none());
  }
  for (const Division &Plan : Plans)
    inlineFastPath(*Plan.F, FAM);
  return Plans.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
