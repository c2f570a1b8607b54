// Copies, moves and deletes blocks, then repairs branches and aligns.

#include "hotlane/CodeGen/Apply.h"
#include "hotlane/CodeGen/CopyDebugInfo.h"
#include "hotlane/CodeGen/Parts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace llvm;
using namespace hotlane;

using BlockList = ArrayRef<MachineBasicBlock *>;

void hotlane::applyArms(MachineBasicBlock &MBB, const Block &B,
                        BlockList Blocks) {
  SmallMapVector<MachineBasicBlock *, double, 4> Wanted;
  for (const Arm &A : B.arms())
    Wanted[Blocks[A.To]] += A.Probability;
  auto Probability = [](double Share) {
    return BranchProbability::getRaw(std::min(Share, 1.0) *
                                     BranchProbability::getDenominator());
  };

  // Successors that stay are left in place: removing one searches the
  // predecessors of its target, which can be thousands.
  for (auto It = MBB.succ_begin(); It != MBB.succ_end();) {
    auto *Found = Wanted.find(*It);
    if (Found == Wanted.end() || Found->second < 0) {
      It = MBB.removeSuccessor(It);
      continue;
    }
    MBB.setSuccProbability(It++, Probability(Found->second));
    Found->second = -1;
  }
  for (auto [Target, Share] : Wanted)
    if (Share >= 0)
      MBB.addSuccessor(Target, Probability(Share));
}

static MachineBasicBlock *copyOf(MachineBasicBlock &Source) {
  MachineFunction &MF = *Source.getParent();
  MachineBasicBlock *Copy = MF.CreateMachineBasicBlock(Source.getBasicBlock());
  MF.push_back(Copy);
  Copy->setCallFrameSize(Source.getCallFrameSize());
  for (const auto &LiveIn : Source.liveins_dbg())
    Copy->addLiveIn(LiveIn);
  for (const MachineInstr &MI : Source)
    MF.getSubtarget().getInstrInfo()->duplicate(*Copy, Copy->end(), MI);
  return Copy;
}

namespace {

/// A block's branches, in the terms of TargetInstrInfo.
struct Branches {
  MachineBasicBlock *True = nullptr, *False = nullptr;
  SmallVector<MachineOperand, 4> Condition;
};

} // namespace

static bool isRewritable(const Block &B) {
  return !B.Glued && !B.Direct.empty();
}

static void repairBranches(MachineBasicBlock &MBB, const Block &B, BlockId Next,
                           const Branches &Old, BlockList Blocks) {
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  Ending End = endingOf(B, Next);
  Branches New;
  bool Reversed = false;
  if (End.Conditional) {
    New.Condition = Old.Condition;
    Reversed = End.Conditional != &B.Direct[0];
    if (Reversed && TII.reverseBranchCondition(New.Condition)) {
      Reversed = false;
      New.Condition = Old.Condition;
      End = {&B.Direct[0], &B.Direct[1]};
    }
    New.True = Blocks[End.Conditional->To];
  }
  if (End.Jump)
    (End.Conditional ? New.False : New.True) = Blocks[End.Jump->To];

  // A condition that takes two branches may also name the false side.
  bool Simple = !hasNItemsOrMore(MBB.terminators(), Old.False ? 3 : 2);
  if (Simple && !Reversed && New.True == Old.True && New.False == Old.False &&
      New.Condition.size() == Old.Condition.size())
    return;
  DebugLoc Location = MBB.findBranchDebugLoc();
  TII.removeBranch(MBB);
  if (New.True)
    TII.insertBranch(MBB, New.True, New.False, New.Condition, Location);
}

static void align(MachineFunction &MF, const Plan &P, BlockList Blocks,
                  const AlignmentFlags &Flags) {
  const TargetLowering &Lowering = *MF.getSubtarget().getTargetLowering();
  for (const Padding &Pad : P.Paddings) {
    if (Pad.Before == EntryBlock) {
      MF.ensureAlignment(Align(Pad.Alignment));
      continue;
    }
    MachineBasicBlock *MBB = Blocks[Pad.Before];
    unsigned Limit = Pad.MaxBytes
                         ? Pad.MaxBytes
                         : Lowering.getMaxPermittedBytesForAlignment(MBB);
    MBB->setAlignment(Align(Pad.Alignment), Flags.MaxBytes.value_or(Limit));
  }

  unsigned Forced = Flags.AllBlocks ? Flags.AllBlocks : Flags.NoFallThrough;
  if (!Forced || MF.size() == 1)
    return;
  for (MachineBasicBlock &MBB : MF)
    if (Flags.AllBlocks ||
        (MBB.getPrevNode() && !MBB.getPrevNode()->isSuccessor(&MBB)))
      MBB.setAlignment(Align(1ULL << Forced), Flags.MaxBytes.value_or(0));
}

void hotlane::applyPlan(const Plan &P, std::vector<MachineBasicBlock *> Blocks,
                        const AlignmentFlags &Flags) {
  MachineFunction &MF = *Blocks.front()->getParent();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();

  // Branches can be read only while the old order stands.
  std::vector<Branches> Old(Blocks.size());
  for (auto [MBB, Read, B] : zip(Blocks, Old, P.Graph.Blocks))
    if (isRewritable(B))
      TII.analyzeBranch(*MBB, Read.True, Read.False, Read.Condition);
  shareDebugValues(P.Graph, Blocks);
  for (const Block &B : drop_begin(P.Graph.Blocks, Old.size()))
    Blocks.push_back(copyOf(*Blocks[B.Source]));

  for (auto [At, Id] : enumerate(P.Order)) {
    const Block &B = P.Graph[Id];
    MF.splice(MF.end(), Blocks[Id]);
    markPart(*Blocks[Id], B.Belongs);
    applyArms(*Blocks[Id], B, Blocks);
    if (isRewritable(B))
      repairBranches(*Blocks[Id], B, blockAfter(P.Order, At), Old[B.Source],
                     Blocks);
  }

  describeCopies(P.Graph, Blocks);

  // The blocks that the plan drops have been left in front.
  auto Dropped = make_range(MF.begin(), Blocks[EntryBlock]->getIterator());
  for (MachineBasicBlock &MBB : Dropped)
    applyArms(MBB, Block(), Blocks);
  for (MachineBasicBlock &MBB : make_early_inc_range(Dropped))
    MBB.eraseFromParent();

  align(MF, P, Blocks, Flags);
}
