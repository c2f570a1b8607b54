// `hotlane-merge`: more rounds of tail merging. LLVM's branch folder gives up
// on a block with very many predecessors, and stock placement, which Hotlane
// replaces, runs it again. Without that an interpreter can double in size.

#ifndef HOTLANE_CODEGEN_MERGEPASS_H
#define HOTLANE_CODEGEN_MERGEPASS_H

#include "hotlane/CodeGen/LayoutPass.h"

namespace hotlane {

extern char MergeID;

llvm::MachineFunctionPass *createMergePass(const LayoutOptions &Options);

} // namespace hotlane

#endif
