// Turns x86 machine instructions into effects on lanes.
//
//     $eax = MOVZX32rr8 $cl      rax[0] = rcx[0], rax[1..7] = 0
//     $al  = SETCCr 4            rax[0] = result 0 of SETCCr(eflags)
//     $eax = KILL $al            rax[1..7] = undefined
//
// Live-in lists and the `killed` and `dead` flags are never read.

#include "Effects.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace hotlane;

namespace {

using Lanes = SmallVector<Lane, 8>;
constexpr Source Zero = {Source::Constant, 0};

/// An integer move, as its name describes it: MOVZX32rm8 and the like.
struct Move {
  /// 'r' for a register, 'm' for memory, 'i' for an immediate.
  char From;
  unsigned Bytes;
  bool Signed;
};

class Describer {
public:
  explicit Describer(const MachineFunction &MF);

  Effect describe(const MachineInstr &MI) const;
  std::vector<StringRef> laneNames() const;

private:
  void addOwner(MCRegister Reg, unsigned Count);
  void write(Effect &E, MCRegister Reg, ArrayRef<Source> Values) const;
  bool describeMove(const MachineInstr &MI, Effect &E) const;
  void describeOpaque(const MachineInstr &MI, Effect &E) const;
  bool isNote(const MachineOperand &Operand) const;
  void undefineRest(const MachineInstr &MI, Effect &E) const;

  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  /// Each register's lanes, low byte first.
  std::vector<Lanes> LanesOf;
  /// The register that a call must preserve for a lane to survive.
  std::vector<MCRegister> Owners;
  /// The general registers' lanes come first, eight each.
  unsigned NumByteLanes = 0;
  /// What other functions can see, arguments and results aside.
  std::vector<Source> SeenAtCall, SeenAtReturn;
};

} // namespace

static std::optional<Move> parseMove(StringRef Name) {
  if (!Name.consume_front("MOV"))
    return std::nullopt;
  bool Signed = Name.consume_front("SX");
  bool Extends = Signed || Name.consume_front("ZX");
  unsigned Bits;
  if (Name.consumeInteger(10, Bits) || !Name.consume_front("r") ||
      Name.empty() || !StringRef("rmi").contains(Name.front()))
    return std::nullopt;
  char From = Name.front();
  if (Extends && Name.drop_front().split('_').first.getAsInteger(10, Bits))
    return std::nullopt;
  return Move{From, Bits / 8, Signed};
}

static bool isZeroIdiom(const MachineInstr &MI, StringRef Name) {
  return Name.contains("XOR") && Name.contains("rr") &&
         MI.getNumExplicitOperands() == 3 && MI.getOperand(1).isReg() &&
         MI.getOperand(2).isReg() &&
         MI.getOperand(1).getReg() == MI.getOperand(2).getReg();
}

Describer::Describer(const MachineFunction &MF)
    : TII(*MF.getSubtarget().getInstrInfo()),
      TRI(*MF.getSubtarget().getRegisterInfo()), LanesOf(TRI.getNumRegs()) {
  for (const TargetRegisterClass *Class : TRI.regclasses())
    if (StringRef(TRI.getRegClassName(Class)) == "GR64")
      for (MCRegister Reg : *Class)
        addOwner(Reg, 8);
  NumByteLanes = Owners.size();
  for (MCRegUnit Unit : TRI.regunits()) {
    MCRegister Root = *MCRegUnitRootIterator(Unit, &TRI);
    if (none_of(TRI.superregs_inclusive(Root), [&](MCRegister Super) {
          return !LanesOf[Super].empty() && LanesOf[Super][0] < NumByteLanes;
        }))
      addOwner(Root, 1);
  }

  const MachineRegisterInfo &MRI = MF.getRegInfo();
  BitVector AtCall = MF.getFrameInfo().getPristineRegs(MF);
  BitVector AtReturn(TRI.getNumRegs());
  for (const MCPhysReg *Saved = MRI.getCalleeSavedRegs(); *Saved; ++Saved)
    AtReturn.set(*Saved);
  for (auto [Index, Owner] : enumerate(Owners)) {
    auto Holds = [&, Owner = Owner](const BitVector &Set) {
      return MRI.isReserved(Owner) || any_of(Set.set_bits(), [&](unsigned Reg) {
               return TRI.regsOverlap(Reg, Owner);
             });
    };
    Source Value = {Source::Copy, static_cast<Lane>(Index)};
    if (Holds(AtCall))
      SeenAtCall.push_back(Value);
    if (Holds(AtReturn))
      SeenAtReturn.push_back(Value);
  }
}

