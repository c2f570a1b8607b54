// What can be read off the records: traces, reasons, doubts and totals.

#ifndef HOTLANE_TOOLS_REPORT_EXPLAIN_H
#define HOTLANE_TOOLS_REPORT_EXPLAIN_H

#include "Report/Build.h"

namespace hotlane {

/// The final order, cut wherever a block does not fall into the next.
std::vector<llvm::ArrayRef<BlockId>> tracesOf(const Plan &P);

struct Placement {
  /// One of the words that docs/report.md lists.
  llvm::StringRef Why;
  /// The source of the arm that brings the block the most flow.
  BlockId HottestWayIn = NoBlock;
};

/// What holds each block of the plan in its place. Layout searches for a whole
/// order, so this is read from the result and is no log of the search.
std::vector<Placement> explainPlacements(const Plan &P);

/// A hot source branch whose direction is close to a guess.
struct Doubt {
  Place At;
  /// Expected runs of its rarer side, over every place that it was inlined in.
  double Stake = 0;
  /// The instance with the most at stake.
  size_t Function = 0;
  BlockId Block = 0;
  double Likelier = 0;
  /// Where the likelier side and the other one lead, or 0.
  unsigned LikelierLine = 0, RarerLine = 0;
};

/// Whether the user could put a hint in the file.
bool isUsers(llvm::StringRef File);

/// By falling stake.
std::vector<Doubt> findDoubts(const Build &Whole, size_t Limit);

struct Totals {
  size_t LaidOut = 0, Profiled = 0, LeftToStock = 0, Copies = 0, Aligned = 0;
  size_t AlignedEntries = 0, Split = 0;
  double Measured = 0;
  size_t DependenciesFixed = 0, DependenciesLeft = 0;
  /// Weighted as FunctionReport::weight says.
  double TakenBefore = 0, TakenAfter = 0, TakenFloor = 0;
};

Totals totalsOf(const Build &Whole);

} // namespace hotlane

#endif
