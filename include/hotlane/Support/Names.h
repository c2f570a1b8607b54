// Demangling that cannot explode. Substitutions let a short symbol stand for an
// exponentially long name.

#ifndef HOTLANE_SUPPORT_NAMES_H
#define HOTLANE_SUPPORT_NAMES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace hotlane {

/// The demangled name, or \p Symbol itself if that would be unreasonably long.
std::string boundedDemangle(llvm::StringRef Symbol);

} // namespace hotlane

#endif
