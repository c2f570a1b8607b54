// On x86, encodes each instruction with a placeholder for every symbol.

#include "hotlane/CodeGen/CodeSize.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace hotlane;

/// A typical x86 instruction, for what cannot be encoded yet.
static constexpr unsigned GuessedBytes = 4;

/// Pairs opcodes such as ADD32ri and ADD64ri32 with ADD32ri8 and ADD64ri8. The
/// assembly printer makes that choice, after layout.
static DenseMap<unsigned, unsigned> findShortForms(const MCInstrInfo &Info) {
  DenseMap<unsigned, unsigned> ShortForm;
  for (unsigned Short = 1; Short < Info.getNumOpcodes(); ++Short) {
    StringRef Name = Info.getName(Short);
    if (!Name.ends_with("i8"))
      continue;
    // Opcodes are sorted by name, so the full form is close before.
    for (unsigned Full = Short - std::min(Short, 8U); Full < Short; ++Full) {
      StringRef Other = Info.getName(Full);
      if (Other.consume_front(Name.drop_back()) &&
          (Other.empty() || Other == "32"))
        ShortForm[Full] = Short;
    }
  }
  return ShortForm;
}

CodeSizer::CodeSizer(const MachineFunction &MF) {
  const TargetMachine &TM = MF.getTarget();
  if (!TM.getTargetTriple().isX86())
    return;
  Emitter.reset(TM.getTarget().createMCCodeEmitter(*TM.getMCInstrInfo(),
                                                   MF.getContext()));
  ShortForm = findShortForms(*TM.getMCInstrInfo());
}

CodeSizer::~CodeSizer() = default;

unsigned CodeSizer::encodedBytes(const MachineInstr &MI) {
  MCInst Inst;
  Inst.setOpcode(MI.getOpcode());
  bool EndsInByte = false;
  for (const MachineOperand &Operand : MI.explicit_operands()) {
    EndsInByte = Operand.isImm() && isInt<8>(Operand.getImm());
    if (Operand.isReg())
      Inst.addOperand(MCOperand::createReg(Operand.getReg()));
    else
      Inst.addOperand(
          MCOperand::createImm(Operand.isImm() ? Operand.getImm() : 0x1234567));
  }
  if (EndsInByte)
    Inst.setOpcode(ShortForm.lookup_or(MI.getOpcode(), MI.getOpcode()));

  SmallVector<char, 16> Bytes;
  SmallVector<MCFixup, 2> Fixups;
  Emitter->encodeInstruction(Inst, Bytes, Fixups, MI.getMF()->getSubtarget());
  return Bytes.empty() ? GuessedBytes : Bytes.size();
}

unsigned CodeSizer::bytesOf(const MachineInstr &MI) {
  if (MI.isMetaInstruction() || MI.isBundle())
    return 0;
  const MachineFunction &MF = *MI.getMF();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  if (!Emitter)
    return TII.getInstSizeInBytes(MI);
  if (MI.isInlineAsm()) {
    // LLVM's figure assumes the longest instruction on every line.
    const MCAsmInfo &Asm = *MF.getTarget().getMCAsmInfo();
    return TII.getInlineAsmLength(MI.getOperand(0).getSymbolName(), Asm) /
           Asm.getMaxInstLength() * GuessedBytes;
  }
  return MI.isPseudo() ? GuessedBytes : encodedBytes(MI);
}
