// Describes a machine function as a plain flow graph.

#ifndef HOTLANE_CODEGEN_EXTRACT_H
#define HOTLANE_CODEGEN_EXTRACT_H

#include "hotlane/Graph/FlowGraph.h"

namespace llvm {
class MachineBasicBlock;
class MachineBlockFrequencyInfo;
class MachineFunction;
class MachineLoopInfo;
class ProfileSummaryInfo;
} // namespace llvm

namespace hotlane {

class CodeSizer;

struct MachineGraph {
  /// Ids follow the function's present order.
  FlowGraph Graph;
  /// The machine block of each id.
  std::vector<llvm::MachineBasicBlock *> Blocks;
};

/// Everything but the frequencies, which wait until cold paths are lowered.
MachineGraph extractGraph(llvm::MachineFunction &MF,
                          const llvm::MachineLoopInfo &Loops, CodeSizer &Sizer);

void extractFrequencies(MachineGraph &Function,
                        const llvm::MachineBlockFrequencyInfo &MBFI,
                        const llvm::ProfileSummaryInfo *PSI);

} // namespace hotlane

#endif
