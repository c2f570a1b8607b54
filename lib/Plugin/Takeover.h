// Switches a stock pass off for just the functions that Hotlane's replacement
// will handle. Stock stays in the pipeline as the fallback.
//
//   hotlane-track     tells the gate which function is next
//   block-placement   asks the gate, which settles both passes' answers
//   hotlane-layout    asks the gate through skipFunction, and gets its answer
//
// Settling both at once keeps opt-bisect from leaving a function with neither.

#ifndef HOTLANE_PLUGIN_TAKEOVER_H
#define HOTLANE_PLUGIN_TAKEOVER_H

#include "llvm/ADT/StringRef.h"
#include <functional>
#include <vector>

namespace llvm {
class Function;
class FunctionPass;
class ImmutablePass;
} // namespace llvm

namespace hotlane {

struct Replacement {
  /// The pass arguments of the stock pass and of ours, which runs after it.
  llvm::StringRef Stock, Ours;
  /// Why ours will not handle a function, or null. Ours must ask the same
  /// question, and call skipFunction only where there is no refusal.
  std::function<const char *(const llvm::Function &)> Refusal;
};

extern char TakeoverID;
llvm::ImmutablePass *createTakeoverPass(std::vector<Replacement> Replacements);

extern char TrackID;
llvm::FunctionPass *createTrackPass();

} // namespace hotlane

#endif
