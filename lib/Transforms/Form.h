// Whether a choice between two values is cheaper as a branch or as a select. A
// branch pays when it is mispredicted. A select does the work of both arms, and
// makes all that follows wait for the condition.

#ifndef HOTLANE_TRANSFORMS_FORM_H
#define HOTLANE_TRANSFORMS_FORM_H

namespace hotlane {

/// In cycles, for one run.
struct FormCosts {
  double Branch, Select;
};

struct Choice {
  /// The mispredictions in one run that only a branch has.
  double Misses = 0;
  /// The instructions that only a select would run.
  double WastedWork = 0;
  /// Cycles until the condition is known, which a misprediction also loses.
  double ConditionDelay = 0;
  /// Cycles by which a select lengthens the chain round the loop.
  double ChainGrowth = 0;
  /// Cycles for which other work waits, on no such chain.
  double Stalls = 0;

  FormCosts costs() const {
    // LLVM's models give 14 to 18 cycles, and leave out refilling the caches of
    // decoded instructions.
    constexpr double Penalty = 18;
    constexpr double InstructionsPerCycle = 3;
    return {Misses * (Penalty + ConditionDelay),
            WastedWork / InstructionsPerCycle + ChainGrowth + Stalls};
  }

  /// The model is rough, so a change has to win by this factor.
  static constexpr double Margin = 1.5;

  bool favoursSelect() const {
    return costs().Branch > Margin * costs().Select;
  }

  /// Staying a select is no change, so it needs no margin.
  bool keepsSelect() const { return costs().Branch > costs().Select; }

  /// Constant-time code is at stake, so the measurement has to be clear.
  bool favoursBranch() const {
    constexpr double MostMisses = 0.03, LeastGrowth = 3;
    return Misses <= MostMisses && ChainGrowth >= LeastGrowth &&
           costs().Select > Margin * costs().Branch;
  }
};

} // namespace hotlane

#endif
