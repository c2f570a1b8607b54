// Selects and switches are judged on the function as it came, and branches on
// what is then left.

#include "hotlane/Transforms/SelectPass.h"
#include "Chains.h"
#include "Conditions.h"
#include "Growth.h"
#include "RegionChoice.h"
#include "Rewrites.h"
#include "hotlane/Frequency/Metadata.h"
#include "hotlane/Support/Annotations.h"
#include "hotlane/Support/Outcomes.h"
#include "hotlane/Support/Scope.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;
using namespace hotlane;

/// Fewer runs measure how fast the predictor learns.
static constexpr uint64_t LeastRuns = 1000;

namespace {

enum class Form { AsItIs, Select, Branch, Table, Joined };

struct Decision {
  Instruction *User;
  Outcomes Seen;
  Choice Figures;
  Form Becomes = Form::AsItIs;
};

} // namespace

static std::optional<Outcomes> outcomesOf(uint64_t Key,
                                          const SelectOptions &Options) {
  if (Options.RandomSeed) {
    uint64_t Dice = stable_hash_combine(Key, Options.RandomSeed);
    Outcomes Random = {};
    Random.Runs = LeastRuns;
    Random.Held = Hi_32(Dice) % LeastRuns;
    Random.Missed = Dice & 1 ? 0 : Lo_32(Dice) % LeastRuns;
    return Random;
  }
  ArrayRef All = Outcomes::in(Options.Measured);
  const auto *Found = partition_point(
      All, [&](const Outcomes &Each) { return Each.Key < Key; });
  return Found != All.end() && Found->Key == Key && Found->Runs
             ? std::optional(*Found)
             : std::nullopt;
}

static Form chooseForSelect(SelectInst &Select, double Holds, const Loop *L,
                            Choice &Figures) {
  SmallVector<Instruction *> Results;
  SmallVector<Value *> Usual;
  for (SelectInst *Each : selectsLike(Select)) {
    Usual.push_back(Holds < 0.5 ? Each->getFalseValue() : Each->getTrueValue());
    Results.push_back(Each);
  }
  measureChains(L, Select.getCondition(), Results, Usual, Figures);
  Figures.WastedWork = Results.size();
  if (Figures.keepsSelect())
    return Form::Select;
  bool Forbidden = Select.getFunction()->hasFnAttribute(KeepSelects) ||
                   Select.getType()->isIntegerTy(1) ||
                   any_of(Results, [](Instruction *I) {
                     return I->hasMetadata(LLVMContext::MD_unpredictable);
                   });
  return !Forbidden && Figures.favoursBranch() ? Form::Branch : Form::AsItIs;
}

static bool mayChange(const Instruction &User, const Outcomes &Seen) {
  return Seen.Runs >= LeastRuns && !User.getFunction()->hasOptSize();
}

/// For a select or a switch.
static Decision decide(Instruction &User, const Outcomes &Seen,
                       const LoopInfo &Loops) {
  // A table's clamp and load.
  constexpr double TableWork = 6;
  Behaviour Usual(Seen);
  Decision D{&User, Seen, {.Misses = Usual.Misses}};
  if (!mayChange(User, Seen))
    return D;
  if (auto *Select = dyn_cast<SelectInst>(&User)) {
    D.Becomes = chooseForSelect(*Select, Usual.Holds,
                                Loops.getLoopFor(User.getParent()), D.Figures);
  } else {
    D.Figures.WastedWork = TableWork;
    if (D.Figures.favoursSelect() &&
        !User.getFunction()->getFnAttribute("no-jump-tables").getValueAsBool())
      D.Becomes = Form::Table;
  }
  return D;
}

/// These figures are for the branch as it now is, after unrolling and
/// threading.
static void annotate(BranchInst &Branch, Behaviour Usual, uint64_t Runs) {
  writeMisses(Branch, Usual.Misses);
  uint64_t Held = std::min<uint64_t>(std::llround(Usual.Holds * Runs), Runs);
  if (Branch.getFunction()->hasProfileData())
    setFittedBranchWeights(Branch, {Held, Runs - Held}, /*IsExpected=*/false);
}

static void remark(Function &F, StringRef Was, const DebugLoc &At,
                   const Decision &D) {
  // Below this a condition is of no interest unless it changes.
  constexpr double NotableMisses = 0.01;
  static constexpr StringLiteral Names[] = {"", "select", "branch", "table",
                                            "joined branch"};
  if (D.Becomes == Form::AsItIs &&
      (Behaviour(D.Seen).Misses < NotableMisses || D.Seen.Runs < LeastRuns))
    return;
  OptimizationRemarkEmitter(&F, nullptr).emit([&] {
    OptimizationRemarkAnalysis Remark("hotlane-select", "Condition", At,
                                      &F.front());
    Remark << ore::NV("Was", Was) << " in " << ore::NV("Function", &F)
           << " is mispredicted in "
           << ore::NV("Missed", uint64_t(D.Seen.Missed)) << " of "
           << ore::NV("Runs", uint64_t(D.Seen.Runs)) << " runs";
    if (D.Becomes != Form::AsItIs)
      Remark
          << formatv(
                 ", so a branch costs {0:f1} cycles and none {1:f1}: it is a ",
                 D.Figures.costs().Branch, D.Figures.costs().Select)
                 .str()
          << ore::NV("Is", Names[std::to_underlying(D.Becomes)]);
    return Remark;
  });
}

