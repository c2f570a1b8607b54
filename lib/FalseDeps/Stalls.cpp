// Estimates how late each result is, and follows the chain that a wait holds
// up. Every search from one operation is bounded, so the whole is linear.

#include "hotlane/FalseDeps/Stalls.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/bit.h"
#include <deque>

using namespace llvm;
using namespace hotlane;

/// In cycles: the least wait, and the least chain behind it, that is worth a
/// fix to an instruction under frugal suspicion.
static constexpr int LongWait = 8;
static constexpr unsigned LongChain = 5;

/// How far back to look for a path from a register to an operation's inputs.
static constexpr unsigned InputSearch = 16;

/// A value for each slot.
using SlotTimes = std::array<int, NumSlots>;

static int latestOf(const SlotTimes &Times, SlotSet Slots, int Floor) {
  for (; Slots; Slots &= Slots - 1)
    Floor = std::max(Floor, Times[countr_zero(Slots)]);
  return Floor;
}

static void assign(SlotTimes &Times, SlotSet Slots, int Time) {
  for (; Slots; Slots &= Slots - 1)
    Times[countr_zero(Slots)] = Time;
}

namespace {

/// Follows all that depends on one operation's result, nearest blocks first.
class ChainWalk {
public:
  ChainWalk(const PlainCode &Code, Position Origin, unsigned Slot)
      : Code(Code), Origin(Origin), Slot(Slot), Budget(4 * Code.Window) {
    const Operation &First = Code.Operations[Origin.Operation];
    Path Start{{Origin.Block, Origin.Operation + 1}, First.Writes, 1, {}, {}};
    assign(Start.Ready, First.Writes, First.Latency);
    Start.Work = Start.Ready;
    Paths.push_back(Start);
    for (; !Paths.empty() && Budget > 0 && !Cycle; Paths.pop_front())
      if (runToEndOfBlock(Paths.front()))
        fork(Paths.front());
  }

  /// Latencies: of the longest chain seen, and of a cycle that slows its loop.
  unsigned Longest = 0, Cycle = 0;
  /// Whether the chain goes on in the caller.
  bool Returned = false;

private:
  struct Path {
    Position At;
    /// The registers that hold a dependent value, and when each is ready.
    SlotSet Dependent;
    int Length;
    SlotTimes Ready;
    /// The same times, counted from the last needless wait on the way. A row of
    /// unrelated conditions in one register is no long computation.
    SlotTimes Work;
  };

  bool runToEndOfBlock(Path &Here) {
    for (unsigned Index = Here.At.Operation;
         Index < Code.Starts[Here.At.Block + 1]; ++Index, ++Here.Length) {
      if (Index == Origin.Operation) {
        if (Here.Dependent & slotBit(Slot) &&
            Here.Ready[Slot] * Code.Width > Here.Length)
          Cycle = Here.Ready[Slot];
        return false;
      }
      if (!Here.Dependent || --Budget < 0)
        return false;
      step(Here, Code.Operations[Index]);
    }
    return true;
  }

  void step(Path &Here, const Operation &Next) {
    SlotSet Inputs = (Next.Reads | Next.Waits) & Here.Dependent;
    Here.Dependent &= ~Next.Writes;
    Returned |= Inputs && Next.IsReturn;
    if (!Inputs || !Next.Writes || Next.Finish != Timing::Computed)
      return;
    int Ready = latestOf(Here.Ready, Inputs, 0) + Next.Latency;
    assign(Here.Ready, Next.Writes, Ready);
    Here.Dependent |= Next.Writes;
    int Work = latestOf(Here.Work, Inputs & Next.Reads, 0) + Next.Latency;
    assign(Here.Work, Next.Writes, Work);
    Longest = std::max<unsigned>(Longest, Work);
  }

  void fork(const Path &Here) {
    int Latest = latestOf(Here.Ready, Here.Dependent, 0);
    for (unsigned Block : Code.Successors[Here.At.Block]) {
      if (--Budget < 0)
        return;
      // A second path into a block must bring something that the first did not.
      Arrivals &Before = Seen[Block];
      bool Slower = Latest > Before.Latest && Before.Count < 3;
      if (!Slower && !(Here.Dependent & ~Before.Dependent))
        continue;
      Before = {Before.Dependent | Here.Dependent,
                std::max(Before.Latest, Latest), Before.Count + 1};
      Paths.push_back(Here);
      Paths.back().At = {Block, Code.Starts[Block]};
    }
  }

  struct Arrivals {
    SlotSet Dependent = 0;
    int Latest = 0;
    unsigned Count = 0;
  };

  const PlainCode &Code;
  Position Origin;
  unsigned Slot;
  int Budget;
  std::deque<Path> Paths;
  SmallDenseMap<unsigned, Arrivals, 16> Seen;
};

} // namespace

StallAnalysis::StallAnalysis(const PlainCode &Code)
    : Code(Code), Sweep(traverseLoops(Code.Successors)),
      Late(Code.Operations.size()) {
  estimateLateness();
}

