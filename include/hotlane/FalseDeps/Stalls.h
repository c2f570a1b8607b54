// Judges whether waiting for a register costs time, on code reduced to
// register sets and latencies. Two things make a wait dear:
//
//   a late write                  a cycle
//
//     div  -> r                 +-> cvt  ~> r   waits for the last round
//     ...                       |   div  -> r
//     cvt  ~> r                 +-- loop
//
// Time is counted in instructions: one cycle is worth Width of them.

#ifndef HOTLANE_FALSEDEPS_STALLS_H
#define HOTLANE_FALSEDEPS_STALLS_H

#include "hotlane/FalseDeps/Clearance.h"
#include <array>
#include <cstdint>

namespace hotlane {

/// A slot stands for a register and all that overlap it.
constexpr unsigned NumSlots = 64;
using SlotSet = uint64_t;
constexpr SlotSet slotBit(unsigned Slot) { return SlotSet(1) << Slot; }

/// When a write finishes.
enum class Timing : uint8_t {
  /// Its latency after its inputs.
  Computed,
  /// At once, since it needs no input.
  Constant,
  // Unknown, since the write happens out of sight.
  Entry,
  Call,
  InlineAsm,
  LandingPad,
};

struct Operation {
  SlotSet Reads = 0, Writes = 0;
  /// Registers that it waits for but does not need.
  SlotSet Waits = 0;
  uint16_t Latency = 1;
  Timing Finish = Timing::Computed;
  bool IsReturn = false;
};

struct PlainCode {
  SuccessorLists Successors;
  std::vector<Operation> Operations;
  /// Block B holds the operations from Starts[B] up to Starts[B + 1].
  std::vector<unsigned> Starts;
  /// Instructions that the CPU starts in a cycle, and holds in flight.
  int Width = 4, Window = 256;
};

struct Position {
  unsigned Block, Operation;
};

/// How readily a wait is taken for a stall.
enum class Suspicion : uint8_t {
  /// Unless the register is sure to be ready. For rare instructions.
  Eager,
  /// Only if it closes a cycle, or holds up a long chain for a long time. For
  /// instructions so common that fixing them all would cost more than it gains.
  Frugal,
};

struct Stall {
  /// The write that is waited for.
  Timing Write;
  /// The latency of the cycle that the wait closes round a loop, or 0 if there
  /// is none that is slower than the loop's instructions alone.
  unsigned CycleLatency;
};

class StallAnalysis {
public:
  explicit StallAnalysis(const PlainCode &Code);

  /// The clearance of a register just before an operation.
  Clearance clearance(Position At, unsigned Slot);

  /// The stall, if any, that comes of the operation waiting for a register.
  /// Without \p WantCycle, a cycle is sought only if the verdict depends on it.
  std::optional<Stall> judge(Position At, unsigned Slot, Suspicion Level,
                             bool WantCycle = true);

private:
  void estimateLateness();
  std::optional<Clearance> writtenInBlock(Position Before, unsigned Slot) const;
  bool inputsWaitFor(Position At, unsigned Slot) const;

  const PlainCode &Code;
  std::vector<unsigned> Sweep;
  /// How long after each operation enters the window its inputs and its result
  /// are ready.
  struct Lateness {
    int Inputs = 0, Result = 0;
  };
  std::vector<Lateness> Late;
  /// Each register's clearance at the start of each block, solved on demand.
  std::array<std::vector<Clearance>, NumSlots> AtStart;
};

} // namespace hotlane

#endif
