// Keeps the hints that LLVM drops. It turns llvm.expect into weights only on a
// branch right beside it, so these lose theirs:
//
//   bool full() { return __builtin_expect(n > max, 0); }    if (full()) ...
//   { Guard g; if (bad) [[unlikely]] goto out; }
//
// In the second, the hinted branch only picks the number that the scope's exit
// switches on, and the optimizer keeps the switch.

#ifndef HOTLANE_HINTS_HINTS_H
#define HOTLANE_HINTS_HINTS_H

namespace llvm {
class Module;
} // namespace llvm

namespace hotlane {

/// Gives weights to each branch that a hinted value decides, in a module that
/// is fresh from the front end. Returns whether there was any.
bool spreadHints(llvm::Module &M);

} // namespace hotlane

#endif
