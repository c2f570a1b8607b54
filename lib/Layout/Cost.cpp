// Evaluates a whole order.

#include "hotlane/Layout/Cost.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace hotlane;

namespace {

/// Distances between the blocks of an order.
struct Ruler {
  Ruler(const FlowGraph &Graph, const BlockOrder &Order,
        const SmallVectorImpl<unsigned> &Address)
      : Address(Address), Start(Graph.size()) {
    for (auto [At, Id] : enumerate(Order))
      Start[Id] = Address[At];
  }

  /// From the end of the block at \p Position to the target of \p A.
  unsigned span(size_t Position, const Arm &A) const {
    return AbsoluteDifference(Address[Position + 1], Start[A.To]);
  }

  const SmallVectorImpl<unsigned> &Address;
  SmallVector<unsigned, 16> Start;
};

} // namespace

/// The chance that a call of the function touches the block.
static double heat(const Block &B) { return std::min(1.0, B.Frequency); }

static double fixedFlow(const Block &B) {
  double Share = 0;
  for (const Arm &A : B.Fixed)
    Share += A.Probability;
  return B.Frequency * Share;
}

SmallVector<unsigned, 16> CostModel::addresses(const FlowGraph &Graph,
                                               const BlockOrder &Order) const {
  SmallVector<unsigned, 16> Short = {0};
  for (auto [At, Id] : enumerate(Order))
    Short.push_back(Short.back() + Graph[Id].Size +
                    endingBytes(Graph[Id], blockAfter(Order, At)));
  if (Short.back() <= Sizes.ShortReach)
    return Short;

  // One round of widening comes within a few bytes of the assembler's result.
  Ruler Measure(Graph, Order, Short);
  SmallVector<unsigned, 16> Wide = {0};
  for (auto [At, Id] : enumerate(Order)) {
    Ending End = endingOf(Graph[Id], blockAfter(Order, At));
    unsigned Bytes = Short[At + 1] - Short[At];
    if (End.Conditional &&
        Measure.span(At, *End.Conditional) > Sizes.ShortReach)
      Bytes += Sizes.LongConditional - Sizes.Short;
    if (End.Jump && Measure.span(At, *End.Jump) > Sizes.ShortReach)
      Bytes += Sizes.LongJump - Sizes.Short;
    Wide.push_back(Wide.back() + Bytes);
  }
  return Wide;
}

/// A line is as likely to be touched as the hottest block on it.
static double linesTouched(const FlowGraph &Graph, const BlockOrder &Order,
                           ArrayRef<unsigned> Address) {
  double Lines = 0, Hottest = 0;
  unsigned Line = 0;
  for (auto [At, Id] : enumerate(Order)) {
    if (Address[At] == Address[At + 1])
      continue;
    unsigned First = Address[At] / LineBytes;
    unsigned Last = (Address[At + 1] - 1) / LineBytes;
    double Heat = heat(Graph[Id]);
    if (First != Line)
      Lines += std::exchange(Hottest, 0);
    Hottest = std::max(Hottest, Heat);
    if (Last != First)
      Lines += std::exchange(Hottest, Heat) + (Last - First - 1) * Heat;
    Line = Last;
  }
  return Lines + Hottest;
}

Forecast CostModel::forecast(const FlowGraph &Graph,
                             const BlockOrder &Order) const {
  auto Address = addresses(Graph, Order);
  Ruler Measure(Graph, Order, Address);
  Forecast Sum;
  for (size_t At = 0; At < Order.size(); ++At) {
    const Block &B = Graph[Order[At]];
    auto Take = [&](const Arm &A) {
      double Flow = B.Frequency * A.Probability;
      Sum.Taken += Flow;
      Sum.Distance += Flow * std::min(Measure.span(At, A), FarBytes) / FarBytes;
      return Flow;
    };
    Ending End = endingOf(B, blockAfter(Order, At));
    if (End.Conditional)
      Take(*End.Conditional);
    if (End.Jump)
      Sum.Jumps += Take(*End.Jump);
    for_each(B.Fixed, Take);
  }
  Sum.Lines = linesTouched(Graph, Order, Address);
  Sum.Bytes = Address.back();
  return Sum;
}

double CostModel::cost(const FlowGraph &Graph, const BlockOrder &Order) const {
  for (auto [At, Id] : enumerate(Order))
    if (!allows(Graph[Id], blockAfter(Order, At)))
      return Forbidden;
  Forecast Sum = forecast(Graph, Order);
  return Sum.Taken + PerJump * Sum.Jumps + PerDistance * Sum.Distance +
         PerLine * Sum.Lines + PerByte * Sum.Bytes;
}

double CostModel::fixedCost(const FlowGraph &Graph,
                            const BlockOrder &Order) const {
  double Sum = 0;
  for (BlockId Id : Order) {
    const Block &B = Graph[Id];
    Sum += fixedFlow(B) + B.Size * (PerByte + PerLine * heat(B) / LineBytes);
  }
  return Sum;
}

std::vector<bool> hotlane::erraticLoops(const FlowGraph &Graph) {
  struct Flows {
    double Trips = 0, Branches = 0, Doubt = 0;
    /// Calls and indirect jumps, which stay taken whatever is copied.
    double Anchors = 0;
  };
  std::vector<Flows> Loops(Graph.Loops.size());
  for (const Block &B : Graph.Blocks) {
    if (B.Loop < 0)
      continue;
    Flows &Sum = Loops[B.Loop];
    Sum.Trips = std::max(Sum.Trips, B.Frequency);
    Sum.Branches += B.Frequency * (B.Direct.size() == 2);

    Sum.Doubt += B.Frequency * B.Misses.value_or(B.doubt());
    Sum.Anchors += B.Frequency * (B.Calls || B.dispatches());
  }
  // Rarer sides per trip, per anchor and per branch at which a SAT solver's
  // loops lose by copying and interpreters' loops still gain.
  constexpr double PerTrip = 0.5, PerAnchor = 2, PerBranch = 0.15;
  std::vector<bool> Erratic;
  for (const Flows &Sum : Loops)
    Erratic.push_back(Sum.Doubt >
                          PerTrip * Sum.Trips + PerAnchor * Sum.Anchors &&
                      Sum.Doubt > PerBranch * Sum.Branches);
  return Erratic;
}

double hotlane::takenFloor(const FlowGraph &Graph) {
  double Sum = 0;
  for (const Block &B : Graph.Blocks)
    Sum += fixedFlow(B) + B.Frequency * B.doubt();
  return Sum;
}
