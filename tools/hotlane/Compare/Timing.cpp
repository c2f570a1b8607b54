#include "Compare/Timing.h"
#include "Run/Progress.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include <cmath>
#include <numeric>
#include <random>
#include <sched.h>

using namespace llvm;
using namespace hotlane;

/// Takes the last CPU that we may use: the first one serves more interrupts.
static Error pinToOneCpu() {
  cpu_set_t Allowed;
  if (sched_getaffinity(0, sizeof(Allowed), &Allowed) == 0) {
    for (int Cpu = 0; CPU_COUNT(&Allowed) > 1; ++Cpu)
      CPU_CLR(Cpu, &Allowed);
    if (sched_setaffinity(0, sizeof(Allowed), &Allowed) == 0)
      return Error::success();
  }
  return createStringError("cannot stay on one CPU (" + sys::StrError() +
                           "): use --pin=false");
}

static double percentile(std::vector<double> Values, double Percent) {
  sort(Values);
  double Rank = Percent / 100 * (Values.size() - 1);
  size_t Below = Rank, Above = std::min(Below + 1, Values.size() - 1);
  return Values[Below] + (Values[Above] - Values[Below]) * (Rank - Below);
}

static double halfWidth(const std::vector<double> &Estimates) {
  return (percentile(Estimates, 97.5) - percentile(Estimates, 2.5)) / 2;
}

/// Mann and Whitney's test: by how many standard deviations \p Own is the
/// slower in more pairs of runs than chance would have it.
static double slowerByRank(ArrayRef<double> Own, ArrayRef<double> Baseline) {
  double Lead = 0, Runs = Own.size();
  for (double A : Own)
    for (double B : Baseline)
      Lead += ((A > B) - (A < B)) / 2.0;
  return Lead / std::sqrt(Runs * Runs * (2 * Runs + 1) / 12);
}

/// Resampling is too sure of a low percentile of few runs, so a difference also
/// has to show in the ranks.
static Verdict judge(const Timing &Own, ArrayRef<double> Baseline) {
  // One chance in a hundred. Five runs that all beat five others just reach it.
  constexpr double Clear = 2.576;
  // Copies of one file can differ by this much, by where their pages lie.
  constexpr double LeastChange = 0.01;
  double Change = Own.Ratio - 1, Ranks = slowerByRank(Own.Samples, Baseline);
  if (std::abs(Change) > std::max(Own.RatioNoise, LeastChange) &&
      std::abs(Ranks) > Clear && Ranks * Change > 0)
    return Change < 0 ? Verdict::Faster : Verdict::Slower;
  return std::abs(Change) + Own.RatioNoise < SameWithin ? Verdict::Same
                                                        : Verdict::CannotTell;
}

/// Finds the noise by resampling whole rounds, which keeps each run beside the
/// baseline's run of the same moment.
static void summarize(Timing &Own, const std::vector<double> &Baseline) {
  constexpr unsigned Resamplings = 1000;
  std::mt19937 Random;
  std::vector<double> Times, Ratios;
  std::vector<double> OwnDraw(Baseline.size()), BaselineDraw(Baseline.size());
  for (unsigned I = 0; I < Resamplings; ++I) {
    for (size_t Slot = 0; Slot < Baseline.size(); ++Slot) {
      size_t Round = Random() % Baseline.size();
      OwnDraw[Slot] = Own.Samples[Round];
      BaselineDraw[Slot] = Baseline[Round];
    }
    Times.push_back(percentile(OwnDraw, TimePercentile));
    Ratios.push_back(Times.back() / percentile(BaselineDraw, TimePercentile));
  }
  Own.Seconds = percentile(Own.Samples, TimePercentile);
  Own.Noise = halfWidth(Times) / Own.Seconds;
  Own.Ratio = Own.Seconds / percentile(Baseline, TimePercentile);
  Own.RatioNoise = halfWidth(Ratios);
  Own.Is = judge(Own, Baseline);
}

Expected<std::vector<Timing>> hotlane::timePrograms(const Runner &Run,
                                                    const Words &Programs,
                                                    unsigned Rounds, bool Pin) {
  if (Pin)
    if (Error Failure = pinToOneCpu())
      return Failure;

  std::vector<Timing> Timings(Programs.size());
  std::vector<size_t> Order(Programs.size());
  std::iota(Order.begin(), Order.end(), 0);
  std::mt19937 Random(std::random_device{}());
  for (unsigned Round = 1; Round <= Rounds; ++Round) {
    showProgress("Timing: round " + Twine(Round) + " of " + Twine(Rounds));
    std::shuffle(Order.begin(), Order.end(), Random);
    for (size_t I : Order) {
      Expected<Outcome> Result = Run.run(Programs[I], Runner::Output::Discard);
      if (!Result)
        return Result.takeError();
      Timings[I].Samples.push_back(Result->Seconds);
    }
  }
  for (Timing &Own : Timings)
    summarize(Own, Timings.front().Samples);
  return Timings;
}
