// The branches that a run showed to be laid out the wrong way round.

#ifndef HOTLANE_TOOLS_REPORT_GUESSES_H
#define HOTLANE_TOOLS_REPORT_GUESSES_H

#include "Report/Build.h"

namespace hotlane {

struct WrongGuess {
  Place At;
  /// The taken branches that the right guess would save, over every copy.
  int64_t Excess = 0;
  /// The instance with the most of those.
  size_t Function = 0;
  BlockId Block = 0;
  /// The shares of the side that was the usual one in the run.
  double Guessed = 0, Measured = 0;
  /// Where that side and the other one lead, or 0.
  unsigned UsualLine = 0, RareLine = 0;
  /// Whether the usual side is the one for a true condition, if the source
  /// shows that.
  std::optional<bool> Holds;

  /// What to write.
  std::string hint() const;
};

/// By falling excess.
std::vector<WrongGuess> findWrongGuesses(const Build &Whole, Sources &Source,
                                         size_t Limit);

} // namespace hotlane

#endif
