// Branches whose usual side follows from what they are for. The corpus has too
// few of them for the model to learn it.

#ifndef HOTLANE_ESTIMATE_RULES_H
#define HOTLANE_ESTIMATE_RULES_H

#include <optional>

namespace llvm {
class Instruction;
} // namespace llvm

namespace hotlane {

struct Rule {
  unsigned UsualSuccessor;
  /// Against one.
  static constexpr unsigned Odds = 30;
};

/// An atomic operation succeeds at once, a lock is free, and the operands of a
/// wide division fit the narrow one that code generation tries first. Checked
/// arithmetic does not overflow, a variable has been set up before, and a
/// search rejects a candidate by its first element.
std::optional<Rule> ruleFor(const llvm::Instruction &End);

} // namespace hotlane

#endif
