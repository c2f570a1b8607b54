// A loop, here, is what a backward branch spans in the final order. Addresses
// are unknown until assembly, so the assembler gets a limit instead:
//
//   .p2align 6, , 39    pads a 40-byte loop only if it would cross a line
//
//   |.............llll|lllllll....    =>    |.............    |lllllllllll

#include "hotlane/Layout/Alignment.h"

#include "llvm/Support/MathExtras.h"
#include <optional>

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

/// The padding that saves a line for \p Loop, of \p Bytes, and is worth its
/// cost.
static std::optional<Padding> padBySize(const FlowGraph &Graph,
                                        ArrayRef<BlockId> Loop, unsigned Bytes,
                                        double Trips, double FallsIn,
                                        const CostModel &Model) {
  // Later passes may lengthen a few instructions.
  constexpr unsigned Slack = 2;
  constexpr unsigned MaxLines = 4;
  // A smaller limit seldom pads, yet makes the linker align the section.
  constexpr unsigned LeastLimit = 8;
  // A call fetches far more than the loop does.
  constexpr double DilutionByCall = 8;
  unsigned Lines = divideCeil(Bytes, LineBytes);
  if (Lines == 0 || Lines > MaxLines)
    return std::nullopt;
  // The longer a trip takes, the likelier that fetching is not what it waits
  // for.
  double Gain = Trips * Model.PerLineCrossed / Lines;
  if (any_of(Loop, [&](BlockId Id) {
        return Graph[Id].Calls && Graph[Id].Frequency > Trips / 2;
      }))
    Gain /= DilutionByCall;
  // Half a line is what older CPUs fetch at a time.
  unsigned Line = Bytes + Slack <= LineBytes / 2 ? LineBytes / 2 : LineBytes;
  unsigned Useful = std::min((Bytes - 1) % Line + Slack, Line - 1);
  unsigned Limit = std::min<double>(
      Useful, Gain / (Model.PerByte + FallsIn * Model.PerNopByte));
  if (Limit < std::min(Useful, LeastLimit))
    return std::nullopt;
  return Padding{Loop.front(), Line, Limit};
}

std::vector<Padding> hotlane::choosePadding(const FlowGraph &Graph,
                                            const BlockOrder &Order,
                                            const CostModel &Model,
                                            AlignmentStyle Style) {
  std::vector<Padding> Paddings;
  // From a start on any 16 bytes: the mean padding, and the lines that a call
  // saves.
  constexpr double EntryBytes = 24, EntryLines = 3.0 / 8;
  // Stock pads no loop that is rarer, or whose top is fallen into more often.
  constexpr double LeastFrequency = 0.2, LeastTrips = 4;
  if (Style == AlignmentStyle::BySizeWithEntry &&
      Model.PerLineCrossed * EntryLines > EntryBytes * Model.PerByte)
    Paddings.push_back({EntryBlock, LineBytes});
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
      if (L.Alignment > 1 && B.Frequency >= LeastFrequency &&
          S.Flow >= LeastTrips * FallsIn)
        Paddings.push_back({Order[Top], L.Alignment});
    } else if (S.Bottom < InnerTop) {
      if (auto Pad =
              padBySize(Graph, ArrayRef(Order).slice(Top, S.Bottom + 1 - Top),
                        Address[S.Bottom + 1] - Address[Top], S.BottomFlow,
                        FallsIn, Model)) {
        Paddings.push_back(*Pad);
        InnerTop = Top;
      }
    }
  }
  return Paddings;
}