// One sweep and no fixed point: round a true recurrence there is none.
void StallAnalysis::estimateLateness() {
  // Further back than the window, a write has retired.
  int Most = std::max(Code.Window - Clearance::Ample, 0);
  std::vector<std::array<int16_t, NumSlots>> AtStart(Code.Successors.size());
  for (unsigned Block : Sweep) {
    SlotTimes Ready;
    copy(AtStart[Block], Ready.begin());
    int Now = 0;
    for (unsigned Index = Code.Starts[Block]; Index < Code.Starts[Block + 1];
         ++Index, ++Now) {
      const Operation &Op = Code.Operations[Index];
      int Inputs = latestOf(Ready, Op.Reads, Now) - Now;
      int Result = Op.Finish == Timing::Computed
                       ? std::min(Inputs + Op.Latency * Code.Width, Most)
                   : Op.Finish == Timing::Constant ? 0
                                                   : Most;
      Late[Index] = {Inputs, Result};
      // Late arguments would hide every other wait in a short function.
      assign(Ready, Op.Writes, Op.Finish == Timing::Entry ? 0 : Now + Result);
    }

    std::array<int16_t, NumSlots> AtEnd;
    for (unsigned Slot = 0; Slot < NumSlots; ++Slot)
      AtEnd[Slot] = std::max(Ready[Slot] - Now, 0);
    for (unsigned Next : Code.Successors[Block])
      for (unsigned Slot = 0; Slot < NumSlots; ++Slot)
        AtStart[Next][Slot] = std::max(AtStart[Next][Slot], AtEnd[Slot]);
  }
}

std::optional<Clearance> StallAnalysis::writtenInBlock(Position Before,
                                                       unsigned Slot) const {
  int Distance = 1;
  for (unsigned Index = Before.Operation; Index-- > Code.Starts[Before.Block];
       ++Distance) {
    const Operation &Op = Code.Operations[Index];
    if (Distance > Code.Window)
      return Clearance();
    if (Op.Writes & slotBit(Slot))
      return Op.Finish == Timing::Constant
                 ? Clearance()
                 : Clearance{-Late[Index].Result, Index}.after(Distance);
  }
  return std::nullopt;
}

Clearance StallAnalysis::clearance(Position At, unsigned Slot) {
  if (std::optional<Clearance> Near = writtenInBlock(At, Slot))
    return *Near;

  if (AtStart[Slot].empty()) {
    std::vector<BlockEffect> Effects(Code.Successors.size());
    for (unsigned Block = 0; Block < Effects.size(); ++Block) {
      unsigned End = Code.Starts[Block + 1];
      Effects[Block] = {int(End - Code.Starts[Block]),
                        writtenInBlock({Block, End}, Slot)};
    }
    AtStart[Slot] = solveClearance(Code.Successors, Sweep, Effects);
  }
  return AtStart[Slot][At.Block].after(At.Operation - Code.Starts[At.Block]);
}

/// Whether an input is computed from the register, as in `cmp eax, 5; sete al`.
bool StallAnalysis::inputsWaitFor(Position At, unsigned Slot) const {
  SlotSet Needed = Code.Operations[At.Operation].Reads;
  unsigned Depth = std::min(At.Operation - Code.Starts[At.Block], InputSearch);
  for (unsigned Back = 1; Back <= Depth && !(Needed & slotBit(Slot)); ++Back) {
    const Operation &Op = Code.Operations[At.Operation - Back];
    bool Feeds = Op.Finish == Timing::Computed && Op.Writes & Needed;
    if (Op.Writes & slotBit(Slot))
      return Feeds;
    Needed = (Needed & ~Op.Writes) | (Feeds ? Op.Reads : 0);
  }
  return Needed & slotBit(Slot);
}

std::optional<Stall> StallAnalysis::judge(Position At, unsigned Slot,
                                          Suspicion Level, bool WantCycle) {
  if (inputsWaitFor(At, Slot))
    return std::nullopt;
  Clearance Clear = clearance(At, Slot);
  bool Eager = Level == Suspicion::Eager;
  if (Eager ? Clear.isAmple() : Clear.Distance >= 0)
    return std::nullopt;

  Timing Write = Code.Operations[Clear.Write].Finish;
  if (Eager && !WantCycle)
    return Stall{Write, 0};

  ChainWalk Chain(Code, At, Slot);
  int Wait = -Clear.Distance - Late[At.Operation].Inputs;
  // From entry to return, a loop in the caller may close the cycle.
  bool HoldsUpMuch =
      Chain.Longest >= LongChain || (Chain.Returned && Write == Timing::Entry);
  // A cycle of one is no slower than the counter of the loop.
  if (Eager || Chain.Cycle > 1 ||
      (Wait >= LongWait * Code.Width && HoldsUpMuch))
    return Stall{Write, Chain.Cycle};
  return std::nullopt;
}
