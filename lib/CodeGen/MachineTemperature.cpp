// Traces machine probabilities back to the profile, hint or estimate behind
// them.

#include "hotlane/CodeGen/MachineTemperature.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace hotlane;

Origin hotlane::originOf(const MachineBasicBlock &MBB) {
  const BasicBlock *BB = MBB.getBasicBlock();
  return BB && BB->getTerminator() ? originOf(*BB) : Origin::Estimate;
}

static bool branchesByHint(const MachineBasicBlock &MBB) {
  return MBB.succ_size() > 1 && originOf(MBB) == Origin::Hint;
}

bool hotlane::mayHaveColdBlocks(const MachineFunction &MF) {
  return FunctionTemperature(MF.getFunction(), nullptr).By !=
             Origin::Estimate ||
         any_of(MF, branchesByHint);
}

std::vector<Temperature>
hotlane::blockTemperatures(const MachineFunction &MF,
                           const MachineBlockFrequencyInfo &MBFI,
                           const ProfileSummaryInfo *PSI) {
  BitVector Reached = reachedAsHinted(
      MF.front(), MF.getNumBlockIDs(),
      [](const MachineBasicBlock &MBB, unsigned Arm) {
        return MBB.succ_size() > 1 &&
               goesAgainstHint(originOf(MBB),
                               MBB.getSuccProbability(MBB.succ_begin() + Arm));
      });
  FunctionTemperature Whole(MF.getFunction(), PSI);
  std::vector<Temperature> Result(MF.getNumBlockIDs());
  for (const MachineBasicBlock &MBB : MF)
    Result[MBB.getNumber()] = Whole.ofBlock(
        MBFI.getBlockFreqRelativeToEntryBlock(&MBB),
        MBFI.getBlockProfileCount(&MBB), !Reached[MBB.getNumber()]);
  return Result;
}
