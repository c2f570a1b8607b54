// The log through which the plugin tells `hotlane tune` and `hotlane match`
// what a build compiled. Each line starts with one of these words.

#ifndef HOTLANE_SUPPORT_WITNESS_H
#define HOTLANE_SUPPORT_WITNESS_H

#include "llvm/ADT/StringRef.h"

namespace hotlane {

namespace witness {

/// The environment variable that names the log.
constexpr llvm::StringLiteral Variable = "HOTLANE_WITNESS";

constexpr llvm::StringLiteral Module = "module", Optimized = "optimized",
                              FromClang = "clang";
/// A checksum and a name follow.
constexpr llvm::StringLiteral Function = "function";

} // namespace witness

} // namespace hotlane

#endif
