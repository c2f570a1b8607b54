// The origin and the temperature of machine blocks.

#ifndef HOTLANE_CODEGEN_MACHINETEMPERATURE_H
#define HOTLANE_CODEGEN_MACHINETEMPERATURE_H

#include "hotlane/Frequency/Temperature.h"
#include <vector>

namespace llvm {
class MachineBasicBlock;
class MachineBlockFrequencyInfo;
class MachineFunction;
} // namespace llvm

namespace hotlane {

/// That of the IR block it came from; an estimate for a block made later.
Origin originOf(const llvm::MachineBasicBlock &MBB);

/// By block number. \p PSI may be null.
std::vector<Temperature>
blockTemperatures(const llvm::MachineFunction &MF,
                  const llvm::MachineBlockFrequencyInfo &MBFI,
                  const llvm::ProfileSummaryInfo *PSI);

/// If not, every temperature is unknown, and frequencies need not be solved.
bool mayHaveColdBlocks(const llvm::MachineFunction &MF);

} // namespace hotlane

#endif
