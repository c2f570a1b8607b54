// Reads each block's arms, and decides what layout may do with the block.

#include "hotlane/CodeGen/Extract.h"
#include "hotlane/CodeGen/CodeSize.h"
#include "hotlane/CodeGen/MachineTemperature.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace hotlane;

namespace {

class Extractor {
public:
  Extractor(MachineFunction &MF, const MachineLoopInfo &Loops, CodeSizer &Sizer)
      : MF(MF), TII(*MF.getSubtarget().getInstrInfo()),
        Target(MF.getTarget().getTargetTriple()), Loops(Loops), Sizer(Sizer),
        IdOf(MF.getNumBlockIDs()) {}

  MachineGraph run() {
    for (MachineBasicBlock &MBB : MF) {
      IdOf[MBB.getNumber()] = Result.Blocks.size();
      Result.Blocks.push_back(&MBB);
    }
    Result.Graph.Blocks.reserve(MF.size());
    for (MachineBasicBlock &MBB : MF)
      Result.Graph.Blocks.push_back(describe(MBB));
    if (const MachineJumpTableInfo *Tables = MF.getJumpTableInfo())
      for (const MachineJumpTableEntry &Table : Tables->getJumpTables())
        for (const MachineBasicBlock *MBB : Table.MBBs)
          Result.Graph[IdOf[MBB->getNumber()]].Pinned = true;
    return std::move(Result);
  }

private:
  using Targets = SmallVector<MachineBasicBlock *, 2>;

  /// The next block, if control can run off the end of \p MBB into it.
  static MachineBasicBlock *fallsInto(MachineBasicBlock &MBB) {
    MachineBasicBlock *Next = MBB.getNextNode();
    auto Last = MBB.getLastNonDebugInstr();
    if (!Next || Next->isEHPad() || (Last != MBB.end() && Last->isBarrier()))
      return nullptr;
    return MBB.isSuccessor(Next) ? Next : nullptr;
  }

  /// Tail merging may cut an epilogue in two. On AArch64, the unwind table of
  /// the second part is right only directly behind a first part.
  bool leavesEpilogueOpen(const MachineBasicBlock &MBB) const {
    auto Undoes = [](const MachineInstr &MI) {
      return MI.isCFIInstruction() && MI.getFlag(MachineInstr::FrameDestroy);
    };
    return Target.isAArch64() && MBB.succ_size() == 1 && any_of(MBB, Undoes) &&
           any_of(**MBB.succ_begin(), Undoes);
  }

  /// The targets of branches that can be rewritten, the true side first.
  std::optional<Targets> directTargets(MachineBasicBlock &MBB) const {
    MachineBasicBlock *True = nullptr, *False = nullptr;
    SmallVector<MachineOperand, 4> Condition;
    if (leavesEpilogueOpen(MBB) ||
        TII.analyzeBranch(MBB, True, False, Condition))
      return std::nullopt;
    if (Condition.empty()) {
      MachineBasicBlock *Only = True ? True : fallsInto(MBB);
      return Only ? Targets{Only} : Targets{};
    }
    if (!False)
      False = fallsInto(MBB);
    // x86 finds the false side of a NaN test among the successors, which the
    // labels of an asm goto would confuse.
    if (!False || MBB.mayHaveInlineAsmBr())
      return std::nullopt;
    return True == False ? Targets{True} : Targets{True, False};
  }

