// Every choice is made on the function as it came, and then all are applied.

#include "hotlane/Transforms/SelectPass.h"
#include "Chains.h"
#include "Conditions.h"
#include "Growth.h"
#include "Rewrites.h"
#include "hotlane/Frequency/Metadata.h"
#include "hotlane/Support/Annotations.h"
#include "hotlane/Support/Outcomes.h"
#include "hotlane/Support/Scope.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hotlane;

/// Cycles. LLVM's models give 14 to 18, and leave out refilling the caches of
/// decoded instructions.
static constexpr double Penalty = 18;
/// Fewer runs measure how fast the predictor learns.
static constexpr uint64_t LeastRuns = 1000;

namespace {

enum class Form { AsItIs, Select, Branch, Table };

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

static Form chooseForBranch(BranchInst &Branch, double Holds, const Loop *L,
                            Choice &Figures) {
  std::optional<Diamond> Shape = Diamond::at(Branch);
  if (!Shape)
    return Form::AsItIs;
  SmallVector<Instruction *> Results;
  SmallVector<Value *> Usual;
  for (PHINode *Phi : Shape->choices()) {
    Usual.push_back(Phi->getIncomingValueForBlock(Shape->From[Holds < 0.5]));
    Results.push_back(Phi);
  }
  measureChains(L, *Branch.getCondition(), Results, Usual, Figures);
  Figures.WastedWork = (1 - Holds) * Shape->sizeOf(0) +
                       Holds * Shape->sizeOf(1) + 2 * Results.size();
  return Figures.favoursSelect() ? Form::Select : Form::AsItIs;
}

static Form chooseForSelect(SelectInst &Select, double Holds, const Loop *L,
                            Choice &Figures) {
  SmallVector<Instruction *> Results;
  SmallVector<Value *> Usual;
  for (SelectInst *Each : selectsLike(Select)) {
    Usual.push_back(Holds < 0.5 ? Each->getFalseValue() : Each->getTrueValue());
    Results.push_back(Each);
  }
  measureChains(L, *Select.getCondition(), Results, Usual, Figures);
  Figures.WastedWork = Results.size();
  if (Figures.favoursSelect())
    return Form::Select;
  bool Forbidden = Select.getFunction()->hasFnAttribute(KeepSelects) ||
                   Select.getType()->isIntegerTy(1) ||
                   any_of(Results, [](Instruction *I) {
                     return I->hasMetadata(LLVMContext::MD_unpredictable);
                   });
  return !Forbidden && Figures.favoursBranch() ? Form::Branch : Form::AsItIs;
}

static Decision decide(Instruction &User, const Outcomes &Seen,
                       const LoopInfo &Loops) {
  // A table's clamp and load.
  constexpr double TableWork = 6;
  double Runs = Seen.Runs, Holds = Seen.Held / Runs;
  Decision D{&User, Seen, {.Misses = Seen.Missed / Runs, .Penalty = Penalty}};
  const Loop *L = Loops.getLoopFor(User.getParent());
  if (Seen.Runs < LeastRuns || User.getFunction()->hasOptSize())
    return D;
  if (auto *Branch = dyn_cast<BranchInst>(&User)) {
    D.Becomes = chooseForBranch(*Branch, Holds, L, D.Figures);
  } else if (auto *Select = dyn_cast<SelectInst>(&User)) {
    D.Becomes = chooseForSelect(*Select, Holds, L, D.Figures);
  } else {
    D.Figures.WastedWork = TableWork;
    if (D.Figures.favoursSelect() &&
        !User.getFunction()->getFnAttribute("no-jump-tables").getValueAsBool())
      D.Becomes = Form::Table;
  }
  return D;
}

/// These counts are for the branch as it now is, after unrolling and threading.
static void annotate(BranchInst &Branch, const Decision &D) {
  writeMisses(Branch, D.Figures.Misses);
  uint64_t Held = std::min<uint64_t>(D.Seen.Held, D.Seen.Runs);
  if (Branch.getFunction()->hasProfileData())
    setFittedBranchWeights(Branch, {Held, D.Seen.Runs - Held},
                           /*IsExpected=*/false);
}

/// Returns what became of it.
static Form apply(const Decision &D) {
  if (auto *Switch = dyn_cast<SwitchInst>(D.User))
    return D.Becomes == Form::Table && makeTable(*Switch) ? Form::Table
                                                          : Form::AsItIs;
  if (auto *Branch = dyn_cast<BranchInst>(D.User)) {
    annotate(*Branch, D);
    // An earlier change may have altered its arms.
    std::optional<Diamond> Shape =
        D.Becomes == Form::Select ? Diamond::at(*Branch) : std::nullopt;
    if (Shape)
      Shape->flatten();
    return Shape ? Form::Select : Form::AsItIs;
  }
  auto Group = selectsLike(cast<SelectInst>(*D.User));
  if (D.Becomes == Form::Branch)
    annotate(*makeBranch(Group), D);
  if (D.Becomes == Form::Select)
    for (SelectInst *Each : Group)
      keepAsSelect(*Each);
  return D.Becomes;
}

static void applyAndRemark(const Decision &D,
                           OptimizationRemarkEmitter &Remarks) {
  // Below this a condition is of no interest unless it changes.
  constexpr double NotableMisses = 0.01;
  static constexpr StringLiteral Names[] = {"", "select", "branch", "table"};
  StringRef Was = isa<BranchInst>(D.User) ? "branch" : D.User->getOpcodeName();
  DebugLoc At = D.User->getDebugLoc();
  BasicBlock &Entry = D.User->getFunction()->front();
  Form Became = apply(D);
  if (Became == Form::AsItIs &&
      (D.Figures.Misses < NotableMisses || D.Seen.Runs < LeastRuns))
    return;
  Remarks.emit([&] {
    OptimizationRemarkAnalysis Remark("hotlane-select", "Condition", At,
                                      &Entry);
    Remark << ore::NV("Was", Was) << " in "
           << ore::NV("Function", Entry.getParent()) << " is mispredicted in "
           << ore::NV("Missed", uint64_t(D.Seen.Missed)) << " of "
           << ore::NV("Runs", uint64_t(D.Seen.Runs)) << " runs";
    if (Became != Form::AsItIs)
      Remark
          << formatv(
                 ", so a branch costs {0:f1} cycles and none {1:f1}: it is a ",
                 D.Figures.costs().Branch, D.Figures.costs().Select)
                 .str()
          << ore::NV("Is", Names[std::to_underlying(Became)]);
    return Remark;
  });
}

static void choose(Function &F, FunctionAnalysisManager &AM,
                   const SelectOptions &Options) {
  std::vector<Decision> Decisions;
  for (auto [User, Key] : conditionsOf(F))
    if (std::optional<Outcomes> Seen = outcomesOf(Key, Options))
      Decisions.push_back(decide(*User, *Seen, AM.getResult<LoopAnalysis>(F)));
  // Selects go first, as flattening moves them in among others.
  std::ranges::stable_partition(
      Decisions, [](const Decision &D) { return isa<SelectInst>(D.User); });
  OptimizationRemarkEmitter Remarks(&F, nullptr);
  for (const Decision &D : Decisions)
    applyAndRemark(D, Remarks);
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
