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

/// The flow that runs off the block above into the one at \p Top.
static double flowFromAbove(const FlowGraph &Graph, const BlockOrder &Order,
                            size_t Top) {
  const Block &Above = Graph[Order[Top - 1]];
  const Arm *In = Above.armTo(Order[Top]);
  return In ? Above.Frequency * In->Probability : 0;
}

/// Whether a loop gets the alignment that was asked for. Only a profile or a
/// hint can argue against that.
static bool honours(const LoopTraits &L, const Block &Top, double FallsIn,
                    AlignmentStyle Style) {
  // Stock pads no loop that is rarer, or whose top is fallen into more often.
  constexpr double LeastFrequency = 0.2, MostFallsIn = 0.2;
  if (L.AlignmentIsRequired)
    return true;
  if (Style != AlignmentStyle::Preferred || L.Alignment == 1 || Top.KnownCold)
    return false;
  return !Top.Trusted || (Top.Frequency >= LeastFrequency &&
                          FallsIn <= MostFallsIn * Top.Frequency);
}

/// By position, the fixed alignment of each loop's first block that is branched
/// back to, or 0.
static std::vector<unsigned> fixedAlignments(const FlowGraph &Graph,
                                             const BlockOrder &Order,
                                             AlignmentStyle Style) {
  std::vector<BlockId> Position = positionsIn(Graph, Order);
  std::vector<BlockId> Tops(Graph.Loops.size(), NoBlock);
  for (auto [At, Id] : enumerate(Order))
    for (const Arm &A : Graph[Id].arms()) {
      int Loop = Graph[A.To].Loop;
      if (Position[A.To] > At || Loop < 0 || Graph[Id].Loop < 0)
        continue;
      Tops[Loop] = std::min(Tops[Loop], Position[A.To]);
    }
  std::vector<unsigned> Alignments(Order.size());
  for (auto [L, Top] : zip_equal(Graph.Loops, Tops))
    if (Top != NoBlock && Top > 0 &&
        honours(L, Graph[Order[Top]], flowFromAbove(Graph, Order, Top), Style))
      Alignments[Top] = L.Alignment;
  return Alignments;
}

std::vector<Padding> hotlane::choosePadding(const FlowGraph &Graph,
                                            const BlockOrder &Order,
                                            const CostModel &Model,
                                            AlignmentStyle Style) {
  std::vector<Padding> Paddings;
  // From a start on any 16 bytes: the mean padding, and the lines that a call
  // saves.
  constexpr double EntryBytes = 24, EntryLines = 3.0 / 8;
  if (Style == AlignmentStyle::BySizeWithEntry &&
      Model.PerLineCrossed * EntryLines > EntryBytes * Model.PerByte)
    Paddings.push_back({EntryBlock, LineBytes});
  if (Style == AlignmentStyle::None || Graph.Loops.empty())
    return Paddings;

  std::vector<unsigned> Fixed = fixedAlignments(Graph, Order, Style);
  std::vector<Span> Spans = findSpans(Graph, Order);
  auto Address = Model.addresses(Graph, Order);
  // Padding an inner loop would also lengthen a short loop around it.
  size_t InnerTop = Order.size();
  for (size_t Top = Order.size(); Top-- > 1;) {
    if (Fixed[Top]) {
      Paddings.push_back({Order[Top], Fixed[Top]});
      continue;
    }
    const Span &S = Spans[Top];
    const Block &B = Graph[Order[Top]];
    double FallsIn = flowFromAbove(Graph, Order, Top);
    // A side path that rejoins a loop also branches backward.
    if (Style == AlignmentStyle::Preferred || S.BottomFlow < 0 || B.isCold() ||
        B.Belongs != Part::Hot || S.Flow < FallsIn || S.Bottom >= InnerTop ||
        Graph.Loops[B.Loop].AlignmentIsRequired)
      continue;
    if (auto Pad =
            padBySize(Graph, ArrayRef(Order).slice(Top, S.Bottom + 1 - Top),
                      Address[S.Bottom + 1] - Address[Top], S.BottomFlow,
                      FallsIn, Model)) {
      Paddings.push_back(*Pad);
      InnerTop = Top;
    }
  }
  return Paddings;
}