  /// Returns whether the block's terminators are layout's to rewrite.
  bool readArms(MachineBasicBlock &MBB, Block &B) const {
    std::optional<Targets> Rewritable = directTargets(MBB);
    Targets Direct = Rewritable.value_or(Targets());
    if (MachineBasicBlock *Next = Rewritable ? nullptr : fallsInto(MBB)) {
      B.Glued = true;
      Direct = {Next};
    }
    for (const MachineBasicBlock *To : Direct)
      B.Direct.push_back({IdOf[To->getNumber()], 0});

    for (auto It = MBB.succ_begin(); It != MBB.succ_end(); ++It) {
      BranchProbability Share = MBB.getSuccProbability(It);
      Arm A = {IdOf[(*It)->getNumber()],
               static_cast<double>(Share.getNumerator()) /
                   BranchProbability::getDenominator(),
               Loops.isLoopHeader(*It) &&
                   Loops.getLoopFor(*It)->contains(&MBB)};
      auto *Found = find(Direct, *It);
      if (Found == Direct.end()) {
        B.Fixed.push_back(A);
        continue;
      }
      B.Direct[Found - Direct.begin()] = A;
      // An asm goto may also name the block that it falls into.
      if ((*It)->isInlineAsmBrIndirectTarget() && MBB.mayHaveInlineAsmBr())
        B.Fixed.push_back({A.To, 0, A.Back});
    }
    return Rewritable.has_value();
  }

  bool mayCopy(const MachineInstr &MI) const {
    if (MI.isDebugOrPseudoInstr() || MI.isKill() || MI.isImplicitDef() ||
        MI.isBundle() || MI.isFakeUse())
      return true;
    // Unwind tables describe one prologue.
    if (MI.getFlag(MachineInstr::FrameSetup))
      return false;
    // LLVM repairs DWARF's tables round a copied epilogue, but not Apple's.
    if (MI.isCFIInstruction())
      return !Target.isOSDarwin();
    // The generic opcodes that remain are labels, patch points, stack maps and
    // inline assembly, which may define a symbol.
    return isTargetSpecificOpcode(MI.getOpcode()) &&
           !MI.isNotDuplicable(MachineInstr::IgnoreBundle) &&
           !MI.isConvergent() && !(MI.isCall() && MF.exposesReturnsTwice());
  }

  static bool callsColdFunction(const MachineInstr &MI) {
    if (!MI.isCall() || MI.isBranch() || !MI.getNumOperands() ||
        !MI.getOperand(0).isGlobal())
      return false;
    const auto *Callee = dyn_cast<Function>(MI.getOperand(0).getGlobal());
    return Callee && Callee->hasFnAttribute(Attribute::Cold);
  }

  Block describe(MachineBasicBlock &MBB) {
    Block B;
    B.Source = IdOf[MBB.getNumber()];
    B.Loop = loopIndex(MBB);
    B.Trusted = originOf(MBB) != Origin::Estimate;
    B.Pinned = MBB.hasAddressTaken() || MBB.isEHPad() || MBB.isEHContTarget() ||
               MBB.isInlineAsmBrIndirectTarget() || MBB.hasLabelMustBeEmitted();
    bool Rewritable = readArms(MBB, B);
    // A label that nothing jumps to would be left with no way in.
    B.Empty = Rewritable && B.Direct.size() == 1 && B.Fixed.empty() &&
              !MBB.isEHPad() && !MBB.isEntryBlock() && !MBB.hasAddressTaken();
    // On 32-bit x86, hasWinCFI() means only that there is debug information.
    B.Copyable = !B.Glued && !MBB.isEHPad() && !MBB.isEntryBlock() &&
                 !(MF.hasWinCFI() && Target.isArch64Bit());
    B.Copyable &= none_of(MBB.predecessors(), [&](const auto *From) {
      return leavesEpilogueOpen(*From);
    });
    B.LandingPad = MBB.isEHPad();
    if (const BasicBlock *BB = MBB.getBasicBlock();
        BB && BB->getTerminator() && MBB.succ_size() == 2)
      B.Misses = readMisses(*BB->getTerminator());
    B.Rare = MBB.isEHPad() || (MBB.succ_empty() && !MBB.isReturnBlock());

    // On x86 ELF each block's unwind state comes from the flow graph. Elsewhere
    // a block has a frame only if it lies after the prologue.
    bool PrologueLeads = !Target.isX86() || !Target.isOSBinFormatELF();
    for (const MachineInstr &MI : MBB.instrs()) {
      if (MI.isDebugOrPseudoInstr() || (Rewritable && MI.isTerminator()))
        continue;
      B.Empty = false;
      B.Size += Sizer.bytesOf(MI);
      B.Copyable &= mayCopy(MI);
      B.Calls |= MI.isCall();
      B.Rare |= callsColdFunction(MI);
      B.Prologue |= PrologueLeads && MI.getFlag(MachineInstr::FrameSetup);
    }
    return B;
  }

