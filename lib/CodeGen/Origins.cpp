// Traces machine probabilities back to the profile, hint or estimate behind
// them.

#include "hotlane/CodeGen/Origins.h"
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

/// The blocks that the entry reaches without going against a hint.
static BitVector reachedAsHinted(const MachineFunction &MF) {
  const BranchProbability Unlikely(1, 200);
  BitVector Reached(MF.getNumBlockIDs());
  SmallVector<const MachineBasicBlock *> Work = {&MF.front()};
  Reached.set(MF.front().getNumber());
  while (!Work.empty()) {
    const MachineBasicBlock *MBB = Work.pop_back_val();
    bool Hinted = branchesByHint(*MBB);
    for (auto Arm = MBB->succ_begin(); Arm != MBB->succ_end(); ++Arm) {
      if (Reached[(*Arm)->getNumber()] ||
          (Hinted && MBB->getSuccProbability(Arm) < Unlikely))
        continue;
      Reached.set((*Arm)->getNumber());
      Work.push_back(*Arm);
    }
  }
  return Reached;
}

bool hotlane::mayHaveColdBlocks(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  return F.hasProfileData() || F.hasFnAttribute(Attribute::Cold) ||
         any_of(MF, branchesByHint);
}

BitVector hotlane::knownColdBlocks(const MachineFunction &MF,
                                   const MachineBlockFrequencyInfo &MBFI,
                                   const ProfileSummaryInfo *PSI) {
  const Function &F = MF.getFunction();
  bool Profiled = F.hasProfileData();
  bool ColdFunction = !Profiled && F.hasFnAttribute(Attribute::Cold);
  BitVector Cold(MF.getNumBlockIDs(), ColdFunction);
  BitVector Reached = reachedAsHinted(MF);
  for (const MachineBasicBlock &MBB : MF) {
    if (Profiled) {
      uint64_t Count = MBFI.getBlockProfileCount(&MBB).value_or(0);
      Cold[MBB.getNumber()] = Count == 0 || (PSI && PSI->isColdCount(Count));
    } else if (!Reached[MBB.getNumber()] &&
               // The exit of a loop is unlikely each time round, yet it runs.
               MBFI.getBlockFreqRelativeToEntryBlock(&MBB) < 0.1) {
      Cold.set(MBB.getNumber());
    }
  }
  return Cold;
}
