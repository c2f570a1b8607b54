// Sorts names by the everyday programming words in them: `xrealloc` and
// `Buffer::growBy` both grow something, in whatever program.

#ifndef HOTLANE_FREQUENCY_WORDS_H
#define HOTLANE_FREQUENCY_WORDS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace hotlane {

/// Where a name has words of several kinds, the earliest kind counts.
enum class Word : uint8_t {
  None,
  Fail,
  Report,
  Grow,
  Print,
  Free,
  Allocate,
  Compare,
  Empty,
  Ask,
  Check,
  Start,
  Find,
  Copy,
  Lock,
  Sort,
  Remove,
  Add,
  Write,
  Read,
  Parse,
  Set,
  Option,
  Limit,
  Size,
  Get,
  Run,
  Convert,
  Operator,
  Other
};

/// \p Symbol may be mangled, by C++ or by Rust. Only its last part counts.
Word wordOfSymbol(llvm::StringRef Symbol);

/// Whether the text reads like a complaint.
bool isComplaint(llvm::StringRef Text);

} // namespace hotlane

#endif
