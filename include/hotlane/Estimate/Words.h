// Sorts names by the everyday programming words in them: `xrealloc` and
// `Buffer::growBy` both grow something, in whatever program.

#ifndef HOTLANE_ESTIMATE_WORDS_H
#define HOTLANE_ESTIMATE_WORDS_H

#include "hotlane/Estimate/Categories.h"
#include "llvm/ADT/StringRef.h"

namespace hotlane {

/// \p Symbol may be mangled, by C++ or by Rust. Only its last part counts.
Word wordOfSymbol(llvm::StringRef Symbol);

/// Whether the text reads like a complaint.
bool isComplaint(llvm::StringRef Text);

} // namespace hotlane

#endif
