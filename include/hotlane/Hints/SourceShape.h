// How each two-way branch looked in the source. The optimizer makes
//
//   if (!p) continue;        and        if (p) {
//   use(p);                               use(p);
//                                       }
//
// the same code, but people write the first when they think `!p` rare. So a
// step ahead of the optimizer notes the shape in `hotlane.shape` metadata,
// which inlining copies and the estimator reads. No instruction changes.

#ifndef HOTLANE_HINTS_SOURCESHAPE_H
#define HOTLANE_HINTS_SOURCESHAPE_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace llvm {
class BranchInst;
class Function;
class Value;
} // namespace llvm

namespace hotlane {

#define CATEGORY(Name, ...) enum class Name : uint8_t { __VA_ARGS__ };
#include "hotlane/Hints/Shapes.def"

ConstantKind constantKind(const llvm::Value &V);

/// 0, 1, 2, 3, then two steps to each doubling.
uint8_t logScale(uint64_t Count);

/// Counts are on the scale of logScale().
struct ArmShape {
  /// 0 for the nearer arm ahead, 1 for the farther, 2 for a jump back.
  uint8_t Place;
  uint8_t Entrances;
  /// Instructions up to the other arm, or in the `else`.
  uint8_t Span;
  /// How that span ends.
  ArmEnd SpanEnd;
  /// The rest describes the arm's code up to its first test or join.
  ArmEnd Ending;
  ConstantKind Returned;
  uint8_t Calls, Stores, LocalStores;
  uint8_t ExitEntrances, ExitDistance;
};

struct BranchShape {
  /// The kind of test and its sense, which show whether the arms were swapped.
  TestFamily Family;
  uint8_t Sense, Predicate;
  TestSubject Left;
  ConstantKind Right;
  uint8_t IfDepth, LoopSize, TestsBefore, FunctionSize;
  ArmShape Arms[2];
};

struct SourceShape {
  BranchShape Branch;
  /// The function that the branch was written in.
  llvm::StringRef Function;
  /// The callee or global variable that the condition tests.
  llvm::StringRef Subject;
  /// What each arm calls.
  llvm::StringRef Callees[2];
  /// Whether the arms have been swapped since, where the condition shows it.
  std::optional<bool> Swapped;
};

/// Notes the shape of each branch of \p F, which is fresh from the front end.
void recordSourceShapes(llvm::Function &F);

/// \p Kind is the context's number for SourceShapeKind.
std::optional<SourceShape> readSourceShape(const llvm::BranchInst &Branch,
                                           unsigned Kind);

constexpr llvm::StringLiteral SourceShapeKind = "hotlane.shape";

} // namespace hotlane

#endif
