// What the pass knows about x86. LLVM installs none of the target's headers, so
// opcodes and register classes are looked up by name.

#ifndef HOTLANE_FALSEDEPS_X86MODEL_H
#define HOTLANE_FALSEDEPS_X86MODEL_H

#include "hotlane/FalseDeps/Stalls.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCRegister.h"

namespace llvm {
class MCSubtargetInfo;
class MCInstrInfo;
class MCRegisterInfo;
} // namespace llvm

namespace hotlane {

/// What an opcode does beyond what its operands say.
enum class Trait : uint8_t {
  None,
  /// Reads neither source when both are one register, like `xor eax, eax`.
  Idiom,
  /// Waits for its destination on the CPU that the code is tuned for.
  WaitsForOutput,
  /// Does so on a few of the CPUs that generic code runs on.
  MayWaitForOutput,
  /// Writes 8 or 16 bits, and merges them into the rest of the register.
  Narrow,
  /// The same, but x86's byte and word fixup widens it unless size comes first.
  ByteLoad,
};

/// One for each subtarget.
class X86Model {
public:
  X86Model(const llvm::MCSubtargetInfo &Subtarget,
           const llvm::MCInstrInfo &Instructions,
           const llvm::MCRegisterInfo &Registers);

  Trait traitOf(unsigned Opcode);
  unsigned opcode(llvm::StringRef Name);
  /// Whether a narrow write to \p Result has a form that zero-extends it.
  bool canWiden(unsigned Opcode, llvm::MCRegister Result) const;

  /// First come the general registers, with the flags in place of the stack
  /// pointer, then the masks, then the vectors. APX's last eight have no slot.
  static constexpr unsigned FlagsSlot = 4, FirstMaskSlot = 24,
                            FirstVectorSlot = 32;
  static bool isVector(unsigned Slot) { return Slot >= FirstVectorSlot; }
  static bool isMask(unsigned Slot) {
    return Slot >= FirstMaskSlot && !isVector(Slot);
  }
  /// Naming one of these takes a longer encoding.
  static bool needsEvex(unsigned Slot) { return Slot >= FirstVectorSlot + 16; }

  /// The slot of a register, as a set that is empty if it has none.
  SlotSet slotsOf(llvm::MCRegister Reg) const { return Slots[Reg.id()]; }
  /// The 32-bit, mask or xmm register whose write renews the whole slot.
  llvm::MCRegister registerIn(unsigned Slot) const { return Whole[Slot]; }

  /// Instructions that the CPU starts in a cycle, and holds in flight.
  int width() const;
  int window() const;

private:
  Trait classify(unsigned Opcode) const;

  const llvm::MCSubtargetInfo &Subtarget;
  const llvm::MCInstrInfo &Instructions;
  const llvm::MCRegisterInfo &Registers;
  bool Generic;
  std::vector<std::optional<Trait>> Traits;
  llvm::StringMap<unsigned> Opcodes;
  std::vector<SlotSet> Slots;
  std::array<llvm::MCRegister, NumSlots> Whole;
};

} // namespace hotlane

#endif
