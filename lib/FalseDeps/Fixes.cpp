// Picks registers and places for fixes. All that keeps a fix from changing a
// live value is in this file: each one writes only where Liveness allows it.

#include "hotlane/FalseDeps/Fixes.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace hotlane;

/// How many instructions an xor may move up to get above live flags.
static constexpr unsigned FlagSearch = 8;

namespace {

/// The registers that are live at a point, which moves up through one block.
class Liveness {
public:
  Liveness(MachineBasicBlock &MBB, const X86Model &Model)
      : Block(&MBB), Point(MBB.end()), Model(&Model),
        Live(*MBB.getParent()->getSubtarget().getRegisterInfo()) {
    if (MBB.getParent()->getRegInfo().tracksLiveness())
      Live.addLiveOuts(MBB);
    else
      Live.addUnits(BitVector(Live.getBitVector().size(), true));
  }

  void moveUpTo(MachineBasicBlock::iterator Before) {
    while (Point != Before)
      if (!(--Point)->isDebugInstr())
        Live.stepBackward(*Point);
  }

  /// Whether no part of the slot's register is live, and it is ours to write.
  bool isFree(unsigned Slot) const {
    MCRegister Reg = Model->registerIn(Slot);
    return Live.available(Reg) &&
           !Block->getParent()->getRegInfo().isReserved(Reg);
  }

  MachineBasicBlock *Block;
  MachineBasicBlock::iterator Point;

private:
  const X86Model *Model;
  LiveRegUnits Live;
};

class Planner {
public:
  Planner(MachineFunction &MF, X86Model &Model, const ExtractedCode &Code,
          function_ref<bool(const MachineBasicBlock &)> IsCold)
      : MF(MF), Model(Model), Code(Code), Stalls(Code), IsCold(IsCold) {
    const MachineRegisterInfo &MRI = MF.getRegInfo();
    for (const MCPhysReg *Reg = MRI.getCalleeSavedRegs(); *Reg; ++Reg)
      CalleeSaved |= Model.slotsOf(*Reg);
  }

  /// Hazards must come last first, which is the way that liveness flows.
  std::optional<Fix> plan(const Hazard &Site);

private:
  struct LoopUse {
    SlotSet Reads = 0, Writes = 0;
  };

  SmallVector<unsigned, 16> candidates(const Hazard &Site) const;
  std::optional<unsigned> findIdle(const Hazard &Site);
  bool zeroBeforeLoop(Fix &Plan);
  bool clearInPlace(Fix &Plan);
  MachineInstr *findDeadFlags(Liveness Here, unsigned Slot) const;
  std::pair<MachineLoop *, LoopUse> loopAround(const Hazard &Site);

  MachineFunction &MF;
  X86Model &Model;
  const ExtractedCode &Code;
  StallAnalysis Stalls;
  function_ref<bool(const MachineBasicBlock &)> IsCold;
  /// These are written only where the instruction itself writes them, which
  /// shows that they have been saved.
  SlotSet CalleeSaved = 0;
  std::optional<Liveness> Cursor;
  std::optional<MachineLoopInfo> Loops;
  DenseMap<const MachineLoop *, LoopUse> Uses;
  DenseMap<const MachineLoop *, unsigned> Zeroed;
};

} // namespace

std::pair<MachineLoop *, Planner::LoopUse>
Planner::loopAround(const Hazard &Site) {
  if (!Loops) {
    MachineDominatorTree Dominators(MF);
    Loops.emplace(Dominators);
  }
  MachineLoop *Loop = Loops->getLoopFor(Site.MI->getParent());
  if (!Loop)
    return {};
  auto [Known, IsNew] = Uses.try_emplace(Loop);
  if (IsNew)
    for (const MachineBasicBlock *MBB : Loop->blocks()) {
      unsigned Block = Code.Numbers[MBB->getNumber()];
      for (unsigned At = Code.Starts[Block]; At < Code.Starts[Block + 1];
           ++At) {
        Known->second.Reads |= Code.Operations[At].Reads;
        Known->second.Writes |= Code.Operations[At].Writes;
      }
    }
  return {Loop, Known->second};
}

/// The registers that loose operands could name without a longer encoding.
SmallVector<unsigned, 16> Planner::candidates(const Hazard &Site) const {
  SmallVector<unsigned, 16> Slots;
  for (unsigned Slot = X86Model::FirstVectorSlot; !X86Model::needsEvex(Slot);
       ++Slot)
    if (!MF.getRegInfo().isReserved(Model.registerIn(Slot)) &&
        canName(Site, Slot, Model))
      Slots.push_back(Slot);
  return Slots;
}

std::optional<unsigned> Planner::findIdle(const Hazard &Site) {
  SmallVector<unsigned, 16> Slots = candidates(Site);
  for (unsigned Slot : Slots)
    if (Stalls.clearance(*Site.At, Slot).isAmple())
      return Slot;
  // However late such a register is, the loop must wait for it once anyway.
  LoopUse Use = loopAround(Site).second;
  for (unsigned Slot : Slots)
    if (Use.Reads & ~Use.Writes & slotBit(Slot))
      return Slot;
  return std::nullopt;
}

