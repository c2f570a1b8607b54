// Evaluates boosted decision trees in integer arithmetic, so that every machine
// gives the same answer. utils/train writes the tables.

#ifndef HOTLANE_ESTIMATE_FOREST_H
#define HOTLANE_ESTIMATE_FOREST_H

#include "llvm/ADT/ArrayRef.h"
#include <array>
#include <cstdint>

namespace hotlane {

/// The kinds of evidence that Features.def sorts the features into.
enum class Evidence : uint8_t {
#define EVIDENCE(Name, Text) Name,
#include "hotlane/Estimate/Features.def"
  Count
};

/// A sum of leaves, in parts of Score::One of a bit of odds.
struct Score {
  static constexpr int One = 256;
  /// Odds are no finer than this, so that equal weights share their metadata.
  static constexpr int Grain = One / 16;

  int Total = 0;
  /// Each leaf goes to the evidence that moved its path the most.
  std::array<int, static_cast<size_t>(Evidence::Count)> Parts{};

  /// 2 to the power of minus \p Deficit, in parts of 2^30.
  static uint32_t odds(unsigned Deficit);
};

struct Forest {
  /// Every tree is complete, with the children of node N at 2N and 2N+1.
  static constexpr unsigned Depth = 6, Leaves = 1 << Depth;
  /// Trees are walked this many at a time, to hide the latency of the loads.
  static constexpr unsigned Batch = 8;

  struct Tree {
    /// A node goes right if its set has the bit of its feature's value.
    uint32_t Sets[Leaves];
    uint8_t Features[Leaves];
    /// A leaf's score times 16, plus its evidence.
    int16_t Values[Leaves];
  };

  /// \p Row holds one byte for each feature.
  void add(const void *Row, Score &Sum) const;

  llvm::ArrayRef<Tree> Trees;
};

} // namespace hotlane

#endif