void Describer::addOwner(MCRegister Reg, unsigned Count) {
  unsigned First = Owners.size();
  Owners.insert(Owners.end(), Count, Reg);
  for (MCRegister Super : TRI.superregs_inclusive(Reg))
    append_range(LanesOf[Super], seq(First, First + Count));
  for (MCSubRegIndexIterator Part(Reg, &TRI); Part.isValid(); ++Part) {
    unsigned Low = First + TRI.getSubRegIdxOffset(Part.getSubRegIndex()) / 8;
    unsigned Size = TRI.getSubRegIdxSize(Part.getSubRegIndex()) / 8;
    if (Low + Size <= First + Count)
      append_range(LanesOf[Part.getSubReg()], seq(Low, Low + Size));
  }
}

std::vector<StringRef> Describer::laneNames() const {
  std::vector<StringRef> Names;
  for (MCRegister Owner : Owners)
    Names.push_back(TRI.getName(Owner));
  return Names;
}

/// Writes \p Values to the low lanes of \p Reg, and zero to its others.
void Describer::write(Effect &E, MCRegister Reg,
                      ArrayRef<Source> Values) const {
  const Lanes &Own = LanesOf[Reg];
  for (auto [Index, To] : enumerate(Own))
    E.Writes.emplace_back(To, Index < Values.size() ? Values[Index] : Zero);
  if (Own.size() == 4 && Own[0] < NumByteLanes)
    for (Lane To : Own)
      E.Writes.emplace_back(To + 4, Zero);
}

/// Spells out \p MI if it only copies lanes or writes constants.
bool Describer::describeMove(const MachineInstr &MI, Effect &E) const {
  SmallVector<Source, 8> Values;
  std::optional<Move> Kind = parseMove(E.Name);
  if (isZeroIdiom(MI, E.Name)) {
    for (MCRegister Flags : MI.getDesc().implicit_defs())
      write(E, Flags, {});
  } else if (Kind && Kind->From == 'r' && !Kind->Signed) {
    const MachineOperand &Input = MI.getOperand(1);
    for (Lane From : LanesOf[Input.getReg()])
      Values.push_back(
          {Input.isUndef() ? Source::Undefined : Source::Copy, From});
  } else if (Kind && Kind->From == 'i' && MI.getOperand(1).isImm()) {
    uint64_t Number = MI.getOperand(1).getImm();
    for (unsigned Byte = 0; Byte < Kind->Bytes; ++Byte, Number >>= 8)
      Values.push_back({Source::Constant, static_cast<uint8_t>(Number)});
  } else {
    return false;
  }
  write(E, MI.getOperand(0).getReg(), Values);
  return true;
}

/// Whether \p Operand only tells LLVM about liveness: the processor knows
/// nothing of the `implicit-def $eax` on a write to $al.
bool Describer::isNote(const MachineOperand &Operand) const {
  const MachineInstr &MI = *Operand.getParent();
  if (MI.isKill() || MI.isImplicitDef())
    return true;
  if (!Operand.isImplicit() || MI.isCall() || MI.isReturn() || MI.isInlineAsm())
    return false;
  const MCInstrDesc &Desc = MI.getDesc();
  Register Reg = Operand.getReg();
  return !is_contained(Operand.isDef() ? Desc.implicit_defs()
                                       : Desc.implicit_uses(),
                       Reg) &&
         any_of(MI.operands(), [&](const MachineOperand &Other) {
           return &Other != &Operand && Other.isReg() && Other.getReg() &&
                  TRI.regsOverlap(Other.getReg(), Reg);
         });
}

