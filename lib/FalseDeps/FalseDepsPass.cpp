// Applies planned fixes, and says what was done and why.

#include "hotlane/FalseDeps/FalseDepsPass.h"
#include "hotlane/CodeGen/MachineTemperature.h"
#include "hotlane/FalseDeps/Fixes.h"
#include "hotlane/Support/Scope.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/CodeGen/LazyMachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hotlane;

using Named = DiagnosticInfoOptimizationBase::Argument;

static constexpr char PassName[] = "hotlane-false-deps";

char hotlane::FalseDepsID;

const char *hotlane::falseDepsRefusal(const Function &F) {
  if (const char *Reason = outOfScope(F))
    return Reason;
  return F.getParent()->getTargetTriple().isX86() ? nullptr
                                                  : "the target is not x86";
}

static void insertZero(const Fix &Plan, Fix::Point Where, X86Model &Model) {
  const TargetInstrInfo &TII =
      *Where.Block->getParent()->getSubtarget().getInstrInfo();
  auto Before = Where.Before ? MachineBasicBlock::iterator(Where.Before)
                             : Where.Block->end();
  auto Build = [&](StringRef Name) {
    return BuildMI(*Where.Block, Before,
                   Where.Before ? Where.Before->getDebugLoc() : DebugLoc(),
                   TII.get(Model.opcode(Name)), Model.registerIn(Plan.Slot));
  };
  if (Plan.What == Remedy::ZeroKeepingFlags) {
    Build("MOV32ri").addImm(0);
    return;
  }
  // The target expands these into the xor that suits the subtarget.
  MachineInstr *Zero =
      Build(!X86Model::isVector(Plan.Slot)   ? "MOV32r0"
            : X86Model::needsEvex(Plan.Slot) ? "AVX512_128_SET0"
                                             : "V_SET0");
  for (MachineOperand &Flags : Zero->implicit_operands())
    Flags.setIsDead();
  TII.expandPostRAPseudo(*Zero);
}

static void widen(MachineInstr &MI, unsigned Slot, X86Model &Model) {
  MachineFunction &MF = *MI.getMF();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  MCRegister Whole = Model.registerIn(Slot);
  unsigned Part = TRI.getSubRegIndex(Whole, MI.getOperand(0).getReg());

  bool IsLoad = MI.mayLoad();
  MI.setDesc(MF.getSubtarget().getInstrInfo()->get(
      Model.opcode(IsLoad ? "MOVZX32rm8" : "MOV32ri")));
  MI.getOperand(0).setReg(Whole);
  if (!IsLoad)
    MI.getOperand(1).setImm(MI.getOperand(1).getImm() &
                            maxUIntN(TRI.getSubRegIdxSize(Part)));

  if (unsigned Number = MI.peekDebugInstrNum()) {
    MI.dropDebugNumber();
    MF.makeDebugValueSubstitution({Number, 0}, {MI.getDebugInstrNum(), 0},
                                  Part);
  }
}

static void apply(const Fix &Plan, X86Model &Model) {
  const Hazard &Site = *Plan.Site;
  if (Plan.What == Remedy::UseSource || Site.canChoose())
    for (unsigned Operand : Site.Loose) {
      MachineOperand &MO = Site.MI->getOperand(Operand);
      MO.setReg(registerFor(*Site.MI, Operand, Plan.Slot, Model));
      MO.setIsKill(false);
    }
  if (Plan.What == Remedy::Widen)
    widen(*Site.MI, Plan.Slot, Model);
  for (Fix::Point Where : Plan.Points)
    insertZero(Plan, Where, Model);
}

namespace {
struct Wording {
  /// The remark's name, and the text on each side of the register.
  StringLiteral Name, Before, After;
};
} // namespace

static Wording wordingOf(Remedy What) {
  switch (What) {
  case Remedy::UseSource:
    return {"UseSource", "reads ", " instead, which it waits for anyway"};
  case Remedy::UseIdle:
    return {"UseIdle", "reads idle ", " instead"};
  case Remedy::ZeroBeforeLoop:
    return {"ZeroBeforeLoop", "reads ", ", zeroed before the loop"};
  case Remedy::Widen:
    return {"Widen", "widened to write all of ", ""};
  case Remedy::Zero:
    return {"Zero", "zeroed ", " first"};
  case Remedy::ZeroKeepingFlags:
    return {"ZeroKeepingFlags", "zeroed ", " with a move, as flags are live"};
  case Remedy::NoneInColdCode:
    return {"Cold", "still waits for ", ", as the code is cold"};
  case Remedy::NoneAtMinSize:
    return {"MinSize", "still waits for ", ", as the function is minsize"};
  case Remedy::NoneForMask:
    return {"Mask", "still waits for ", ", as no mask is known to be idle"};
  case Remedy::NoneWhileLive:
    return {"Live", "still waits for ", ", which is live or preserved"};
  }
  llvm_unreachable("unknown remedy");
}

