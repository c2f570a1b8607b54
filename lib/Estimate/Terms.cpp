// Looks through `not`, `and` and `or`, and puts the side that moves on the
// left.

#include "hotlane/Estimate/Terms.h"
#include "hotlane/Estimate/Categories.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hotlane;

/// Sets the two relations of a flag apart from those of a number.
static constexpr uint8_t FlagBase = std::to_underlying(kind::Relation::Flag);

const Value *hotlane::bare(const Value *V) {
  for (unsigned Step = 0; Step < 4 && isa_and_present<CastInst, FreezeInst>(V);
       ++Step)
    V = cast<Instruction>(V)->getOperand(0);
  return V;
}

uint8_t hotlane::relationKind(CmpInst::Predicate Predicate) {
  if (CmpInst::isIntPredicate(Predicate))
    return 1 + Predicate - CmpInst::FIRST_ICMP_PREDICATE;
  // The low bits stand for equal, greater and less.
  return CmpInst::isFPPredicate(Predicate) ? 11 + (Predicate & 7) : 0;
}

bool hotlane::isEqualOrLess(uint8_t Relation) {
  return Relation == FlagBase + relationKind(CmpInst::ICMP_EQ) ||
         any_of(std::array{CmpInst::ICMP_EQ, CmpInst::ICMP_ULT,
                           CmpInst::ICMP_ULE, CmpInst::ICMP_SLT,
                           CmpInst::ICMP_SLE, CmpInst::FCMP_OEQ,
                           CmpInst::FCMP_OLT, CmpInst::FCMP_OLE},
                [&](auto Predicate) {
                  return relationKind(Predicate) == Relation;
                });
}

uint8_t Term::relation(unsigned Successor) const {
  if (!Right)
    return 0;
  uint8_t Kind = relationKind(
      Successor ? CmpInst::getInversePredicate(Predicate) : Predicate);
  return Left->getType()->isIntegerTy(1) && Kind <= 2 ? FlagBase + Kind : Kind;
}

static bool isMoving(const Value *V) {
  V = bare(V);
  if (isa<BinaryOperator, GetElementPtrInst>(V))
    V = bare(cast<Instruction>(V)->getOperand(0));
  return isa<PHINode>(V);
}

static Term termOf(const Value &V, bool Holds) {
  Term Result{CmpInst::ICMP_NE, &V, ConstantInt::getFalse(V.getContext())};
  if (const auto *Compare = dyn_cast<CmpInst>(&V))
    Result = {Compare->getPredicate(), Compare->getOperand(0),
              Compare->getOperand(1)};
  if (!Holds)
    Result.Predicate = CmpInst::getInversePredicate(Result.Predicate);
  if (isMoving(Result.Right) && !isMoving(Result.Left))
    Result = {CmpInst::getSwappedPredicate(Result.Predicate), Result.Right,
              Result.Left};
  return Result;
}

static void addTerms(const Value *V, bool Holds, unsigned Depth,
                     Condition &Out) {
  const Value *A, *B;
  if (Depth < 4) {
    if (match(V, m_Freeze(m_Value(A))))
      return addTerms(A, Holds, Depth + 1, Out);
    if (match(V, m_Not(m_Value(A))))
      return addTerms(A, !Holds, Depth + 1, Out);
    bool Both = match(V, m_LogicalAnd(m_Value(A), m_Value(B)));
    if (Both || match(V, m_LogicalOr(m_Value(A), m_Value(B)))) {
      if (Out.Holds == Condition::Single)
        Out.Holds = Both == Holds ? Condition::All : Condition::Any;
      addTerms(A, Holds, Depth + 1, Out);
      return addTerms(B, Holds, Depth + 1, Out);
    }
  }
  (Out.Terms++ ? Out.Second : Out.First) = termOf(*V, Holds);
}

Condition::Condition(const Instruction &End) {
  if (const auto *Switch = dyn_cast<SwitchInst>(&End))
    First.Left = Switch->getCondition();
  else if (isa<BranchInst>(End) && End.getNumSuccessors() == 2)
    addTerms(cast<BranchInst>(End).getCondition(), true, 0, *this);
}