void Describer::describeOpaque(const MachineInstr &MI, Effect &E) const {
  // A load or a sign extension is one operation, however wide its result.
  std::optional<Move> Kind = parseMove(E.Name);
  hash_code Hash = Kind ? hash_combine(Kind->From, Kind->Bytes, Kind->Signed)
                        : hash_value(MI.getOpcode());
  uint16_t NumResults = 0;
  auto NextResult = [&] { return Source{Source::Result, NumResults++}; };
  for (const MachineOperand &Operand : MI.operands())
    if (Operand.isRegMask())
      for (auto [Index, Owner] : enumerate(Owners))
        if (Operand.clobbersPhysReg(Owner))
          E.Writes.emplace_back(Index, NextResult());

  SmallVector<Register> Read;
  for (const MachineOperand &Operand : MI.operands()) {
    if (!Operand.isReg()) {
      Hash = Operand.isMBB() ? hash_combine(Hash, Operand.getMBB()->getNumber())
                             : hash_combine(Hash, Operand);
    } else if (isNote(Operand)) {
      continue;
    } else if (Operand.isUse()) {
      Hash = hash_combine(Hash, LanesOf[Operand.getReg()].size());
      for (Lane From : LanesOf[Operand.getReg()])
        E.Inputs.push_back(
            {Operand.isUndef() ? Source::Undefined : Source::Copy, From});
      // `sbb r, r` ignores r's value only while both operands name it.
      bool Repeats = is_contained(Read, Operand.getReg());
      E.Inputs.push_back(Repeats ? Zero : Source{Source::Undefined});
      Read.push_back(Operand.getReg());
    } else {
      SmallVector<Source, 8> Results(Kind && !Kind->Signed
                                         ? Kind->Bytes
                                         : LanesOf[Operand.getReg()].size());
      std::generate(Results.begin(), Results.end(), NextResult);
      write(E, Operand.getReg(), Results);
    }
  }
  if (MI.isReturn())
    append_range(E.Inputs, SeenAtReturn);
  else if (MI.isCall() || MI.isInlineAsm())
    append_range(E.Inputs, SeenAtCall);
  E.Operation = Hash;
}

/// A note that defines a register leaves undefined those of its lanes that the
/// instruction neither writes nor reads.
void Describer::undefineRest(const MachineInstr &MI, Effect &E) const {
  auto IsKept = [&](Lane Which) {
    return is_contained(make_first_range(E.Writes), Which) ||
           any_of(MI.all_uses(), [&](const MachineOperand &Use) {
             return !Use.isUndef() &&
                    is_contained(LanesOf[Use.getReg()], Which);
           });
  };
  Lanes Lost;
  for (const MachineOperand &Def : MI.all_defs())
    if (isNote(Def))
      for (Lane Which : LanesOf[Def.getReg()])
        // `$rax = KILL $eax` may rely on the zeros that came with $eax.
        if (!IsKept(Which < NumByteLanes && Which % 8 > 3 ? Which / 8 * 8 + 3
                                                          : Which))
          Lost.push_back(Which);
  for (Lane Which : Lost)
    E.Writes.emplace_back(Which, Source{Source::Undefined});
}

Effect Describer::describe(const MachineInstr &MI) const {
  Effect E;
  E.Name = TII.getName(MI.getOpcode());
  if (!MI.isKill() && !MI.isImplicitDef() && !describeMove(MI, E))
    describeOpaque(MI, E);
  undefineRest(MI, E);
  return E;
}

FunctionEffects hotlane::describeEffects(const MachineFunction &MF) {
  Describer Machine(MF);
  FunctionEffects Result;
  Result.LaneNames = Machine.laneNames();
  Result.Blocks.resize(MF.getNumBlockIDs());
  Result.Entry = MF.front().getNumber();
  for (const MachineBasicBlock &MBB : MF) {
    BlockEffects &Block = Result.Blocks[MBB.getNumber()];
    bool HasAsmGoto = false;
    for (const MachineInstr &MI : MBB.instrs()) {
      if (MI.isDebugInstr() || MI.isBundle())
        continue;
      HasAsmGoto |= MI.getOpcode() == TargetOpcode::INLINEASM_BR;
      if (MI.isCall() || MI.isInlineAsm())
        Block.LastCall = Block.Effects.size();
      Block.Effects.push_back(Machine.describe(MI));
    }
    for (const MachineBasicBlock *Next : MBB.successors()) {
      if (Next->isEHPad() ||
          (HasAsmGoto && Next->isInlineAsmBrIndirectTarget()))
        Block.Pads.push_back(Next->getNumber());
      // An asm goto may also fall into one of its labels.
      if (!Next->isEHPad())
        Block.Successors.push_back(Next->getNumber());
    }
  }
  return Result;
}
