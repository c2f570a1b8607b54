// Reads machine instructions: which wait needlessly, and what each one reads
// and writes.

#include "hotlane/FalseDeps/Hazards.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSchedule.h"

using namespace llvm;
using namespace hotlane;

MCRegister hotlane::registerFor(const MachineInstr &MI, unsigned Operand,
                                unsigned Slot, const X86Model &Model) {
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  for (MCRegister Reg : *TII.getRegClass(MI.getDesc(), Operand))
    if (Model.slotsOf(Reg) == slotBit(Slot))
      return Reg;
  return MCRegister();
}

bool hotlane::canName(const Hazard &Site, unsigned Slot,
                      const X86Model &Model) {
  return all_of(Site.Loose, [&](unsigned Operand) {
    return registerFor(*Site.MI, Operand, Slot, Model).isValid();
  });
}

static bool isIdiom(const MachineInstr &MI, X86Model &Model) {
  if (Model.traitOf(MI.getOpcode()) != Trait::Idiom ||
      MI.getNumExplicitOperands() != 3)
    return false;
  const MachineOperand &Left = MI.getOperand(1), &Right = MI.getOperand(2);
  return Left.isReg() && Right.isReg() && Left.getReg() == Right.getReg();
}

/// How suspect the result's old value is, if the instruction waits for it.
static std::optional<Suspicion> waitsForOutput(const MachineInstr &MI,
                                               const MachineFunction &MF,
                                               X86Model &Model) {
  Trait Kind = Model.traitOf(MI.getOpcode());
  if (Kind == Trait::Narrow ||
      (Kind == Trait::ByteLoad && MF.getFunction().hasOptSize()))
    return Suspicion::Frugal;
  const TargetSubtargetInfo &Subtarget = MF.getSubtarget();
  if (Kind == Trait::WaitsForOutput ||
      Subtarget.getInstrInfo()->getPartialRegUpdateClearance(
          MI, 0, Subtarget.getRegisterInfo()))
    return Suspicion::Eager;
  if (Kind == Trait::MayWaitForOutput)
    return Suspicion::Frugal;
  return std::nullopt;
}

/// The undef inputs, without those that form an address.
static auto undefInputs(const MachineInstr &MI) {
  return make_filter_range(MI.uses(), [&MI](const MachineOperand &MO) {
    ArrayRef<MCOperandInfo> Info = MI.getDesc().operands();
    return MO.isReg() && MO.isUndef() && MO.isUse() &&
           MO.getOperandNo() < Info.size() &&
           Info[MO.getOperandNo()].OperandType == MCOI::OPERAND_REGISTER;
  });
}

static std::optional<Hazard> describe(MachineInstr &MI,
                                      std::optional<Suspicion> Output,
                                      const X86Model &Model) {
  SlotSet Needed = 0;
  for (const MachineOperand &MO : MI.all_uses())
    Needed |= MO.isUndef() ? 0 : Model.slotsOf(MO.getReg());

  // Some instructions fault if an input is also their early-clobber result.
  bool Pinned = MI.getOperand(0).isEarlyClobber();
  SlotSet Bound = 0;
  for (const MachineOperand &MO : undefInputs(MI)) {
    SlotSet Slot = Model.slotsOf(MO.getReg());
    // LLVM builds a mask of all ones from k0, as a guess at an idle register.
    bool Renamable =
        X86Model::isMask(countr_zero(Slot)) ||
        (X86Model::isVector(countr_zero(Slot)) && MO.isRenamable());
    if (Pinned || MO.isTied() || !Renamable)
      Bound |= Slot & ~Needed;
  }

  Hazard Site;
  Site.MI = &MI;
  // Operands that name one register go on doing so: `sbb r, r` relies on it.
  for (const MachineOperand &MO : undefInputs(MI))
    if (Model.slotsOf(MO.getReg()) & ~(Needed | Bound))
      Site.Loose.push_back(MO.getOperandNo());

  SlotSet Result = 0;
  for (const MachineOperand &MO : MI.all_defs())
    Result |= Model.slotsOf(MO.getReg());
  Result &= ~(Needed | slotBit(X86Model::FlagsSlot));
  Site.Overwritten = Result;
  if (Output && !Bound && Result) {
    Bound = Result;
    Site.Level = *Output;
  }
  if (Bound)
    Site.Awaited = countr_zero(Bound & Result ? Bound & Result : Bound);
  if (Site.Loose.empty())
    return Bound ? std::optional(Site) : std::nullopt;

  for (SlotSet Left = Needed; Left && !Site.Source; Left &= Left - 1)
    if (canName(Site, countr_zero(Left), Model))
      Site.Source = countr_zero(Left);
  if (Site.Source)
    return Site;

  Site.Level = Suspicion::Eager;
  if (!Bound)
    Site.Awaited =
        countr_zero(Model.slotsOf(MI.getOperand(Site.Loose[0]).getReg()));
  if (!canName(Site, *Site.Awaited, Model))
    Site.Loose.clear();
  else if (Bound)
    Site.Source = Site.Awaited;
  return Site;
}

