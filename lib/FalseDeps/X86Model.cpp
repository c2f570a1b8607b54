// The tables of x86 idioms, narrow writes and output dependencies.

#include "hotlane/FalseDeps/X86Model.h"
#include "llvm/ADT/Twine.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;
using namespace hotlane;

namespace {

/// Instructions that wait for a destination that they overwrite whole.
struct OutputDependency {
  /// The starts of their opcode names.
  StringLiteral Opcodes;
  /// CPUs that LLVM 22's own tuning does not cover; its hook is asked too.
  StringLiteral CPUs;
  /// What to assume when the code is tuned for no CPU in particular.
  Trait IfGeneric;
};

// docs/false-deps.md says which rows were timed.
constexpr OutputDependency OutputDependencies[] = {
    // Sandy Bridge to Skylake, and several Atoms: LLVM's false-deps-popcnt.
    {"POPCNT", "", Trait::WaitsForOutput},
    // Haswell and Broadwell: LLVM's false-deps-lzcnt-tzcnt.
    {"LZCNT", "", Trait::WaitsForOutput},
    // The same, and some Zen 5: llvm-project issue 206849.
    {"TZCNT", "znver5", Trait::WaitsForOutput},
    // Both from llvm-project issue 206849.
    {"BLSI32 BLSI64 BLSMSK BLSR", "znver5", Trait::WaitsForOutput},
    {"VCOMPRESS VEXPAND VPCOMPRESS VPEXPAND", "znver4 znver5",
     Trait::WaitsForOutput},
    // Golden Cove: LLVM's false-deps-perm, -mullq, -range, -getmant and -mulc.
    {"VPERMD VPERMQ VPERMPS VPERMPD VPMULLQ VRANGE VGETMANT VFMULC VFCMULC", "",
     Trait::MayWaitForOutput},
};

constexpr StringLiteral Idioms =
    "XOR32rr XOR64rr SUB32rr SUB64rr XORP VXORP PXOR VPXOR ANDNP VANDNP PANDN "
    "VPANDN PSUB VPSUB PCMPEQ VPCMPEQ PCMPGT VPCMPGT";

/// x86's byte and word fixup, which runs later, widens these where it is safe.
constexpr StringLiteral WidenedLater = "MOV8rr MOV16rr MOV16rm MOVSX16rr8 "
                                       "MOVSX16rm8 MOVZX16rr8 MOVZX16rm8";

} // namespace

template <typename Predicate>
static bool anyWord(StringRef Words, Predicate Holds) {
  while (!Words.empty()) {
    auto [Word, Rest] = Words.split(' ');
    if (Holds(Word))
      return true;
    Words = Rest;
  }
  return false;
}

static bool isOneOf(StringRef Name, StringRef Words) {
  return anyWord(Words, [&](StringRef Word) { return Name == Word; });
}

static bool startsWithOneOf(StringRef Name, StringRef Words) {
  return anyWord(Words, [&](StringRef Word) { return Name.starts_with(Word); });
}

X86Model::X86Model(const MCSubtargetInfo &Subtarget,
                   const MCInstrInfo &Instructions,
                   const MCRegisterInfo &Registers)
    : Subtarget(Subtarget), Instructions(Instructions), Registers(Registers),
      Traits(Instructions.getNumOpcodes()), Slots(Registers.getNumRegs()) {
  StringRef Tune = Subtarget.getTuneCPU();
  Generic = Tune.empty() || startsWithOneOf(Tune, "generic x86-64");

  auto Place = [&](MCRegister Reg, unsigned Slot) {
    Whole[Slot] = Reg;
    for (MCRegAliasIterator Alias(Reg, &Registers, true); Alias.isValid();
         ++Alias)
      Slots[(*Alias).id()] |= slotBit(Slot);
  };
  for (const MCRegisterClass &Class : Registers.regclasses()) {
    StringRef Name = Registers.getRegClassName(&Class);
    if (Name == "CCR")
      Place(Class.getRegister(0), FlagsSlot);
    if (!isOneOf(Name, "GR32 VK16 VR128X"))
      continue;
    for (MCRegister Reg : Class) {
      unsigned Number = Registers.getEncodingValue(Reg);
      if (Name != "GR32")
        Place(Reg, Number + (Name == "VK16" ? FirstMaskSlot : FirstVectorSlot));
      else if (Number != FlagsSlot && Number < FirstMaskSlot)
        Place(Reg, Number);
    }
  }
}

Trait X86Model::classify(unsigned Opcode) const {
  StringRef Name = Instructions.getName(Opcode);
  const MCInstrDesc &Desc = Instructions.get(Opcode);
  // These write dx without naming it.
  if (isOneOf(Name, "CWD MUL16r MUL16m IMUL16r IMUL16m"))
    return Trait::Narrow;
  if (Desc.getNumDefs() == 0 || Desc.operands()[0].RegClass < 0)
    return Trait::None;

  StringRef Result = Registers.getRegClassName(
      &Registers.getRegClass(Desc.operands()[0].RegClass));
  if (startsWithOneOf(Result, "GR8 GR16")) {
    // APX's new-destination and zero-upper forms write the whole register.
    if (isOneOf(Name, WidenedLater) || Name.contains("_ND") ||
        startsWithOneOf(Name, "SETZU IMULZU CFCMOV"))
      return Trait::None;
    return Name == "MOV8rm" ? Trait::ByteLoad : Trait::Narrow;
  }

  if (startsWithOneOf(Name, Idioms) ||
      (isOneOf(Name, "SBB32rr SBB64rr") &&
       Subtarget.checkFeatures("+sbb-dep-breaking")))
    return Trait::Idiom;

  for (const OutputDependency &Row : OutputDependencies) {
    if (!startsWithOneOf(Name, Row.Opcodes))
      continue;
    if (Generic)
      return Row.IfGeneric;
    if (isOneOf(Subtarget.getTuneCPU(), Row.CPUs))
      return Trait::WaitsForOutput;
  }
  return Trait::None;
}

Trait X86Model::traitOf(unsigned Opcode) {
  if (!Traits[Opcode])
    Traits[Opcode] = classify(Opcode);
  return *Traits[Opcode];
}

unsigned X86Model::opcode(StringRef Name) {
  auto [Known, IsNew] = Opcodes.try_emplace(Name, 0);
  while (IsNew && Instructions.getName(Known->second) != Name)
    if (++Known->second == Instructions.getNumOpcodes())
      report_fatal_error("Hotlane: this LLVM has no x86 opcode " + Name);
  return Known->second;
}

bool X86Model::canWiden(unsigned Opcode, MCRegister Result) const {
  return isOneOf(Instructions.getName(Opcode), "MOV8ri MOV16ri MOV8rm") &&
         !isOneOf(Registers.getName(Result), "AH BH CH DH");
}

// LLVM models generic code on Sandy Bridge, but it runs on far larger cores.
int X86Model::width() const {
  return Generic ? 6 : Subtarget.getSchedModel().IssueWidth;
}

// The floor covers CPUs that have no model, and those that run in order.
int X86Model::window() const {
  int Modelled = Subtarget.getSchedModel().MicroOpBufferSize;
  return Generic ? 512 : std::max(Modelled, 128);
}
