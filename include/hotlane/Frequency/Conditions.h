// Takes a branch's condition apart, and describes what it compares.

#ifndef HOTLANE_FREQUENCY_CONDITIONS_H
#define HOTLANE_FREQUENCY_CONDITIONS_H

#include "hotlane/Frequency/Features.h"
#include "llvm/IR/InstrTypes.h"

namespace hotlane {

/// One comparison, with the predicate that holds on the first successor. A flag
/// is compared with false, and a switch has only its Left.
struct Term {
  llvm::CmpInst::Predicate Predicate = llvm::CmpInst::BAD_ICMP_PREDICATE;
  const llvm::Value *Left = nullptr, *Right = nullptr;

  /// The relation that holds on the given successor, as a category.
  uint8_t relation(unsigned Successor) const;
};

struct Condition {
  enum Joint { Single, All, Any };

  /// \p End is any terminator. Only branches and switches give a First.
  explicit Condition(const llvm::Instruction &End);

  Term First, Second;
  unsigned Terms = 0;
  /// How many of the terms hold on the first successor.
  Joint Holds = Single;
};

/// \p V without its casts.
const llvm::Value *bare(const llvm::Value *V);

/// The kind of a relation, or 0 for no predicate.
uint8_t relationKind(llvm::CmpInst::Predicate Predicate);

/// True of just one of a relation and its inverse.
bool isEqualOrLess(uint8_t Relation);

/// How two values are related: the same, from the same field, and so on.
uint8_t kinship(const llvm::Value *A, const llvm::Value *B);

/// The part that a character plays in text.
uint8_t characterKind(uint64_t Code);

/// An integer of some width, a pointer, and so on.
uint8_t typeKind(const llvm::Type &T);

/// What computed \p V.
uint8_t operandKind(const llvm::Value *V, const FunctionFacts &Facts);

/// Part / Whole from 1 to 17, or 0 for no whole.
uint8_t share(uint64_t Part, uint64_t Whole);

/// Fills in all that the condition alone tells, in an otherwise blank \p Out.
void describeCondition(const llvm::Instruction &End, const Condition &Test,
                       const FunctionFacts &Facts, BranchFeatures &Out);

} // namespace hotlane

#endif
