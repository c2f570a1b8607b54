// Keeps debuggers and profilers right about code that exists more than once.

#ifndef HOTLANE_CODEGEN_COPYDEBUGINFO_H
#define HOTLANE_CODEGEN_COPYDEBUGINFO_H

#include "hotlane/Graph/FlowGraph.h"

namespace llvm {
class MachineBasicBlock;
} // namespace llvm

namespace hotlane {

/// Call it before the copies in \p Graph are made. A variable's record names
/// the one instruction that made its value; afterwards it accepts any copy of
/// that.
void shareDebugValues(const FlowGraph &Graph,
                      llvm::ArrayRef<llvm::MachineBasicBlock *> Blocks);

/// Gives the copies scopes and discriminators of their own. \p Blocks holds the
/// machine block of each id in \p Graph.
void describeCopies(const FlowGraph &Graph,
                    llvm::ArrayRef<llvm::MachineBasicBlock *> Blocks);

} // namespace hotlane

#endif