static StringRef causeOf(Timing Write) {
  switch (Write) {
  case Timing::Computed:
  case Timing::Constant:
    return "the last write may still be in flight";
  case Timing::Entry:
    return "the last write is unknown at function entry";
  case Timing::Call:
    return "the last write is unknown after a call";
  case Timing::InlineAsm:
    return "the last write is unknown after inline assembly";
  case Timing::LandingPad:
    return "the last write is unknown in a landing pad";
  }
  llvm_unreachable("unknown timing");
}

template <typename Remark>
static Remark explain(const Fix &Plan, const X86Model &Model) {
  const MachineInstr &MI = *Plan.Site->MI;
  const TargetSubtargetInfo &Subtarget = MI.getMF()->getSubtarget();
  StringRef Reg =
      Subtarget.getRegisterInfo()->getName(Model.registerIn(Plan.Slot));
  Wording Words = wordingOf(Plan.What);

  Remark Note(PassName, Words.Name, MI.getDebugLoc(), MI.getParent());
  Note << Named("Instruction",
                Subtarget.getInstrInfo()->getName(MI.getOpcode()))
       << " in " << Named("Function", MI.getMF()->getName()) << ": "
       << Words.Before << Named("Register", Reg.lower()) << Words.After;
  if (Plan.Why && Plan.Why->CycleLatency)
    Note << "; the false dependency closes a loop-carried chain of "
         << Named("Cycles", Plan.Why->CycleLatency) << " cycles";
  else if (Plan.Why)
    Note << "; " << Named("Cause", causeOf(Plan.Why->Write));
  return Note;
}

namespace {

class FalseDepsPass : public MachineFunctionPass {
public:
  explicit FalseDepsPass(const FalseDepsOptions &Options)
      : MachineFunctionPass(FalseDepsID), Options(Options) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesCFG();
    Usage.addRequired<LazyMachineBlockFrequencyInfoPass>();
    Usage.addRequired<ProfileSummaryInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override;

  bool doFinalization(Module &) override {
    Models.clear();
    return false;
  }

private:
  X86Model &modelFor(const TargetSubtargetInfo &Subtarget) {
    std::unique_ptr<X86Model> &Model = Models[&Subtarget];
    if (!Model)
      Model = std::make_unique<X86Model>(Subtarget, *Subtarget.getInstrInfo(),
                                         *Subtarget.getRegisterInfo());
    return *Model;
  }

  FalseDepsOptions Options;
  DenseMap<const TargetSubtargetInfo *, std::unique_ptr<X86Model>> Models;
};

} // namespace

bool FalseDepsPass::runOnMachineFunction(MachineFunction &MF) {
  // -run-pass may be given code from before register allocation.
  if (falseDepsRefusal(MF.getFunction()) || skipFunction(MF.getFunction()) ||
      !MF.getProperties().hasNoVRegs())
    return false;

  ScopedCheck Check(MF, snapshotValues, Options.Verify);
  X86Model &Model = modelFor(MF.getSubtarget());
  std::vector<Hazard> Hazards = findHazards(MF, Model);

  // Each request to the lazy analysis frees its previous answer.
  MachineBlockFrequencyInfo *Solved = nullptr;
  auto Frequencies = [&] {
    if (!Solved)
      Solved = &getAnalysis<LazyMachineBlockFrequencyInfoPass>().getBFI();
    return Solved;
  };
  std::vector<Temperature> Known;
  auto IsCold = [&](const MachineBasicBlock &MBB) -> bool {
    if (Known.empty() && !mayHaveColdBlocks(MF))
      Known.resize(MF.getNumBlockIDs());
    if (Known.empty())
      Known = blockTemperatures(
          MF, *Frequencies(),
          &getAnalysis<ProfileSummaryInfoWrapperPass>().getPSI());
    return Known[MBB.getNumber()].Is == Temperature::Cold;
  };

  bool ShowsHotness =
      MF.getFunction().getContext().getDiagnosticsHotnessRequested();
  MachineOptimizationRemarkEmitter Remarks(MF, ShowsHotness ? Frequencies()
                                                            : nullptr);
  bool Changed = false;
  for (const Fix &Plan :
       planFixes(MF, Model, Hazards, Options,
                 Remarks.allowExtraAnalysis(PassName), IsCold)) {
    if (isRefusal(Plan.What))
      Remarks.emit([&] {
        return explain<MachineOptimizationRemarkMissed>(Plan, Model);
      });
    else
      Remarks.emit(
          [&] { return explain<MachineOptimizationRemark>(Plan, Model); });
    apply(Plan, Model);
    Changed |= !isRefusal(Plan.What) || Plan.Site->canChoose();
  }
  return Changed;
}

MachineFunctionPass *
hotlane::createFalseDepsPass(const FalseDepsOptions &Options) {
  return new FalseDepsPass(Options);
}
