// How far the probabilities on a machine block's arms can be trusted.

#ifndef HOTLANE_CODEGEN_ORIGINS_H
#define HOTLANE_CODEGEN_ORIGINS_H

#include "hotlane/Frequency/Metadata.h"
#include "llvm/ADT/BitVector.h"

namespace llvm {
class MachineBasicBlock;
class MachineBlockFrequencyInfo;
class MachineFunction;
class ProfileSummaryInfo;
} // namespace llvm

namespace hotlane {

/// That of the IR block it came from; an estimate for a block made later.
Origin originOf(const llvm::MachineBasicBlock &MBB);

/// The blocks that are cold by profile or hint, by block number. An estimate
/// alone never puts a block here. \p PSI may be null.
llvm::BitVector knownColdBlocks(const llvm::MachineFunction &MF,
                                const llvm::MachineBlockFrequencyInfo &MBFI,
                                const llvm::ProfileSummaryInfo *PSI);

/// If not, knownColdBlocks finds none, and frequencies need not be solved.
bool mayHaveColdBlocks(const llvm::MachineFunction &MF);

} // namespace hotlane

#endif
