#include "hotlane/CodeGen/Parts.h"
#include "hotlane/Frequency/Temperature.h"
#include "llvm/CodeGen/BasicBlockSectionUtils.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PseudoProbe.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace hotlane;

char hotlane::SplitID;

/// Whether code may take one label's address from another's, which the
/// assembler can do only within a section.
static bool holdsLabels(const MachineBasicBlock &MBB) {
  return MBB.isIRBlockAddressTaken() || MBB.isInlineAsmBrIndirectTarget() ||
         any_of(MBB, [](const MachineInstr &MI) {
           return MI.isInlineAsm() && *MI.getOperand(0).getSymbolName();
         });
}

static bool maySplit(const MachineFunction &MF) {
  const TargetMachine &TM = MF.getTarget();
  const Function &F = MF.getFunction();
  // Stock's own ways to make sections would start from ours. Stack maps and
  // XRay's tables hold offsets from the function's entry. A new section's
  // unwind table would forget that the return address is signed.
  return TM.getTargetTriple().isOSBinFormatELF() &&
         !TM.Options.EnableMachineFunctionSplitter &&
         TM.getBBSectionsType() == BasicBlockSection::None &&
         TM.getCodeModel() != CodeModel::Large &&
         TM.getCodeModel() != CodeModel::Kernel && !F.hasOptSize() &&
         !MF.getFrameInfo().hasStackMap() &&
         !MF.getFrameInfo().hasPatchPoint() &&
         !F.hasFnAttribute("xray-instruction-threshold") &&
         !F.hasFnAttribute("function-instrument") &&
         !F.hasFnAttribute("sign-return-address") &&
         !F.hasFnAttribute("ptrauth-returns") &&
         !F.hasMetadata(LLVMContext::MD_pcsections) &&
         MF.getSubtarget().getInstrInfo()->isFunctionSafeToSplit(MF);
}

/// By block number, whether a block starts with the frame as the prologue left
/// it. LLVM begins each section's unwind table with that state.
static BitVector startsInFrame(const MachineFunction &MF) {
  auto Has = [](const MachineBasicBlock &MBB, MachineInstr::MIFlag Flag) {
    return any_of(MBB.instrs(),
                  [&](const MachineInstr &MI) { return MI.getFlag(Flag); });
  };
  auto SetsUp = [&](const MachineBasicBlock &MBB) {
    return Has(MBB, MachineInstr::FrameSetup);
  };
  SmallVector<const MachineBasicBlock *> Work(
      make_pointer_range(make_filter_range(MF, SetsUp)));
  BitVector Inside(MF.getNumBlockIDs(), Work.empty());
  while (!Work.empty()) {
    const MachineBasicBlock *MBB = Work.pop_back_val();
    if (Has(*MBB, MachineInstr::FrameDestroy))
      continue;
    for (const MachineBasicBlock *Next : MBB->successors())
      if (!Inside[Next->getNumber()] && !SetsUp(*Next)) {
        Inside.set(Next->getNumber());
        Work.push_back(Next);
      }
  }
  return Inside;
}

void hotlane::proposeParts(MachineGraph &Function,
                           const ProfileSummaryInfo &PSI, bool Anywhere) {
  MachineFunction &MF = *Function.Blocks.front()->getParent();
  FunctionTemperature Heat(MF.getFunction(), &PSI);
  if ((!Anywhere && !Heat.Count.value_or(0)) || !maySplit(MF))
    return;
  BitVector InFrame = startsInFrame(MF);
  for (auto [MBB, B] : zip_equal(Function.Blocks, Function.Graph.Blocks)) {
    if (!InFrame[MBB->getNumber()] || holdsLabels(*MBB) ||
        !MF.getSubtarget().getInstrInfo()->isMBBSafeToSplitToCold(*MBB))
      continue;
    B.Belongs = Anywhere || Heat.neverRan(B.Frequency) ? Part::Unused
                : Heat.isOutsideHotSet(B.Frequency)    ? Part::Lukewarm
                                                       : Part::Hot;
    B.KnownCold |= B.Belongs != Part::Hot;
  }
}

void hotlane::markPart(MachineBasicBlock &MBB, Part Belongs) {
  if (Belongs != Part::Hot)
    MBB.setSectionID(Belongs == Part::Unused ? MBBSectionID::ColdSectionID
                                             : MBBSectionID(1));
}

/// A probe's place is written as its distance from the function's entry.
static void dropProbes(MachineBasicBlock &MBB) {
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    const DILocation *At = MI.getDebugLoc();
    if (MI.isPseudoProbe())
      MI.eraseFromParent();
    else if (At &&
             DILocation::isPseudoProbeDiscriminator(At->getDiscriminator()))
      MI.setDebugLoc(At->cloneWithDiscriminator(0));
  }
}

namespace {

struct SplitPass : MachineFunctionPass {
  SplitPass() : MachineFunctionPass(SplitID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    auto IsMoved = [](const MachineBasicBlock &MBB) {
      return MBB.getSectionID() != MBBSectionID(0);
    };
    if (MF.hasBBSections() || none_of(MF, IsMoved))
      return false;
    if (MF.getFunction().getParent()->getNamedMetadata(
            PseudoProbeDescMetadataName))
      for_each(make_filter_range(MF, IsMoved), dropProbes);
    MF.RenumberBlocks();
    MF.setBBSectionsType(BasicBlockSection::Preset);
    sortBasicBlocksAndUpdateBranches(
        MF, [](const MachineBasicBlock &A, const MachineBasicBlock &B) {
          return std::pair(A.getSectionID().Type, A.getSectionID().Number) <
                 std::pair(B.getSectionID().Type, B.getSectionID().Number);
        });
    avoidZeroOffsetLandingPad(MF);
    return true;
  }
};

} // namespace

MachineFunctionPass *hotlane::createSplitPass() { return new SplitPass; }
