// Reads `__attribute__((annotate("...")))` on functions.

#ifndef HOTLANE_SUPPORT_ANNOTATIONS_H
#define HOTLANE_SUPPORT_ANNOTATIONS_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace hotlane {

/// Each function that is annotated KEY or KEY=VALUE, with the value.
std::vector<std::pair<llvm::Function *, llvm::StringRef>>
annotatedWith(llvm::Module &M, llvm::StringRef Key);

} // namespace hotlane

#endif
