// The machine's side of splitting. Layout marks each block with its section,
// and `hotlane-parts` makes the sections late, where stock's splitter would:
// the passes between assume that a block can fall into the next.

#ifndef HOTLANE_CODEGEN_PARTS_H
#define HOTLANE_CODEGEN_PARTS_H

#include "hotlane/CodeGen/Extract.h"
#include "hotlane/Layout/Plan.h"

namespace llvm {
class MachineFunctionPass;
} // namespace llvm

namespace hotlane {

/// Fills in Block::Belongs from the profile. \p Anywhere is for testing, and
/// lets every block go as far as the target allows.
void proposeParts(MachineGraph &Function, const llvm::ProfileSummaryInfo &PSI,
                  bool Anywhere);

void markPart(llvm::MachineBasicBlock &MBB, Part Belongs);

extern char SplitID;
llvm::MachineFunctionPass *createSplitPass();

} // namespace hotlane

#endif