bool Planner::zeroBeforeLoop(Fix &Plan) {
  auto [Loop, Use] = loopAround(*Plan.Site);
  if (!Loop || MF.getFunction().hasFnAttribute(Attribute::NoImplicitFloat))
    return false;

  auto Earlier = Zeroed.find(Loop);
  if (Earlier != Zeroed.end() && canName(*Plan.Site, Earlier->second, Model)) {
    Plan.Slot = Earlier->second;
    return true;
  }

  SmallVector<Liveness, 1> Entries;
  for (MachineBasicBlock *From : Loop->getHeader()->predecessors()) {
    if (Loop->contains(From))
      continue;
    if (IsCold(*From))
      return false;
    Entries.emplace_back(*From, Model).moveUpTo(From->getFirstTerminator());
  }

  for (unsigned Slot : candidates(*Plan.Site)) {
    if ((Use.Writes | CalleeSaved) & slotBit(Slot) ||
        !all_of(Entries, [&](const Liveness &At) { return At.isFree(Slot); }))
      continue;
    for (Liveness &At : Entries)
      Plan.Points.push_back(
          {At.Block, At.Point == At.Block->end() ? nullptr : &*At.Point});
    Plan.Slot = Zeroed[Loop] = Slot;
    return true;
  }
  return false;
}

/// The nearest instruction, going up from \p Here, before which an xor of the
/// register harms nothing and is not overwritten.
MachineInstr *Planner::findDeadFlags(Liveness Here, unsigned Slot) const {
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  unsigned Passed = 0;
  while (!Here.isFree(X86Model::FlagsSlot)) {
    if (Here.Point == Here.Block->begin())
      return nullptr;
    Here.moveUpTo(std::prev(Here.Point));
    const MachineInstr &MI = *Here.Point;
    // Not counted, so that -g changes nothing.
    if (MI.isDebugInstr() || MI.isCFIInstruction())
      continue;
    if (++Passed > FlagSearch || MI.isCall() || MI.isLabel() ||
        MI.hasUnmodeledSideEffects() || MI.isInlineAsm() || MI.isBundle() ||
        MI.getFlag(MachineInstr::FrameSetup) ||
        MI.modifiesRegister(Model.registerIn(Slot), TRI) || !Here.isFree(Slot))
      return nullptr;
  }
  return &*Here.Point;
}

bool Planner::clearInPlace(Fix &Plan) {
  MachineInstr &MI = *Plan.Site->MI;
  if (!Cursor || Cursor->Block != MI.getParent())
    Cursor.emplace(*MI.getParent(), Model);
  Cursor->moveUpTo(MI);

  SlotSet Result = Plan.Site->Overwritten;
  if (Plan.Site->canChoose() && Result &&
      canName(*Plan.Site, countr_zero(Result), Model))
    Plan.Slot = countr_zero(Result);
  if (!Cursor->isFree(Plan.Slot) || CalleeSaved & ~Result & slotBit(Plan.Slot))
    return false;

  if (Model.canWiden(MI.getOpcode(), MI.getOperand(0).getReg()) &&
      (MI.mayLoad() || MI.getOperand(1).isImm())) {
    Plan.What = Remedy::Widen;
    return true;
  }
  MachineInstr *Before =
      X86Model::isVector(Plan.Slot) ? &MI : findDeadFlags(*Cursor, Plan.Slot);
  Plan.What = Before ? Remedy::Zero : Remedy::ZeroKeepingFlags;
  Plan.Points.push_back({MI.getParent(), Before ? Before : &MI});
  return true;
}

std::optional<Fix> Planner::plan(const Hazard &Site) {
  std::optional<Stall> Why = Stalls.judge(*Site.At, *Site.Awaited, Site.Level);
  if (!Why)
    return std::nullopt;
  Fix Plan{&Site, Remedy::NoneWhileLive, *Site.Awaited, Why, {}};

  if (std::optional<unsigned> Idle =
          Site.canChoose() ? findIdle(Site) : std::nullopt) {
    Plan.What = Remedy::UseIdle;
    Plan.Slot = *Idle;
  } else if (MF.getFunction().hasMinSize() && !Why->CycleLatency) {
    Plan.What = Remedy::NoneAtMinSize;
  } else if (IsCold(*Site.MI->getParent())) {
    Plan.What = Remedy::NoneInColdCode;
  } else if (Site.canChoose() && zeroBeforeLoop(Plan)) {
    Plan.What = Remedy::ZeroBeforeLoop;
  } else if (!clearInPlace(Plan)) {
    Plan.Slot = *Site.Awaited;
  }
  return Plan;
}

std::vector<Fix>
hotlane::planFixes(MachineFunction &MF, X86Model &Model,
                   MutableArrayRef<Hazard> Hazards,
                   const FalseDepsOptions &Options,
                   function_ref<bool(const MachineBasicBlock &)> IsCold) {
  ExtractedCode Code;
  std::optional<Planner> Plans;
  if (any_of(Hazards, [](const Hazard &Site) { return Site.Awaited; })) {
    Code = extractCode(MF, Model, Hazards);
    if (Options.Window)
      Code.Window = std::min(Options.Window, FalseDepsOptions::MaxWindow);
    Plans.emplace(MF, Model, Code, IsCold);
  }

  std::vector<Fix> Fixes;
  for (const Hazard &Site : reverse(Hazards)) {
    if (Site.At && Site.Awaited)
      if (std::optional<Fix> Plan = Plans->plan(Site))
        Fixes.push_back(std::move(*Plan));
    if (Site.Source)
      Fixes.push_back({&Site, Remedy::UseSource, *Site.Source, {}, {}});
  }
  std::reverse(Fixes.begin(), Fixes.end());
  return Fixes;
}
