#include "hotlane/Estimate/Rules.h"
#include "hotlane/Estimate/Terms.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hotlane;

/// Field 0 of a compare-and-swap is what it found, and field 1 its success.
static const AtomicCmpXchgInst *swapBehind(const Value *V, unsigned Field) {
  const auto *Part = dyn_cast<ExtractValueInst>(bare(V));
  return Part && Part->getIndices()[0] == Field
             ? dyn_cast<AtomicCmpXchgInst>(Part->getAggregateOperand())
             : nullptr;
}

/// Whether \p V is the old value of a flag that has just been set.
static bool testsAndSets(const Value *V) {
  const Value *Masked = nullptr;
  if (match(V, m_And(m_Value(Masked), m_ConstantInt())))
    V = Masked;
  const auto *Set = dyn_cast<AtomicRMWInst>(bare(V));
  return Set &&
         is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Or},
                      Set->getOperation()) &&
         match(Set->getValOperand(), m_Power2());
}

static bool guardsDivision(const Instruction &End, const Term &Test) {
  return match(Test.Left, m_And(m_Value(), m_NegatedPower2())) &&
         match(Test.Right, m_Zero()) &&
         all_of(successors(&End), [](const BasicBlock *Arm) {
           return any_of(*Arm,
                         [](const Instruction &I) { return I.isIntDivRem(); });
         });
}

/// The successor of \p End for which its one test finds two equal values, if
/// \p Equal, or else the other.
static const BasicBlock *sideOf(const Instruction &End, const Term &Test,
                                bool Equal) {
  return End.getSuccessor(Equal != (Test.Predicate == CmpInst::ICMP_EQ));
}

static bool comparesElements(const Condition &Test) {
  return Test.Terms == 1 && ICmpInst::isEquality(Test.First.Predicate) &&
         isa<LoadInst>(bare(Test.First.Left)) &&
         isa<LoadInst>(bare(Test.First.Right));
}

/// Whether \p End compares the first elements of two sequences, ahead of a loop
/// for the rest, and goes on to another candidate if they differ.
static bool opensComparison(const Instruction &End, const Term &Test) {
  if (!comparesElements(Condition(End)))
    return false;
  const BasicBlock *Rest = sideOf(End, Test, true),
                   *Next = sideOf(End, Test, false);
  auto ComparesLater = [&](const BasicBlock *Latch) {
    const Instruction &Other = *Latch->getTerminator();
    Condition Later(Other);
    return &Other != &End && comparesElements(Later) &&
           sideOf(Other, Later.First, true) == Rest &&
           sideOf(Other, Later.First, false) == Next;
  };
  return Rest->hasNPredecessors(2) && isa<PHINode>(Rest->front()) &&
         any_of(predecessors(Rest), ComparesLater) &&
         isPotentiallyReachable(Next, End.getParent());
}

static const Value *variableAt(const Value *Address) {
  match(Address, m_Intrinsic<Intrinsic::threadlocal_address>(m_Value(Address)));
  return Address;
}

/// Whether no store to \p Address can bring back the value \p First, and one of
/// them is in \p Arm. It gives up on an address that is used in other ways.
static bool onlyLeaves(const Value &Address, const Constant &First,
                       const BasicBlock &Arm, bool &IsSetInArm) {
  constexpr unsigned MostUses = 64;
  return !Address.hasNUsesOrMore(MostUses) &&
         all_of(Address.users(), [&](const User *U) {
           if (variableAt(U) == &Address)
             return onlyLeaves(*U, First, Arm, IsSetInArm);
           const auto *Store = dyn_cast<StoreInst>(U);
           if (!Store)
             return isa<LoadInst>(U);
           const Value *Stored = Store->getValueOperand();
           IsSetInArm |= Store->getParent() == &Arm;
           return Stored != &First &&
                  (isa<Constant>(Stored) ||
                   (isa<CallBase>(Stored) && Stored->getType()->isPointerTy()));
         });
}

/// Whether \p End finds a variable as it starts out, and sets it for good.
static bool guardsFirstUse(const Instruction &End, const Term &Test) {
  const auto *Load = dyn_cast<LoadInst>(bare(Test.Left));
  const auto *Flag =
      Load ? dyn_cast<GlobalVariable>(variableAt(Load->getPointerOperand()))
           : nullptr;
  bool IsSetInArm = false;
  return Flag && Flag->hasLocalLinkage() &&
         Flag->getValueType() == Load->getType() &&
         Flag->getInitializer()->isNullValue() && match(Test.Right, m_Zero()) &&
         onlyLeaves(*Flag, *Flag->getInitializer(), *sideOf(End, Test, true),
                    IsSetInArm) &&
         IsSetInArm;
}

/// Whether the two sides of \p Test are usually equal, if a rule says.
static std::optional<bool> usuallyEqual(const Instruction &End,
                                        const Term &Test) {
  if (swapBehind(Test.Left, 1) && isa<ConstantInt>(Test.Right))
    return !match(Test.Right, m_Zero());
  const auto *Swap = swapBehind(Test.Left, 0);
  if ((Swap && Swap->getCompareOperand() == Test.Right) ||
      (testsAndSets(Test.Left) && match(Test.Right, m_Zero())) ||
      guardsDivision(End, Test))
    return true;
  if (opensComparison(End, Test) || guardsFirstUse(End, Test))
    return false;
  return std::nullopt;
}

/// The successor that an overflow leads to, with any other fault that the same
/// condition checks.
static std::optional<unsigned> sideOfOverflow(const Condition &Test) {
  for (const Term &Each : {Test.First, Test.Second}) {
    const WithOverflowInst *Checked = nullptr;
    if (!Each.Right ||
        !match(Each.Left, m_ExtractValue<1>(m_WithOverflowInst(Checked))))
      continue;
    bool OnFirst = Each.Predicate == CmpInst::ICMP_NE;
    if (Test.Holds != (OnFirst ? Condition::All : Condition::Any))
      return !OnFirst;
  }
  return std::nullopt;
}

std::optional<Rule> hotlane::ruleFor(const Instruction &End) {
  Condition Test(End);
  if (std::optional<unsigned> Side = sideOfOverflow(Test))
    return Rule{1 - *Side};
  if (Test.Terms != 1 || !ICmpInst::isEquality(Test.First.Predicate))
    return std::nullopt;
  return usuallyEqual(End, Test.First).transform([&](bool Equal) {
    return Rule{Equal != (Test.First.Predicate == CmpInst::ICMP_EQ)};
  });
}
