// `hotlane-prepare`: the IR step at the very start of code generation. Every
// host runs it, so llc needs no separate opt run.

#ifndef HOTLANE_CODEGEN_PREPAREPASS_H
#define HOTLANE_CODEGEN_PREPAREPASS_H

#include "hotlane/Frequency/Frequencies.h"
#include <string>

namespace llvm {
class ModulePass;
} // namespace llvm

namespace hotlane {

struct PrepareOptions {
  FrequencyOptions Frequency;
  /// Off when neither the estimate nor layout wants the figures.
  bool Publish = true;
  /// The text of the layout list file.
  std::string LayoutList;
};

extern char PrepareID;
llvm::ModulePass *createPreparePass(const PrepareOptions &Options);

} // namespace hotlane

#endif
