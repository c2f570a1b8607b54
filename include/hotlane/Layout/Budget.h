// What a byte costs in one function, and so how much is copied and padded.

#ifndef HOTLANE_LAYOUT_BUDGET_H
#define HOTLANE_LAYOUT_BUDGET_H

#include "hotlane/Layout/Copying.h"

namespace hotlane {

struct Budget {
  /// For CostModel::PerByte.
  double PerByte = 0;
  CopyLimits Copies;
};

/// What a profile says of the whole program.
struct ProgramCounts {
  uint64_t Counters = 0, Total = 0;
  /// The counters that make up nearly all of Total.
  uint64_t HotCounters = 0;
  /// The counters are then probes, which nearly every block has.
  bool Sampled = false;
};

Budget budgetForSize(bool Smallest);
Budget budgetByProfile(const FlowGraph &Graph, uint64_t Entries,
                       const ProgramCounts &Program);
/// \p Chance is that of the function's being hot, if the estimate gave one.
Budget budgetByEstimate(const FlowGraph &Graph, std::optional<double> Chance);

} // namespace hotlane

#endif
