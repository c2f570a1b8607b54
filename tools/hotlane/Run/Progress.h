// Tells the user how far long work has come, on standard error.

#ifndef HOTLANE_TOOLS_RUN_PROGRESS_H
#define HOTLANE_TOOLS_RUN_PROGRESS_H

#include "llvm/ADT/Twine.h"

namespace hotlane {

/// One line that is rewritten on a terminal, and otherwise a new line every few
/// seconds.
void showProgress(const llvm::Twine &Message);
void clearProgress();

} // namespace hotlane

#endif
