// Propagates each expected value as if it were a constant: through arithmetic,
// local variables and returns, to the branches that it would decide.

#include "hotlane/Hints/Hints.h"
#include "hotlane/Support/Scope.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;

namespace {

/// That Subject is Usually, with the odds of Likely to Unlikely.
struct Hint {
  Instruction *Subject;
  Constant *Usually;
  uint32_t Likely, Unlikely;
};

class Spreader {
public:
  void start(IntrinsicInst &Expect);
  void start(CallBase &ColdCall);
  bool run();

private:
  void follow(const Hint &From, Instruction &Subject, Constant *Usually);
  void visit(const Hint &Known, Instruction &User);
  void visitStore(const Hint &Known, StoreInst &Store);
  void visitReturn(const Hint &Known, ReturnInst &Return);
  void weigh(const Hint &Known, Instruction &End, unsigned Usual);
  void crossDiamond(const Hint &Known, BasicBlock &Usual, BasicBlock &Rare);

  SmallVector<Hint> Work;
  SmallPtrSet<const Instruction *, 16> Seen;
  DenseMap<const Function *, const char *> Refusals;
  bool Changed = false;
};

} // namespace

static bool isExpect(const Value &V) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call && (Call->getIntrinsicID() == Intrinsic::expect ||
                  Call->getIntrinsicID() == Intrinsic::expect_with_probability);
}

/// Whether LLVM's own lowering gives weights to a branch on \p Condition.
static bool stockKeeps(const Value &Condition) {
  const auto *Compare = dyn_cast<ICmpInst>(&Condition);
  return isExpect(Compare && Compare->isEquality() ? *Compare->getOperand(0)
                                                   : Condition);
}

void Spreader::start(IntrinsicInst &Expect) {
  // The odds that LLVM's own lowering gives.
  Hint Known{&Expect, nullptr, 2000, 1};
  if (Expect.arg_size() == 3) {
    constexpr uint32_t Whole = 1 << 20;
    double Chance =
        cast<ConstantFP>(Expect.getArgOperand(2))->getValue().convertToDouble();
    Known.Likely = 1 + static_cast<uint32_t>(Chance * Whole);
    Known.Unlikely = Whole + 2 - Known.Likely;
  }
  follow(Known, Expect, dyn_cast<Constant>(Expect.getArgOperand(1)));
}

/// The variable that \p V is read from, and its value when \p V is \p Truth.
static std::pair<AllocaInst *, bool> variableBehind(Value *V, bool Truth) {
  using namespace PatternMatch;
  for (Value *Inner = nullptr;; V = Inner)
    if (match(V, m_Not(m_Value(Inner))) ||
        match(V, m_SpecificICmp(CmpInst::ICMP_EQ, m_Value(Inner), m_Zero())))
      Truth = !Truth;
    else if (!match(V, m_Trunc(m_Value(Inner))) &&
             !match(V, m_ZExt(m_Value(Inner))) &&
             !match(V,
                    m_SpecificICmp(CmpInst::ICMP_NE, m_Value(Inner), m_Zero())))
      return {isa<LoadInst>(V)
                  ? dyn_cast<AllocaInst>(getLoadStorePointerOperand(V))
                  : nullptr,
              Truth};
}

/// Inlining would leave no trace that the call's arm is cold.
void Spreader::start(CallBase &ColdCall) {
  BasicBlock *Arm = ColdCall.getParent(), *Head = Arm->getSinglePredecessor();
  auto *Branch = Head ? dyn_cast<BranchInst>(Head->getTerminator()) : nullptr;
  auto *Condition = Branch && Branch->isConditional()
                        ? dyn_cast<Instruction>(Branch->getCondition())
                        : nullptr;
  if (!Condition)
    return;
  bool Holds = Branch->getSuccessor(0) != Arm;
  // The odds that the estimate gives a cold call.
  Hint Known{Condition, nullptr, 256, 1};
  follow(Known, *Condition, ConstantInt::getBool(Arm->getContext(), Holds));
  // A flag that is set once has that value wherever else it is read.
  auto [Flag, Truth] = variableBehind(Condition, Holds);
  if (!Flag || count_if(Flag->users(), [](User *U) {
                 return !isa<LoadInst, LifetimeIntrinsic>(U);
               }) != 1)
    return;
  for (User *U : Flag->users())
    if (auto *Load = dyn_cast<LoadInst>(U);
        Load && Load->getType()->isIntegerTy())
      follow(Known, *Load, ConstantInt::get(Load->getType(), Truth));
}

void Spreader::follow(const Hint &From, Instruction &Subject,
                      Constant *Usually) {
  if (isa_and_present<ConstantInt, ConstantPointerNull>(Usually) &&
      Usually->getType() == Subject.getType() && Seen.insert(&Subject).second)
    Work.push_back({&Subject, Usually, From.Likely, From.Unlikely});
}

/// A variable has the expected value if nothing else is ever put in it.
void Spreader::visitStore(const Hint &Known, StoreInst &Store) {
  auto *Variable = dyn_cast<AllocaInst>(Store.getPointerOperand());
  if (!Variable || !all_of(Variable->users(), [&](const User *U) {
        const auto *Other = dyn_cast<StoreInst>(U);
        return U == &Store || isa<LoadInst, LifetimeIntrinsic>(U) ||
               (Other && Other->getValueOperand() == Known.Usually);
      }))
    return;
  for (User *U : Variable->users())
    if (auto *Load = dyn_cast<LoadInst>(U))
      follow(Known, *Load, Known.Usually);
}

