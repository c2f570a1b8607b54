// The one cost model that every stage of layout minimizes. Its unit is one
// taken branch per entry to the function.

#ifndef HOTLANE_LAYOUT_COST_H
#define HOTLANE_LAYOUT_COST_H

#include "hotlane/Graph/FlowGraph.h"

namespace hotlane {

/// The branches that end a block, given the block that follows it.
struct Ending {
  const Arm *Conditional = nullptr;
  const Arm *Jump = nullptr;
};

inline Ending endingOf(const Block &B, BlockId Next) {
  if (B.Direct.empty())
    return {};
  const Arm *First = &B.Direct.front(), *Second = &B.Direct.back();
  if (First == Second)
    return {nullptr, First->To == Next ? nullptr : First};
  if (First->To == Next)
    return {Second, nullptr};
  if (Second->To == Next)
    return {First, nullptr};
  // Whichever arm gets the jump runs two instructions.
  return First->Probability >= Second->Probability ? Ending{First, Second}
                                                   : Ending{Second, First};
}

/// Bytes of a direct branch on the target. The defaults are x86's.
struct BranchSizes {
  unsigned Short = 2, LongJump = 5, LongConditional = 6;
  unsigned ShortReach = 127;
};

/// What an order is expected to do, per entry to the function.
struct Forecast {
  double Taken = 0;
  /// Unconditional jumps, which are also among the taken branches.
  double Jumps = 0;
  /// Taken branches, each weighted by its distance from 0 to 1.
  double Distance = 0;
  /// Cache lines that are touched.
  double Lines = 0;
  unsigned Bytes = 0;
};

constexpr unsigned LineBytes = 64;

struct CostModel {
  /// The cost of an order that breaks a constraint.
  static constexpr double Forbidden = 1e30;
  /// From this many bytes on, a branch's distance counts in full.
  static constexpr unsigned FarBytes = 2048;

  /// Fitted with `utils/bench/run model`.
  double PerJump = 0.15;
  double PerDistance = 1;
  double PerLine = 0.5;
  /// For code between two taken branches that runs on into one more line.
  double PerLineCrossed = 1;
  double PerNopByte = 0.05;
  /// The dearer a byte is, the less is copied and padded.
  double PerByte = 0.01;
  BranchSizes Sizes;
  /// Whether a latch may fall through into its loop's header.
  bool MayRotate = true;

  bool allows(const Block &B, BlockId Next) const {
    const Arm *Falls = B.armTo(Next);
    return B.Glued ? Falls != nullptr : MayRotate || !Falls || !Falls->Back;
  }

  /// The cost of the branches that end \p B, for one run of it.
  double endingRate(const Block &B, BlockId Next) const {
    Ending End = endingOf(B, Next);
    return (End.Conditional ? End.Conditional->Probability : 0) +
           (End.Jump ? End.Jump->Probability * (1 + PerJump) : 0);
  }

  /// The least that those branches can weigh.
  unsigned endingBytes(const Block &B, BlockId Next) const {
    Ending End = endingOf(B, Next);
    return Sizes.Short * ((End.Conditional != nullptr) + (End.Jump != nullptr));
  }

  /// The part of the cost that depends only on which block follows \p B.
  double endingCost(const Block &B, BlockId Next) const {
    if (!allows(B, Next))
      return Forbidden;
    return B.Frequency * endingRate(B, Next) + PerByte * endingBytes(B, Next);
  }

  /// The address of each position of \p Order, then that of its end.
  llvm::SmallVector<unsigned, 16> addresses(const FlowGraph &Graph,
                                            const BlockOrder &Order) const;

  Forecast forecast(const FlowGraph &Graph, const BlockOrder &Order) const;
  double cost(const FlowGraph &Graph, const BlockOrder &Order) const;

  /// A bound that the cost, less every block's endingCost, never goes below.
  double fixedCost(const FlowGraph &Graph, const BlockOrder &Order) const;
};

/// For each loop, whether its branches so often go their rarer way that saving
/// a taken branch there is worth nothing. A CPU predicts from a history of
/// taken branches, and such a loop mispredicts more when that history thins
/// out.
std::vector<bool> erraticLoops(const FlowGraph &Graph);

/// The taken branches that no order and no copy can remove: each branch's rarer
/// side, and the Fixed arms.
double takenFloor(const FlowGraph &Graph);

} // namespace hotlane

#endif
