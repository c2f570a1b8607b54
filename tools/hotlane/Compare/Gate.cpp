#include "Compare/Gate.h"
#include "Command.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hotlane;

/// 1 is any other error, and 2 a missing command.
static constexpr int OverThreshold = 3, Undecided = 4;

static double figureOf(const Counts &Sum, Measure By) {
  return By == Measure::Taken          ? Sum.Total.taken()
         : By == Measure::Instructions ? Sum.Total.Instructions
         : By == Measure::CacheMisses  ? Sum.Total.CacheMisses
                                       : Sum.TextBytes;
}

Error hotlane::checkGate(const ComparisonResults &Results, Measure By,
                         double Percent) {
  double Limit = 1 + Percent / 100;
  StringRef Unsure;
  for (auto [I, Program] : drop_begin(enumerate(Results.Programs))) {
    double Ratio = By == Measure::Time
                       ? Results.Timed[I].Ratio
                       : figureOf(Results.Counted[I], By) /
                             std::max(figureOf(Results.Counted[0], By), 1.0);
    if (Ratio > Limit &&
        (By != Measure::Time || Results.Timed[I].Is == Verdict::Slower))
      return make_error<StatusError>(
          OverThreshold,
          formatv("{0} is {1:P1} above {2}, and the threshold is {3}%", Program,
                  Ratio - 1, Results.Programs[0], Percent));
    if (By == Measure::Time && Results.Timed[I].Is == Verdict::CannotTell &&
        Ratio + Results.Timed[I].RatioNoise > Limit)
      Unsure = Program;
  }
  if (!Unsure.empty())
    return make_error<StatusError>(Undecided, "the noise hides whether " +
                                                  Unsure.str() +
                                                  " is within the threshold");
  return Error::success();
}
