// Picks registers and places for fixes. All that keeps a fix from changing a
// live value is in this file: each one writes only where Liveness allows it.

#include "hotlane/FalseDeps/Fixes.h"
#include "llvm/ADT/Sequence.h"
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
    for (const MachineBasicBlock *Next : MBB.successors())
      if (Next->isEHPad() || Next->isInlineAsmBrIndirectTarget())
        SideExits.push_back(Next);
  }

  void moveUpTo(MachineBasicBlock::iterator Before) {
    while (Point != Before) {
      const MachineInstr &MI = *--Point;
      // A throw or an asm goto skips the writes in the rest of the block.
      if (MI.isCall() || MI.isInlineAsm())
        for (const MachineBasicBlock *Exit : SideExits)
          Live.addLiveIns(*Exit);
      if (!MI.isDebugInstr())
        Live.stepBackward(MI);
    }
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
  SmallVector<const MachineBasicBlock *, 1> SideExits;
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
  std::optional<Fix> plan(const Hazard &Site, bool Explain);

private:
  struct LoopFacts {
    SlotSet Reads = 0, Writes = 0;
    /// Whether a register to zero on the way in was sought, and which it is.
    bool Tried = false;
    std::optional<unsigned> Zeroed;
  };

  SmallVector<unsigned, 16> candidates(const Hazard &Site) const;
  std::optional<unsigned> oldest(const Hazard &Site, ArrayRef<unsigned> Slots);
  std::optional<Remedy> whyNoBytes(const Fix &Plan) const;
  bool rename(Fix &Plan);
  bool zeroBeforeLoop(Fix &Plan, const MachineLoop &Loop,
                      ArrayRef<unsigned> Unwritten);
  void clearInPlace(Fix &Plan);
  MachineInstr *findDeadFlags(Liveness Here, unsigned Slot) const;
  void findLoops();
  MachineLoop *loopAround(const Hazard &Site);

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
  DenseMap<const MachineLoop *, LoopFacts> Facts;
};

} // namespace

void Planner::findLoops() {
  MachineDominatorTree Dominators(MF);
  Loops.emplace(Dominators);
  for (const MachineBasicBlock &MBB : MF)
    if (const MachineLoop *Loop = Loops->getLoopFor(&MBB)) {
      LoopFacts &Own = Facts[Loop];
      unsigned Block = Code.Numbers[MBB.getNumber()];
      for (unsigned At : seq(Code.Starts[Block], Code.Starts[Block + 1])) {
        Own.Reads |= Code.Operations[At].Reads;
        Own.Writes |= Code.Operations[At].Writes;
      }
    }
  auto OuterFirst = Loops->getLoopsInPreorder();
  for (const MachineLoop *Loop : reverse(OuterFirst))
    if (const MachineLoop *Outer = Loop->getParentLoop()) {
      Facts[Outer].Reads |= Facts[Loop].Reads;
      Facts[Outer].Writes |= Facts[Loop].Writes;
    }
}

MachineLoop *Planner::loopAround(const Hazard &Site) {
  if (!Loops)
    findLoops();
  return Loops->getLoopFor(Site.MI->getParent());
}

/// The registers that loose operands could name without a longer encoding.
SmallVector<unsigned, 16> Planner::candidates(const Hazard &Site) const {
  SmallVector<unsigned, 16> Slots;
  for (unsigned Slot = X86Model::FirstMaskSlot; !X86Model::needsEvex(Slot);
       ++Slot)
    if (!MF.getRegInfo().isReserved(Model.registerIn(Slot)) &&
        canName(Site, Slot, Model))
      Slots.push_back(Slot);
  return Slots;
}

/// Of \p Slots, the one that was written longest ago. Ties go to the highest,
/// which other functions use least.
std::optional<unsigned> Planner::oldest(const Hazard &Site,
                                        ArrayRef<unsigned> Slots) {
  std::optional<unsigned> Best;
  int Longest = INT_MIN;
  for (unsigned Slot : Slots) {
    int Distance = Stalls.clearance(*Site.At, Slot).Distance;
    if (Distance >= Longest)
      std::tie(Best, Longest) = std::pair(Slot, Distance);
  }
  return Best;
}

/// Zeroes one of \p Unwritten on each way into the loop.
bool Planner::zeroBeforeLoop(Fix &Plan, const MachineLoop &Loop,
                             ArrayRef<unsigned> Unwritten) {
  LoopFacts &Known = Facts[&Loop];
  if (std::exchange(Known.Tried, true)) {
    Plan.Slot = Known.Zeroed.value_or(Plan.Slot);
    return Known.Zeroed && is_contained(Unwritten, *Known.Zeroed);
  }

  SmallVector<Liveness, 1> Entries;
  for (MachineBasicBlock *From : Loop.getHeader()->predecessors()) {
    if (Loop.contains(From))
      continue;
    if (IsCold(*From))
      return false;
    Entries.emplace_back(*From, Model).moveUpTo(From->getFirstTerminator());
  }

  for (unsigned Slot : Unwritten) {
    if (CalleeSaved & slotBit(Slot) ||
        !all_of(Entries, [&](const Liveness &At) { return At.isFree(Slot); }))
      continue;
    for (Liveness &At : Entries)
      Plan.Points.push_back(
          {At.Block, At.Point == At.Block->end() ? nullptr : &*At.Point});
    Known.Zeroed = Plan.Slot = Slot;
    return true;
  }
  return false;
}

