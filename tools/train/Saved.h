// What HotlaneCollect.so leaves for hotlane-extract: each module twice.
//
//   NAME.source   fresh from the front end
//   NAME.bc       optimized
//
// A number on each branch links the two, so that a change to the features needs
// no new build of the corpus.

#ifndef HOTLANE_TOOLS_TRAIN_SAVED_H
#define HOTLANE_TOOLS_TRAIN_SAVED_H

#include "llvm/ADT/StringRef.h"

namespace hotlane {

constexpr llvm::StringLiteral SourceExtension = "source";
constexpr llvm::StringLiteral BranchNumberKind = "hotlane.number";

} // namespace hotlane

#endif
