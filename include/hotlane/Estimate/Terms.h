// Takes a branch's condition apart into the comparisons that it joins.

#ifndef HOTLANE_ESTIMATE_TERMS_H
#define HOTLANE_ESTIMATE_TERMS_H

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

} // namespace hotlane

#endif
