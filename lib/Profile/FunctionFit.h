// The likeliest runs of one function's blocks, given readings that are all
// noisy.

#ifndef HOTLANE_PROFILE_FUNCTIONFIT_H
#define HOTLANE_PROFILE_FUNCTIONFIT_H

#include "hotlane/Profile/FlowSolver.h"
#include "hotlane/Profile/TimeToCounts.h"
#include <optional>

namespace hotlane {

/// That a block's runs times Rate should be about Seen.
struct Reading {
  unsigned Block;
  double Seen, Rate;
  /// The samples at which chance matters no more than the error in Rate.
  double Trust;
};

class FunctionFit {
public:
  explicit FunctionFit(const TimedFunction &F);

  /// By block. Starts from the last result, or from the compiler's odds.
  std::vector<double> fit(llvm::ArrayRef<Reading> Readings);

  /// By block, for one entry, by the compiler's odds.
  std::vector<double> priorRuns();

private:
  /// The arcs out of one node, which are neighbours in Arcs.
  struct Fork {
    unsigned First, Count;
  };

  void addFork(unsigned From, llvm::ArrayRef<TimedArm> Arms);
  std::vector<double> probabilities(llvm::ArrayRef<double> At) const;
  double misfit(llvm::ArrayRef<Reading> Readings, llvm::ArrayRef<double> At,
                std::vector<double> &Slopes);

  unsigned Blocks;
  std::vector<FlowArc> Arcs;
  std::vector<Fork> Forks;
  std::vector<double> Prior;
  std::optional<FlowSolver> Solver;
  /// The logarithm of the entries, then of each other arc's odds over Prior.
  std::vector<double> Point;
};

} // namespace hotlane

#endif