void Spreader::visitReturn(const Hint &Known, ReturnInst &Return) {
  Function &F = *Return.getFunction();
  for (const BasicBlock &BB : F)
    if (const auto *Other = dyn_cast<ReturnInst>(BB.getTerminator()))
      if (Other != &Return && Other->getReturnValue() != Known.Usually)
        return;
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallBase>(U);
        Call && Call->getCalledFunction() == &F)
      follow(Known, *Call, Known.Usually);
}

void Spreader::weigh(const Hint &Known, Instruction &End, unsigned Usual) {
  auto [Refusal, IsNew] = Refusals.try_emplace(End.getFunction());
  if (IsNew)
    Refusal->second = hotlane::outOfScope(*End.getFunction());
  if (Refusal->second || hasBranchWeightMD(End) || stockKeeps(*Known.Subject))
    return;
  SmallVector<uint32_t> Weights(End.getNumSuccessors(), Known.Unlikely);
  Weights[Usual] = Known.Likely;
  // The missing mark tells these from the weights that stock would have.
  setBranchWeights(End, Weights, /*IsExpected=*/false);
  Changed = true;
}

/// The store that ends an arm, as one does before a return or a scope's exit.
static StoreInst *lastStore(BasicBlock &Arm) {
  return dyn_cast_or_null<StoreInst>(Arm.getTerminator()->getPrevNode());
}

/// Where two arms only choose a constant, the usual arm's is expected.
void Spreader::crossDiamond(const Hint &Known, BasicBlock &Usual,
                            BasicBlock &Rare) {
  BasicBlock *Join = Usual.getSingleSuccessor();
  if (!Join || Join != Rare.getSingleSuccessor() ||
      !Join->hasNPredecessors(2) || !Usual.getSinglePredecessor() ||
      !Rare.getSinglePredecessor())
    return;
  for (PHINode &Phi : Join->phis())
    follow(Known, Phi,
           dyn_cast<Constant>(Phi.getIncomingValueForBlock(&Usual)));

  StoreInst *Store = lastStore(Usual);
  if (!Store || !isa<AllocaInst>(Store->getPointerOperand()))
    return;
  // Destructors come between the store and the load, and they may throw.
  constexpr unsigned MaxBlocks = 16;
  for (unsigned Step = 0; Join && Step < MaxBlocks; ++Step) {
    for (Instruction &I : *Join)
      if (is_contained(I.operands(), Store->getPointerOperand())) {
        if (isa<LoadInst>(I))
          follow(Known, I, dyn_cast<Constant>(Store->getValueOperand()));
        return;
      }
    auto *Invoke = dyn_cast<InvokeInst>(Join->getTerminator());
    Join = Invoke && Invoke->getNormalDest()->getSinglePredecessor()
               ? Invoke->getNormalDest()
               : nullptr;
  }
}

void Spreader::visit(const Hint &Known, Instruction &User) {
  auto Resolve = [&](Value *V) {
    return V == Known.Subject ? Known.Usually : dyn_cast<Constant>(V);
  };
  unsigned Side = Known.Usually->isNullValue();
  if (auto *Branch = dyn_cast<BranchInst>(&User)) {
    if (hasBranchWeightMD(User))
      return;
    weigh(Known, User, Side);
    crossDiamond(Known, *Branch->getSuccessor(Side),
                 *Branch->getSuccessor(!Side));
  } else if (auto *Switch = dyn_cast<SwitchInst>(&User)) {
    auto Case = Switch->findCaseValue(cast<ConstantInt>(Known.Usually));
    weigh(Known, User, Case->getSuccessorIndex());
  } else if (auto *Select = dyn_cast<SelectInst>(&User)) {
    if (Select->getCondition() != Known.Subject)
      return;
    follow(Known, User, Resolve(Select->getOperand(1 + Side)));
  } else if (auto *Store = dyn_cast<StoreInst>(&User)) {
    visitStore(Known, *Store);
  } else if (auto *Return = dyn_cast<ReturnInst>(&User)) {
    visitReturn(Known, *Return);
  } else if (isa<PHINode>(User)) {
    if (all_of(User.operands(),
               [&](Value *V) { return Resolve(V) == Known.Usually; }))
      follow(Known, User, Known.Usually);
  } else if (isa<CastInst, ICmpInst, BinaryOperator>(User)) {
    SmallVector<Constant *, 2> Operands(map_range(User.operands(), Resolve));
    if (!is_contained(Operands, nullptr))
      follow(Known, User,
             ConstantFoldInstOperands(&User, Operands, User.getDataLayout()));
  }
}

bool Spreader::run() {
  while (!Work.empty()) {
    Hint Known = Work.pop_back_val();
    for (User *U : Known.Subject->users())
      visit(Known, *cast<Instruction>(U));
  }
  return Changed;
}

bool hotlane::spreadHints(Module &M) {
  Spreader Hints;
  for (Function &F : M)
    if (F.isIntrinsic())
      for (User *U : F.users()) {
        if (!isExpect(*U))
          break;
        Hints.start(*cast<IntrinsicInst>(U));
      }
  for (Function &F : M)
    if (F.hasFnAttribute(Attribute::Cold) && !F.isDeclaration() &&
        !F.hasFnAttribute(Attribute::NoInline))
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallBase>(U);
            Call && Call->getCalledFunction() == &F)
          Hints.start(*Call);
  return Hints.run();
}