  int loopIndex(const MachineBasicBlock &MBB) {
    MachineLoop *Loop = Loops.getLoopFor(&MBB);
    if (!Loop)
      return -1;
    std::vector<LoopTraits> &All = Result.Graph.Loops;
    auto [It, IsNew] = LoopIndex.try_emplace(Loop, All.size());
    if (IsNew) {
      const TargetLowering &Lowering = *MF.getSubtarget().getTargetLowering();
      All.emplace_back().Alignment =
          Lowering.getPrefLoopAlignment(Loop).value();
    }
    // MachineLoop::getLoopID() would walk every nested loop again.
    const BasicBlock *BB = MBB.getBasicBlock();
    const Instruction *End = BB ? BB->getTerminator() : nullptr;
    if (const MDNode *Properties =
            End ? End->getMetadata(LLVMContext::MD_loop) : nullptr)
      if (is_contained(successors(End), Loop->getHeader()->getBasicBlock()))
        readProperties(*Properties, All[It->second]);
    return It->second;
  }

  static void readProperties(const MDNode &Properties, LoopTraits &Traits) {
    for (const MDOperand &Operand : Properties.operands()) {
      const auto *Property = dyn_cast_or_null<MDNode>(Operand);
      if (!Property || Property->getNumOperands() == 0)
        continue;
      const MDOperand &Name = Property->getOperand(0);
      Traits.MayUnroll &= !Name.equalsStr("llvm.loop.unroll.disable");
      if (!Name.equalsStr("llvm.loop.align") || Property->getNumOperands() != 2)
        continue;
      const auto *Bytes =
          mdconst::dyn_extract_or_null<ConstantInt>(Property->getOperand(1));
      if (Bytes && Bytes->getValue().isPowerOf2()) {
        Traits.Alignment = std::max<uint64_t>(Traits.Alignment,
                                              Bytes->getLimitedValue(1 << 30));
        Traits.AlignmentIsRequired = true;
      }
    }
  }

  MachineFunction &MF;
  const TargetInstrInfo &TII;
  const Triple &Target;
  const MachineLoopInfo &Loops;
  CodeSizer &Sizer;
  /// By block number.
  std::vector<BlockId> IdOf;
  DenseMap<const MachineLoop *, int> LoopIndex;
  MachineGraph Result;
};

} // namespace

MachineGraph hotlane::extractGraph(MachineFunction &MF,
                                   const MachineLoopInfo &Loops,
                                   CodeSizer &Sizer) {
  return Extractor(MF, Loops, Sizer).run();
}

void hotlane::extractFrequencies(MachineGraph &Function,
                                 const MachineBlockFrequencyInfo &MBFI,
                                 const ProfileSummaryInfo *PSI) {
  std::vector<Temperature> Known =
      blockTemperatures(*Function.Blocks[0]->getParent(), MBFI, PSI);
  auto IsCold = [&](const MachineBasicBlock *MBB) {
    return Known[MBB->getNumber()].Is == Temperature::Cold;
  };
  // Where the whole function is cold, its blocks still differ among themselves.
  bool AllCold = all_of(Function.Blocks, IsCold);
  for (auto [MBB, B] : zip_equal(Function.Blocks, Function.Graph.Blocks)) {
    B.Frequency = MBFI.getBlockFreqRelativeToEntryBlock(MBB);
    B.KnownCold = !AllCold && IsCold(MBB);
  }
}