static void applyAndRemark(Decision D) {
  Function &F = *D.User->getFunction();
  StringRef Was = D.User->getOpcodeName();
  DebugLoc At = D.User->getDebugLoc();
  if (D.Becomes == Form::Table && !makeTable(cast<SwitchInst>(*D.User)))
    D.Becomes = Form::AsItIs;
  if (D.Becomes == Form::Branch)
    annotate(*makeBranch(selectsLike(cast<SelectInst>(*D.User))),
             Behaviour(D.Seen), D.Seen.Runs);
  if (D.Becomes == Form::Select)
    for (SelectInst *Each : selectsLike(cast<SelectInst>(*D.User)))
      keepAsSelect(*Each);
  remark(F, Was, At, D);
}

/// Goes from the inside out, so that each region pays for itself. Returns the
/// figures of the branches that are left.
static Behaviours
flattenRegions(Function &F, const DenseMap<BasicBlock *, Outcomes> &Measured) {
  LoopInfo Loops((DominatorTree(F)));
  Behaviours Known;
  for (const auto &[BB, Seen] : Measured)
    Known.try_emplace(BB, Seen);
  // A region holds only blocks that come before its head in this order.
  for (BasicBlock *BB : to_vector(post_order(&F))) {
    if (!Measured.contains(BB))
      continue;
    auto &Branch = cast<BranchInst>(*BB->getTerminator());
    DebugLoc At = Branch.getDebugLoc();
    Decision D{&Branch, Measured.at(BB), {}};
    annotate(Branch, Known.at(BB), D.Seen.Runs);
    if (std::optional<RegionChoice> Best =
            mayChange(Branch, D.Seen) ? chooseRegion(Branch, Known, Loops)
                                      : std::nullopt) {
      BranchInst *Left = Best->Shape.flatten(Loops);
      D.Figures = Best->Figures;
      D.Becomes = Left->isConditional() ? Form::Joined : Form::Select;
      Known[BB] = Best->Left;
      if (Left->isConditional())
        annotate(*Left, Best->Left, D.Seen.Runs);
    }
    remark(F, "branch", At, D);
  }
  return Known;
}

static bool isErratic(Function &F, const Behaviours &Known,
                      const DenseMap<BasicBlock *, Outcomes> &Measured) {
  // At about five instructions to a branch, this is a third of the run time.
  constexpr double LeastShare = 0.05;
  // Fewer come from a function too rare to matter, which should be split.
  constexpr double LeastMissed = 2000;
  double Runs = 0, Missed = 0;
  for (BasicBlock &BB : F)
    if (Measured.contains(&BB) && !BB.getSingleSuccessor()) {
      Runs += Measured.at(&BB).Runs;
      Missed += Measured.at(&BB).Runs * Known.at(&BB).Misses;
    }
  return Missed >= std::max(LeastShare * Runs, LeastMissed);
}

static void choose(Function &F, FunctionAnalysisManager &AM,
                   const SelectOptions &Options) {
  std::vector<Decision> Decisions;
  std::vector<std::pair<Instruction *, Outcomes>> Branches;
  for (auto [User, Key] : conditionsOf(F)) {
    std::optional<Outcomes> Seen = outcomesOf(Key, Options);
    if (Seen && isa<BranchInst>(User))
      Branches.emplace_back(User, *Seen);
    else if (Seen)
      Decisions.push_back(decide(*User, *Seen, AM.getResult<LoopAnalysis>(F)));
  }
  // Selects go first, as flattening moves them in among others.
  for (const Decision &D : Decisions)
    applyAndRemark(D);
  DenseMap<BasicBlock *, Outcomes> ByBlock;
  for (const auto &[Branch, Seen] : Branches)
    ByBlock[Branch->getParent()] = Seen;
  if (!ByBlock.empty() && isErratic(F, flattenRegions(F, ByBlock), ByBlock))
    F.addFnAttr(ErraticFunction);
}

PreservedAnalyses SelectPass::run(Module &M, ModuleAnalysisManager &AM) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  std::vector<NamedCondition> Ran;
  for (Function &F : M) {
    if (outOfScope(F))
      continue;
    if (Options.MeasureInto.empty())
      choose(F, FAM, Options);
    else if (F.hasProfileData() && F.getEntryCount()->getCount())
      copy_if(conditionsOf(F), std::back_inserter(Ran),
              [&](const NamedCondition &C) {
                return FAM.getResult<BlockFrequencyAnalysis>(F)
                    .getBlockProfileCount(C.User->getParent())
                    .value_or(0);
              });
  }
  if (!Ran.empty())
    measureConditions(M, Ran, Options.MeasureInto);
  return PreservedAnalyses::none();
}

PreservedAnalyses ConstantTimePass::run(Module &M, ModuleAnalysisManager &) {
  SetVector<Function *> Guarded(
      from_range, make_first_range(annotatedWith(M, KeepSelects)));
  if (All)
    Guarded.insert_range(make_pointer_range(M));
  // LLVM hands this mark on from a branch to the select that replaces it.
  for (Function *F : Guarded)
    for (NamedCondition Each : conditionsOf(*F))
      Each.User->setMetadata(LLVMContext::MD_unpredictable,
                             MDNode::get(M.getContext(), {}));
  // The optimizer also makes selects of arithmetic, and those have no mark.
  for (size_t Next = 0; Next < Guarded.size(); ++Next) {
    Function *F = Guarded[Next];
    if (F->isDeclaration())
      continue;
    F->addFnAttr(KeepSelects);
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && !F->hasFnAttribute(Attribute::NoInline))
        Guarded.insert(Call->getFunction());
  }
  return Guarded.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
