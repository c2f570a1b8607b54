// Clearance: how long ago a register's last write finished, on the worst path.
//
//   PH -> A -> B -> C -> D
//         ^         |
//         +---------+
//
// A write in B reaches B again, though no back edge enters B. So the first
// sweep goes twice round each loop and once through the rest:
//
//   PH A B C A' B' C' D
//
// That is not enough where loops overlap: add an edge D -> B, and a write in D
// needs three rounds to reach A. A worklist then runs to the fixed point.

#ifndef HOTLANE_FALSEDEPS_CLEARANCE_H
#define HOTLANE_FALSEDEPS_CLEARANCE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <tuple>
#include <vector>

namespace hotlane {

/// Each block's successors. Blocks are numbered in reverse postorder, so block
/// 0 is the entry and reaches all the others.
using SuccessorLists = std::vector<llvm::SmallVector<unsigned, 2>>;

/// The first sweep. Each block appears once or twice.
std::vector<unsigned> traverseLoops(const SuccessorLists &Successors);

struct Clearance {
  /// Distances from here up are all alike. No latency model knows when a load
  /// or an argument arrives, so this much is allowed for the unforeseen.
  static constexpr int Ample = 64;

  /// Instructions since the write finished: negative while it is in flight.
  int Distance = Ample;
  /// The caller's name for the write; 0 when the distance is ample.
  unsigned Write = 0;

  bool isAmple() const { return Distance >= Ample; }

  Clearance after(int Instructions) const {
    Clearance Later{Distance + Instructions, Write};
    return isAmple() || Later.isAmple() ? Clearance() : Later;
  }

  bool operator<(const Clearance &Other) const {
    return std::tie(Distance, Write) < std::tie(Other.Distance, Other.Write);
  }
};

/// What one block does to one register's clearance.
struct BlockEffect {
  int Length = 0;
  /// The clearance at the block's end, if the block writes the register.
  std::optional<Clearance> Written;
};

/// The clearance at the start of each block. \p Sweep, from traverseLoops,
/// decides only how much work is left for the worklist.
std::vector<Clearance> solveClearance(const SuccessorLists &Successors,
                                      llvm::ArrayRef<unsigned> Sweep,
                                      llvm::ArrayRef<BlockEffect> Effects);

} // namespace hotlane

#endif
