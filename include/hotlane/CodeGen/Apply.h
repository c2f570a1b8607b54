// Carries out a plan. This is the only part of layout that changes machine IR.

#ifndef HOTLANE_CODEGEN_APPLY_H
#define HOTLANE_CODEGEN_APPLY_H

#include "hotlane/CodeGen/Extract.h"
#include "hotlane/Layout/Plan.h"

namespace hotlane {

/// Stock placement's alignment flags, which its replacement has to honour.
struct AlignmentFlags {
  /// -align-all-blocks and -align-all-nofallthru-blocks: log2, or 0 for off.
  unsigned AllBlocks = 0, NoFallThrough = 0;
  /// -max-bytes-for-alignment.
  std::optional<unsigned> MaxBytes;
};

/// Makes the successors of \p MBB the arms of \p B.
void applyArms(llvm::MachineBasicBlock &MBB, const Block &B,
               llvm::ArrayRef<llvm::MachineBasicBlock *> Blocks);

/// \p Blocks holds the machine block of each id that the plan started from.
void applyPlan(const Plan &P, std::vector<llvm::MachineBasicBlock *> Blocks,
               const AlignmentFlags &Flags);

} // namespace hotlane

#endif
