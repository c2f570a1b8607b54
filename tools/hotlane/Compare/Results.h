// What a comparison found, and its two printed forms.

#ifndef HOTLANE_TOOLS_COMPARE_RESULTS_H
#define HOTLANE_TOOLS_COMPARE_RESULTS_H

#include "Compare/Timing.h"
#include "Run/Counts.h"

namespace hotlane {

/// The first program is the baseline. Counted and Timed are each either empty
/// or as long as Programs.
struct ComparisonResults {
  Words Programs;
  std::vector<Counts> Counted;
  std::vector<Timing> Timed;
  bool OutputChecked = false;
  bool Pinned = false;
  bool SimulatedCache = false;
  /// How many functions to list: those whose taken branches differ most.
  unsigned ListedFunctions = 0;

  void printTable(llvm::raw_ostream &OS) const;
  void printJson(llvm::raw_ostream &OS) const;
};

} // namespace hotlane

#endif
