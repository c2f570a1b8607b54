// A block cannot begin by adjusting the frame's offset, as nothing in it has
// yet moved the stack. Such a directive belongs to the block above.

#include "hotlane/CodeGen/StrayDirectives.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCDwarf.h"

using namespace llvm;

static const MCCFIInstruction &directiveOf(const MachineInstr &MI) {
  return MI.getMF()->getFrameInstructions()[MI.getOperand(0).getCFIIndex()];
}

static MachineInstr *strayIn(MachineBasicBlock &MBB) {
  auto First = MBB.getFirstNonDebugInstr();
  bool Stray =
      MBB.pred_size() == 1 && First != MBB.end() && First->isCFIInstruction() &&
      directiveOf(*First).getOperation() == MCCFIInstruction::OpAdjustCfaOffset;
  return Stray ? &*First : nullptr;
}

static bool rejoin(MachineBasicBlock &Head) {
  if (Head.succ_size() != 2)
    return false;
  MachineInstr *Kept = strayIn(**Head.succ_begin()),
               *Twin = strayIn(**Head.succ_rbegin());
  if (!Kept || !Twin ||
      directiveOf(*Kept).getOffset() != directiveOf(*Twin).getOffset())
    return false;
  const TargetSubtargetInfo &Subtarget = Head.getParent()->getSubtarget();
  Register Stack =
      Subtarget.getTargetLowering()->getStackPointerRegisterToSaveRestore();
  auto Moved = find_if(reverse(Head), [&](const MachineInstr &MI) {
    return MI.definesRegister(Stack, Subtarget.getRegisterInfo());
  });
  if (Moved == Head.rend() || Moved->isTerminator())
    return false;
  Head.insertAfter(Moved.getReverse(), Kept->removeFromParent());
  Twin->eraseFromParent();
  return true;
}

bool hotlane::rejoinStrayDirectives(MachineFunction &MF) {
  return count_if(MF, rejoin) > 0;
}
