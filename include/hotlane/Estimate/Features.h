// Describes a branch or a switch to the model, in training as in the plugin.
// A model scores one arm at a time, from a row of three parts:
//
//   | the branch | this arm | its rival |
//
// An arm is a distinct successor. The rival is the other arm, or where there
// are more than two, the switch's default.

#ifndef HOTLANE_ESTIMATE_FEATURES_H
#define HOTLANE_ESTIMATE_FEATURES_H

#include "hotlane/Estimate/Categories.h"
#include "llvm/ADT/SmallVector.h"
#include <algorithm>
#include <cstdint>
#include <optional>

namespace llvm {
class BasicBlock;
class Instruction;
} // namespace llvm

namespace hotlane {

class FunctionFacts;

/// A small number, which takes any count or enumerator and stops at Limit.
struct Feature {
  static constexpr uint64_t Limit = 31;

  template <typename T> void operator=(T Number) {
    Value = std::min(static_cast<uint64_t>(Number), Limit);
  }

  uint8_t Value = 0;
};

/// Part / Whole from 1 to 17, or 0 for no whole.
inline uint8_t share(uint64_t Part, uint64_t Whole) {
  return Whole ? 1 + (16 * std::min(Part, Whole) + Whole / 2) / Whole : 0;
}

struct SiteFeatures {
#define SITE(Name, Kind, Reason) Feature Name;
#include "hotlane/Estimate/Features.def"
};

struct ArmFeatures {
#define ARM(Name, Kind, Reason) Feature Name;
#include "hotlane/Estimate/Features.def"
};

struct FeatureRow {
  SiteFeatures Site;
  ArmFeatures Arm, Rival;
};

struct FunctionFeatures {
#define FUNCTION(Name, Kind, Reason) Feature Name;
#include "hotlane/Estimate/Features.def"
};

static_assert(sizeof(FeatureRow) <= 256 && sizeof(FunctionFeatures) <= 256,
              "a tree names a feature in one byte");

/// A two-way branch is judged three times, each time from the arm that one rule
/// picks. A model that always looks from the same side, such as "equal", learns
/// sooner, and the three err in different places.
enum class Viewpoint {
  /// The arm that stays in the loop, or else that of "equal" or "less".
  Relation,
  /// The arm that comes first in the source.
  Order,
  /// The arm that stays in the loop, or else that with more code of its own.
  Size
};

constexpr Viewpoint Viewpoints[] = {Viewpoint::Relation, Viewpoint::Order,
                                    Viewpoint::Size};

struct KnownTrips {
  /// How often the test runs per entry to its loop.
  uint64_t Count;
  /// The arm that stays in the loop.
  unsigned Stays;
};

struct BranchFeatures {
  SiteFeatures Site;
  llvm::SmallVector<ArmFeatures, 2> Arms;
  /// For each successor of the terminator, its place in Arms.
  llvm::SmallVector<unsigned, 2> ArmOfSuccessor;
  /// Set if constants settle the count and the loop has no other way out.
  std::optional<KnownTrips> Trips;

  bool IsSwitch = false;

  /// Of a two-way branch.
  unsigned armFrom(Viewpoint View) const;
  FeatureRow row(unsigned Arm) const {
    return {Site, Arms[Arm],
            Arm || Arms.size() == 2 ? Arms[!Arm] : ArmFeatures()};
  }
};

/// Nothing unless \p End is a reachable branch or switch with a choice to make.
std::optional<BranchFeatures> describeBranch(const llvm::Instruction &End,
                                             const FunctionFacts &Facts);

} // namespace hotlane

#endif
