#include "Compare/Timing.h"
#include "Run/Progress.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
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
