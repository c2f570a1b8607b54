// Finds the instructions that wait for a register whose value they do not need,
// and reduces a machine function to the plain code that stalls are judged on.

#ifndef HOTLANE_FALSEDEPS_HAZARDS_H
#define HOTLANE_FALSEDEPS_HAZARDS_H

#include "hotlane/FalseDeps/X86Model.h"

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace hotlane {

struct Hazard {
  llvm::MachineInstr *MI = nullptr;
  /// The undef vector and mask operands that may name any of their class.
  llvm::SmallVector<unsigned, 2> Loose;
  /// The slot of a register that they could name, as it is waited for anyway.
  std::optional<unsigned> Source;
  /// The slot that is still waited for needlessly once they name Source.
  std::optional<unsigned> Awaited;
  /// The registers that it writes and does not read, flags apart.
  SlotSet Overwritten = 0;
  Suspicion Level = Suspicion::Eager;
  /// Set by extractCode, unless the block is unreachable.
  std::optional<Position> At;

  /// Whether a fix may pick which register is waited for.
  bool canChoose() const { return !Loose.empty() && !Source; }
};

/// The register in \p Slot that an operand's class holds, if there is one.
llvm::MCRegister registerFor(const llvm::MachineInstr &MI, unsigned Operand,
                             unsigned Slot, const X86Model &Model);

/// Whether all the loose operands can name the register in \p Slot.
bool canName(const Hazard &Site, unsigned Slot, const X86Model &Model);

/// The hazards of \p MF, in the order of its instructions.
std::vector<Hazard> findHazards(llvm::MachineFunction &MF, X86Model &Model);

struct ExtractedCode : PlainCode {
  /// The plain number of each reachable block, by machine block number.
  std::vector<unsigned> Numbers;
};

/// Also gives each of \p Hazards its position.
ExtractedCode extractCode(const llvm::MachineFunction &MF, X86Model &Model,
                          llvm::MutableArrayRef<Hazard> Hazards);

} // namespace hotlane

#endif
