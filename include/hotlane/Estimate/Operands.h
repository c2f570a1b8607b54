// Sorts values into kinds: where they come from, and how two are related.

#ifndef HOTLANE_ESTIMATE_OPERANDS_H
#define HOTLANE_ESTIMATE_OPERANDS_H

#include "hotlane/Estimate/Categories.h"
#include <optional>

namespace llvm {
class LoopInfo;
class Type;
class Value;
} // namespace llvm

namespace hotlane {

/// A loop variable that moves by a constant step.
struct Counter {
  const llvm::Value *Start;
  int64_t Step;
  /// What has been added to the variable in the value at hand.
  int64_t Ahead;
};

std::optional<Counter> counterOf(const llvm::Value *V,
                                 const llvm::LoopInfo &LI);

/// Splits \p V into a base and a constant that is added to it.
std::pair<const llvm::Value *, int64_t> splitOffset(const llvm::Value *V);

/// One step towards where \p V came from, or null.
const llvm::Value *innerValue(const llvm::Value *V);

kind::Operand operandKind(const llvm::Value *V, const llvm::LoopInfo &LI);
kind::Kin kinship(const llvm::Value *A, const llvm::Value *B);

/// These give a kind::TypeKind and a kind::CharacterKind.
uint8_t typeKind(const llvm::Type &T);
uint8_t characterKind(uint64_t Code);

} // namespace hotlane

#endif
