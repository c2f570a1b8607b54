// A loop, here, is what a backward branch spans in the final order. Addresses
// are unknown until assembly, so the assembler gets a limit instead:
//
//   .p2align 6, , 18    pads a 19-byte loop only if it would cross a line
//
//   |.............llll|lllllll....    =>    |.............    |lllllllllll

#include "hotlane/Layout/Alignment.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace hotlane;

namespace {

/// The backward branches to one block.
struct Span {
  double Flow = 0;
  /// The position and the flow of the hottest of them.
  size_t Bottom = 0;
  double BottomFlow = -1;
};

} // namespace

/// By the position of their top.
static std::vector<Span> findSpans(const FlowGraph &Graph,
                                   const BlockOrder &Order) {
  std::vector<BlockId> Position = positionsIn(Graph, Order);
  std::vector<Span> Spans(Order.size());
  for (auto [At, Id] : enumerate(Order))
    for (const Arm &A : Graph[Id].Direct) {
      if (Position[A.To] > At || Graph[Id].Loop < 0 || Graph[A.To].Loop < 0)
        continue;
      Span &S = Spans[Position[A.To]];
      double Flow = Graph[Id].Frequency * A.Probability;
      S.Flow += Flow;
      if (Flow > S.BottomFlow) {
        S.Bottom = At;
        S.BottomFlow = Flow;
      }
    }
  return Spans;
}

/// The most padding that is worth its cost and saves a loop of \p Bytes a line.
static unsigned paddingLimit(const Span &S, unsigned Bytes, double FallsIn,
                             const CostModel &Model) {
  // Later passes may lengthen a few instructions.
  constexpr unsigned Slack = 2;
  constexpr unsigned MaxLines = 4;
  constexpr double PerLineCrossed = 0.5, PerNopByte = 0.03;
  unsigned Lines = divideCeil(Bytes, LineBytes);
  if (Lines == 0 || Lines > MaxLines)
    return 0;
  unsigned Useful = std::min((Bytes - 1) % LineBytes + Slack, LineBytes - 1);
  double Affordable = S.BottomFlow * PerLineCrossed / Lines /
                      (Model.PerByte + FallsIn * PerNopByte);
  return std::min<double>(Useful, Affordable);
}

std::vector<Padding> hotlane::alignLoops(const FlowGraph &Graph,
                                         const BlockOrder &Order,
                                         const CostModel &Model,
                                         AlignmentStyle Style) {
  std::vector<Padding> Paddings;
  if (Style == AlignmentStyle::None || Graph.Loops.empty())
    return Paddings;

  std::vector<Span> Spans = findSpans(Graph, Order);
  auto Address = Model.addresses(Graph, Order);
  // Padding an inner loop would also lengthen a short loop around it.
  size_t InnerTop = Order.size();
  for (size_t Top = Order.size(); Top-- > 1;) {
    const Span &S = Spans[Top];
    const Block &B = Graph[Order[Top]], &Above = Graph[Order[Top - 1]];
    if (S.BottomFlow < 0 || B.isCold())
      continue;
    const LoopTraits &L = Graph.Loops[B.Loop];
    const Arm *In = Above.armTo(Order[Top]);
    double FallsIn = In ? Above.Frequency * In->Probability : 0;
    // A side path that rejoins a loop also branches backward.
    if (S.Flow < FallsIn)
      continue;

    if (L.AlignmentIsRequired) {
      Paddings.push_back({Order[Top], L.Alignment});
    } else if (Style == AlignmentStyle::Preferred) {
      if (L.Alignment > 1 && B.Frequency >= 0.2 && S.Flow >= 4 * FallsIn)
        Paddings.push_back({Order[Top], L.Alignment});
    } else if (S.Bottom < InnerTop) {
      unsigned Bytes = Address[S.Bottom + 1] - Address[Top];
      if (unsigned Limit = paddingLimit(S, Bytes, FallsIn, Model)) {
        Paddings.push_back({Order[Top], LineBytes, Limit});
        InnerTop = Top;
      }
    }
  }
  return Paddings;
}
