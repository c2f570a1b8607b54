// LLVM's disassembler for one machine, with all that it needs kept alive.

#ifndef HOTLANE_TOOLS_RUN_DISASSEMBLER_H
#define HOTLANE_TOOLS_RUN_DISASSEMBLER_H

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCSubtargetInfo.h"

namespace hotlane {

class Disassembler {
public:
  llvm::Error create(const llvm::Triple &Machine);

  /// Returns the instruction's size, or 0 if \p Bytes start with none.
  uint64_t decode(llvm::ArrayRef<uint8_t> Bytes, uint64_t Address,
                  llvm::MCInst &Inst) const;

  std::unique_ptr<llvm::MCInstrInfo> Instructions;
  std::unique_ptr<llvm::MCInstrAnalysis> Analysis;

private:
  llvm::MCTargetOptions Options;
  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> AsmInfo;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  std::unique_ptr<llvm::MCContext> Context;
  std::unique_ptr<llvm::MCDisassembler> Decoder;
};

} // namespace hotlane

#endif