/// Why no instruction may be added or lengthened for this stall, if none may.
std::optional<Remedy> Planner::whyNoBytes(const Fix &Plan) const {
  if (X86Model::isMask(*Plan.Site->Awaited))
    return Remedy::NoneForMask;
  if (MF.getFunction().hasMinSize() && !Plan.Why->CycleLatency)
    return Remedy::NoneAtMinSize;
  if (IsCold(*Plan.Site->MI->getParent()))
    return Remedy::NoneInColdCode;
  return std::nullopt;
}

/// Names another register. Fails if even the best of them may be waited for.
bool Planner::rename(Fix &Plan) {
  const Hazard &Site = *Plan.Site;
  auto Use = [&](Remedy What, unsigned Slot) {
    Plan.What = What;
    Plan.Slot = Slot;
    return true;
  };
  SmallVector<unsigned, 16> Slots = candidates(Site);
  for (unsigned Slot : Slots)
    if (Stalls.clearance(*Site.At, Slot).isAmple())
      return Use(Remedy::UseIdle, Slot);

  MachineLoop *Loop = loopAround(Site);
  SmallVector<unsigned, 16> Unwritten;
  for (unsigned Slot : Slots)
    if (Loop && !(Facts[Loop].Writes & slotBit(Slot))) {
      // However late this one is, the loop must wait for it once anyway.
      if (Facts[Loop].Reads & slotBit(Slot))
        return Use(Remedy::UseIdle, Slot);
      Unwritten.push_back(Slot);
    }
  if (Unwritten.empty()) {
    Plan.Slot = oldest(Site, Slots).value_or(Plan.Slot);
    return false;
  }

  // A short loop could still wait for its caller's last result.
  const Function &F = MF.getFunction();
  if (!F.hasMinSize() && !F.hasFnAttribute(Attribute::NoImplicitFloat) &&
      !whyNoBytes(Plan) && zeroBeforeLoop(Plan, *Loop, Unwritten))
    return Use(Remedy::ZeroBeforeLoop, Plan.Slot);
  return Use(Remedy::UseIdle, *oldest(Site, Unwritten));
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

void Planner::clearInPlace(Fix &Plan) {
  MachineInstr &MI = *Plan.Site->MI;
  if (!Cursor || Cursor->Block != MI.getParent())
    Cursor.emplace(*MI.getParent(), Model);
  Cursor->moveUpTo(MI);

  SlotSet Result = Plan.Site->Overwritten;
  if (Plan.Site->canChoose() && Result &&
      canName(*Plan.Site, countr_zero(Result), Model))
    Plan.Slot = countr_zero(Result);
  if (!Cursor->isFree(Plan.Slot) || CalleeSaved & ~Result & slotBit(Plan.Slot))
    return;

  if (Model.canWiden(MI.getOpcode(), MI.getOperand(0).getReg()) &&
      (MI.mayLoad() || MI.getOperand(1).isImm())) {
    Plan.What = Remedy::Widen;
    return;
  }
  MachineInstr *Before =
      X86Model::isVector(Plan.Slot) ? &MI : findDeadFlags(*Cursor, Plan.Slot);
  Plan.What = Before ? Remedy::Zero : Remedy::ZeroKeepingFlags;
  Plan.Points.push_back({MI.getParent(), Before ? Before : &MI});
}

std::optional<Fix> Planner::plan(const Hazard &Site, bool Explain) {
  std::optional<Stall> Why =
      Stalls.judge(*Site.At, *Site.Awaited, Site.Level,
                   Explain || MF.getFunction().hasMinSize());
  if (!Why)
    return std::nullopt;
  Fix Plan{&Site, Remedy::NoneWhileLive, *Site.Awaited, Why, {}};

  if (Site.canChoose() && rename(Plan))
    return Plan;
  if (std::optional<Remedy> Refusal = whyNoBytes(Plan))
    Plan.What = *Refusal;
  else
    clearInPlace(Plan);
  return Plan;
}

std::vector<Fix>
hotlane::planFixes(MachineFunction &MF, X86Model &Model,
                   MutableArrayRef<Hazard> Hazards,
                   const FalseDepsOptions &Options, bool Explain,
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
      if (std::optional<Fix> Plan = Plans->plan(Site, Explain))
        Fixes.push_back(std::move(*Plan));
    if (Site.Source)
      Fixes.push_back({&Site, Remedy::UseSource, *Site.Source, {}, {}});
  }
  std::reverse(Fixes.begin(), Fixes.end());
  return Fixes;
}
