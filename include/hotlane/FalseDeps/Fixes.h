// Chooses the cheapest safe fix for each hazard that stalls. Changes nothing.

#ifndef HOTLANE_FALSEDEPS_FIXES_H
#define HOTLANE_FALSEDEPS_FIXES_H

#include "hotlane/FalseDeps/FalseDepsPass.h"
#include "hotlane/FalseDeps/Hazards.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace hotlane {

/// The fixes from cheapest to dearest, then the reasons for having none.
enum class Remedy : uint8_t {
  /// Name a register that the instruction needs anyway.
  UseSource,
  /// Name a register that has long been ready, or that the loop never writes.
  UseIdle,
  /// Name a register that the loop leaves alone, and zero it on the way in.
  ZeroBeforeLoop,
  /// Write 32 bits in place of 8 or 16.
  Widen,
  /// Zero the register with an xor.
  Zero,
  /// Zero it with a move, which is longer but spares the flags.
  ZeroKeepingFlags,

  NoneInColdCode,
  NoneAtMinSize,
  NoneForMask,
  NoneWhileLive,
};

inline bool isRefusal(Remedy What) { return What >= Remedy::NoneInColdCode; }

struct Fix {
  const Hazard *Site;
  Remedy What;
  /// The register to name, to zero or to write whole. A refusal may still name
  /// a better one, which costs nothing.
  unsigned Slot;
  /// Absent for UseSource, which is free and so needs no reason.
  std::optional<Stall> Why;
  /// Where to zero: before an instruction, or at the end of a block if null.
  struct Point {
    llvm::MachineBasicBlock *Block;
    llvm::MachineInstr *Before;
  };
  llvm::SmallVector<Point, 1> Points;
};

/// The fixes, in the order of \p Hazards. \p IsCold is asked only about blocks
/// that would otherwise grow. \p Explain asks for what only a remark needs.
std::vector<Fix>
planFixes(llvm::MachineFunction &MF, X86Model &Model,
          llvm::MutableArrayRef<Hazard> Hazards,
          const FalseDepsOptions &Options, bool Explain,
          llvm::function_ref<bool(const llvm::MachineBasicBlock &)> IsCold);

} // namespace hotlane

#endif
