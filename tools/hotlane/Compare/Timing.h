// Times programs against each other on a noisy machine. Each round runs every
// program once, in a fresh random order, so that drift hits all alike:
//
//   round 1: B A C    round 2: A C B    round 3: C B A ...
//
// Noise only ever adds time, so a program's time is a low percentile.

#ifndef HOTLANE_TOOLS_COMPARE_TIMING_H
#define HOTLANE_TOOLS_COMPARE_TIMING_H

#include "Run/Runner.h"

namespace hotlane {

constexpr unsigned TimePercentile = 20;
/// With fewer rounds, resampling says nothing about the noise.
constexpr unsigned MinRounds = 5;

enum class Verdict { Faster, Slower, Same, CannotTell };

/// Times are the same if they surely differ by less than this share.
constexpr double SameWithin = 0.03;

struct Timing {
  /// Wall time, one for each round.
  std::vector<double> Samples;
  double Seconds = 0;
  /// Half the width of a 95% interval, as a fraction of Seconds.
  double Noise = 0;
  /// Seconds over the first program's, and half the width of its 95% interval.
  double Ratio = 1, RatioNoise = 0;
  Verdict Is = Verdict::Same;
};

/// With \p Pin, this process and so all its children stay on one CPU.
llvm::Expected<std::vector<Timing>> timePrograms(const Runner &Run,
                                                 const Words &Programs,
                                                 unsigned Rounds, bool Pin);

} // namespace hotlane

#endif
