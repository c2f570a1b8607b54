#include "Run/Disassembler.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace hotlane;

Error Disassembler::create(const Triple &Machine) {
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllDisassemblers();
  std::string Problem;
  const Target *T = TargetRegistry::lookupTarget(Machine, Problem);
  if (!T)
    return createStringError(Problem);
  Registers.reset(T->createMCRegInfo(Machine));
  AsmInfo.reset(T->createMCAsmInfo(*Registers, Machine, Options));
  Subtarget.reset(T->createMCSubtargetInfo(Machine, "", ""));
  Instructions.reset(T->createMCInstrInfo());
  Analysis.reset(T->createMCInstrAnalysis(Instructions.get()));
  Context = std::make_unique<MCContext>(Machine, AsmInfo.get(), Registers.get(),
                                        Subtarget.get());
  Decoder.reset(T->createMCDisassembler(*Subtarget, *Context));
  if (!Analysis || !Decoder)
    return createStringError("cannot disassemble " + Machine.getArchName());
  return Error::success();
}

uint64_t Disassembler::decode(ArrayRef<uint8_t> Bytes, uint64_t Address,
                              MCInst &Inst) const {
  uint64_t Size = 0;
  return Decoder->getInstruction(Inst, Size, Bytes, Address, nulls()) ? Size
                                                                      : 0;
}