std::vector<Hazard> hotlane::findHazards(MachineFunction &MF, X86Model &Model) {
  std::vector<Hazard> Hazards;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (MI.isPseudo() || MI.getFlag(MachineInstr::FrameSetup) ||
          MI.getFlag(MachineInstr::FrameDestroy))
        continue;
      std::optional<Suspicion> Output = waitsForOutput(MI, MF, Model);
      // An instruction with no result, such as a push, holds nothing up.
      bool Undef = MI.getDesc().getNumDefs() && !undefInputs(MI).empty();
      if ((!Output && !Undef) || isIdiom(MI, Model))
        continue;
      if (std::optional<Hazard> Site = describe(MI, Output, Model))
        Hazards.push_back(*Site);
    }
  return Hazards;
}

namespace {

class Summarizer {
public:
  Summarizer(const MachineFunction &MF, X86Model &Model) : Model(Model) {
    Schedule.init(&MF.getSubtarget());
  }

  Operation summarize(const MachineInstr &MI) {
    Operation Op;
    for (const MachineOperand &MO : const_mi_bundle_ops(MI)) {
      if (MO.isRegMask())
        Op.Writes |= clobberedBy(MO.getRegMask());
      else if (MO.isReg() && MO.isDef())
        Op.Writes |= Model.slotsOf(MO.getReg());
      else if (MO.isReg() && !MO.isUndef())
        Op.Reads |= Model.slotsOf(MO.getReg());
    }

    Op.IsReturn = MI.isReturn();
    if (MI.isCall())
      Op.Finish = Timing::Call;
    else if (MI.isInlineAsm())
      Op.Finish = Timing::InlineAsm;
    else if (isIdiom(MI, Model) ||
             (!Op.Reads &&
              (MI.isMoveImmediate() || MI.isDereferenceableInvariantLoad())))
      Op.Finish = Timing::Constant;
    if (Op.Writes && Op.Finish == Timing::Computed && !MI.isBundle())
      Op.Latency = Schedule.computeInstrLatency(&MI);
    return Op;
  }

private:
  SlotSet clobberedBy(const uint32_t *Mask) {
    if (Mask != LastMask) {
      LastMask = Mask;
      Clobbered = 0;
      for (unsigned Slot = 0; Slot < NumSlots; ++Slot)
        if (MachineOperand::clobbersPhysReg(Mask, Model.registerIn(Slot)))
          Clobbered |= slotBit(Slot);
    }
    return Clobbered;
  }

  X86Model &Model;
  TargetSchedModel Schedule;
  const uint32_t *LastMask = nullptr;
  SlotSet Clobbered = 0;
};

} // namespace

ExtractedCode hotlane::extractCode(const MachineFunction &MF, X86Model &Model,
                                   MutableArrayRef<Hazard> Hazards) {
  ExtractedCode Code;
  Code.Width = Model.width();
  Code.Window = Model.window();
  Code.Numbers.resize(MF.getNumBlockIDs());
  ReversePostOrderTraversal<const MachineFunction *> Order(&MF);
  for (auto [Number, MBB] : enumerate(Order))
    Code.Numbers[MBB->getNumber()] = Number;

  // Each block's hazards are in order, so only its first need be looked up.
  std::vector<Hazard *> First(MF.getNumBlockIDs(), Hazards.end());
  for (Hazard &Site : reverse(Hazards))
    First[Site.MI->getParent()->getNumber()] = &Site;

  Summarizer Summary(MF, Model);
  for (const MachineBasicBlock *MBB : Order) {
    auto &Successors = Code.Successors.emplace_back();
    for (const MachineBasicBlock *Next : MBB->successors())
      Successors.push_back(Code.Numbers[Next->getNumber()]);

    Code.Starts.push_back(Code.Operations.size());
    if (MBB->isEntryBlock() || MBB->isEHPad())
      Code.Operations.push_back(
          {0, ~SlotSet(0), 0, 0,
           MBB->isEHPad() ? Timing::LandingPad : Timing::Entry});

    Hazard *Site = First[MBB->getNumber()];
    for (const MachineInstr &MI : *MBB) {
      if (MI.isMetaInstruction())
        continue;
      Operation Op = Summary.summarize(MI);
      if (Site != Hazards.end() && Site->MI == &MI) {
        Site->At = {Code.Numbers[MBB->getNumber()],
                    unsigned(Code.Operations.size())};
        Op.Waits = Site->Awaited ? slotBit(*Site->Awaited) : 0;
        Op.Finish = Timing::Computed;
        ++Site;
      }
      Code.Operations.push_back(Op);
    }
  }
  Code.Starts.push_back(Code.Operations.size());
  return Code;
}
