// Writes frequencies into the IR, for the steps that come later.

#ifndef HOTLANE_FREQUENCY_PUBLISH_H
#define HOTLANE_FREQUENCY_PUBLISH_H

#include "hotlane/Frequency/Frequencies.h"

namespace hotlane {

enum class Form {
  /// Hotlane's own metadata, which no other pass reads.
  Records,
  /// Branch weights too, which code generation keeps up to date and spreads
  /// over switch trees and split conditions. For a module that will be
  /// optimized no further.
  RecordsAndWeights
};

void publish(llvm::Function &F, const FunctionFrequencies &Known, Form As);

} // namespace hotlane

#endif
