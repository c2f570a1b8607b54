// Where Hotlane acts. Everywhere else each step stands aside, so that the
// output is stock's.

#ifndef HOTLANE_SUPPORT_SCOPE_H
#define HOTLANE_SUPPORT_SCOPE_H

namespace llvm {
class Function;
} // namespace llvm

namespace hotlane {

/// Why every step leaves \p F alone, or null if Hotlane handles it.
const char *outOfScope(const llvm::Function &F);

/// Spares later calls of outOfScope a walk over the instructions. For a
/// function that nothing more will be inlined into.
void rememberScope(llvm::Function &F);

} // namespace hotlane

#endif
