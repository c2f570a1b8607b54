// How much of the code below a branch is worth running always.

#ifndef HOTLANE_TRANSFORMS_REGIONCHOICE_H
#define HOTLANE_TRANSFORMS_REGIONCHOICE_H

#include "Form.h"
#include "Region.h"
#include "hotlane/Support/Outcomes.h"

namespace hotlane {

/// The shares of a condition's runs in which it holds, and is mispredicted.
struct Behaviour {
  Behaviour() = default;
  explicit Behaviour(const Outcomes &Seen)
      : Holds(std::min(double(Seen.Held) / Seen.Runs, 1.0)),
        Misses(double(Seen.Missed) / Seen.Runs) {}

  double Holds = 0.5, Misses = 0;
};

/// By the block that the branch ends.
using Behaviours = llvm::DenseMap<const llvm::BasicBlock *, Behaviour>;

struct RegionChoice {
  Region Shape;
  Choice Figures;
  /// Of the branch that is left, if the region has two exits.
  Behaviour Left;
};

/// The region at \p Branch that saves most, if one clearly does.
std::optional<RegionChoice> chooseRegion(llvm::BranchInst &Branch,
                                         const Behaviours &Known,
                                         const llvm::LoopInfo &Loops);

} // namespace hotlane

#endif
