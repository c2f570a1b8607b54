// Turns a comparison into a pass or a failure, for CI.

#ifndef HOTLANE_TOOLS_COMPARE_GATE_H
#define HOTLANE_TOOLS_COMPARE_GATE_H

#include "Compare/Results.h"

namespace hotlane {

enum class Measure { Time, Taken, Instructions, CacheMisses, Text };

/// Fails with an exit status of its own if a program is more than \p Percent
/// above the baseline, or if the noise hides whether it is.
llvm::Error checkGate(const ComparisonResults &Results, Measure By,
                      double Percent);

} // namespace hotlane

#endif
