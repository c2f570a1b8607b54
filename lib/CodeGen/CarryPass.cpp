// Runs right after instruction selection, while machine blocks still mirror IR
// blocks. From here on LLVM keeps successor probabilities up to date, and
// frequencies are solved from them.
//
// An IR branch that became one machine branch takes the recorded arms. One that
// became several (a switch tree, a split condition) keeps the shares that
// instruction selection spread from the published branch weights.

#include "hotlane/CodeGen/CarryPass.h"
#include "hotlane/CodeGen/LayoutChoice.h"
#include "hotlane/CodeGen/MachineTemperature.h"
#include "hotlane/Frequency/Frequencies.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace hotlane;

char hotlane::CarryID;

/// Sets the arms of \p MBB if they lead to just the blocks that the IR's do.
static bool carryArms(MachineBasicBlock &MBB, const BlockRecord &Record) {
  SmallDenseMap<const BasicBlock *, BranchProbability> Wanted;
  for (auto [Target, Arm] : zip(successors(MBB.getBasicBlock()), Record.Arms))
    Wanted.try_emplace(Target, BranchProbability::getZero()).first->second +=
        Arm;

  SmallVector<BranchProbability> Arms;
  for (const MachineBasicBlock *Target : MBB.successors()) {
    auto Found = Wanted.find(Target->getBasicBlock());
    if (Found == Wanted.end())
      return false;
    Arms.push_back(Found->second);
    Wanted.erase(Found);
  }
  if (!Wanted.empty())
    return false;

  SmallVector<BranchProbability> Old;
  for (auto Arm = MBB.succ_begin(); Arm != MBB.succ_end(); ++Arm)
    Old.push_back(MBB.getSuccProbability(Arm));
  if (sameArms(Old, Arms))
    return false;
  for (auto [Index, Probability] : enumerate(Arms))
    MBB.setSuccProbability(MBB.succ_begin() + Index, Probability);
  return true;
}

static bool carry(MachineFunction &MF, bool Estimate) {
  DenseMap<const BasicBlock *, unsigned> Branches;
  for (const MachineBasicBlock &MBB : MF)
    if (MBB.succ_size() > 1 && MBB.getBasicBlock())
      ++Branches[MBB.getBasicBlock()];
  if (Branches.empty())
    return false;

  RecordStore Store(MF.getFunction());
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    if (MBB.succ_size() < 2 || Branches.lookup(MBB.getBasicBlock()) != 1)
      continue;
    auto Read = Store.read(*MBB.getBasicBlock());
    if (const auto *Record = std::get_if<BlockRecord>(&Read))
      Changed |= carryArms(MBB, *Record);
    else if (auto Ruled = recordByRule(*MBB.getBasicBlock()->getTerminator());
             Ruled && Estimate)
      Changed |= carryArms(MBB, *Ruled);
  }
  return Changed;
}

static void printFrequencies(MachineFunction &MF) {
  MachineDominatorTree Dominators(MF);
  MachineLoopInfo Loops(Dominators);
  MachineBranchProbabilityInfo Probabilities;
  MachineBlockFrequencyInfo Frequencies(MF, Probabilities, Loops);

  // One write, so that ThinLTO's threads do not interleave.
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "Hotlane machine frequencies of '" << MF.getName() << "':\n";
  for (const MachineBasicBlock &MBB : MF) {
    OS << "  ";
    MBB.printName(OS, MachineBasicBlock::PrintNameIr);
    OS << format(": frequency %.4g, ",
                 Frequencies.getBlockFreqRelativeToEntryBlock(&MBB))
       << originName(originOf(MBB)) << '\n';
  }
  errs() << Text;
}

namespace {

class CarryPass : public MachineFunctionPass {
public:
  explicit CarryPass(const CarryOptions &Options)
      : MachineFunctionPass(CarryID), Options(Options) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    const Function &F = MF.getFunction();
    if (!takesFrequencies(F) || skipFunction(F))
      return false;
    bool Changed = carry(MF, Options.Estimate);
    if (Options.Print)
      printFrequencies(MF);
    return Changed;
  }

private:
  CarryOptions Options;
};

} // namespace

MachineFunctionPass *hotlane::createCarryPass(const CarryOptions &Options) {
  return new CarryPass(Options);
}
