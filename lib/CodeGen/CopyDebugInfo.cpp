// Three readers assume that an instruction is in one place:
//
//   LiveDebugValues  follows instruction numbers, but merges DBG_PHIs
//   gdb              sets one breakpoint for a line in each lexical block
//   llvm-profgen     takes a line's largest count, times a duplication factor

#include "hotlane/CodeGen/CopyDebugInfo.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include <cmath>

using namespace llvm;
using namespace hotlane;

using BlockList = ArrayRef<MachineBasicBlock *>;

static const MCInstrDesc &opcode(const MachineBasicBlock &MBB,
                                 unsigned Opcode) {
  return MBB.getParent()->getSubtarget().getInstrInfo()->get(Opcode);
}

/// The number of the instruction that each renamed value now belongs to.
using Renamings =
    DenseMap<std::pair<unsigned, unsigned>, std::pair<unsigned, unsigned>>;

static bool refersTo(const MachineInstr &Record, unsigned Number,
                     const Renamings &Renamed) {
  return any_of(Record.debug_operands(), [&](const MachineOperand &Operand) {
    if (!Operand.isDbgInstrRef())
      return false;
    std::pair Value(Operand.getInstrRefInstrIndex(),
                    Operand.getInstrRefOpIndex());
    while (Renamed.contains(Value))
      Value = Renamed.at(Value);
    return Value.first == Number;
  });
}

/// A record may come before its value, if that was sunk. DBG_PHIs serve only
/// the records after them, so those that still hold are repeated there.
static void repeatEarlyRecords(MachineBasicBlock &Source,
                               const Renamings &Renamed) {
  constexpr size_t MostBlocks = 4;
  SmallVector<MachineBasicBlock *, MostBlocks> Way = {&Source};
  while (Way.size() < MostBlocks && Way.back()->pred_size() == 1)
    Way.push_back(*Way.back()->pred_begin());
  SmallMapVector<std::pair<const DILocalVariable *, const DILocation *>,
                 MachineInstr *, 16>
      Latest;
  for (MachineBasicBlock *MBB : reverse(Way))
    for (MachineInstr &MI : make_early_inc_range(*MBB)) {
      if (MI.isDebugValueLike())
        Latest[{MI.getDebugVariable(), MI.getDebugLoc().getInlinedAt()}] = &MI;
      if (MBB != &Source || !MI.peekDebugInstrNum() || MI.isTerminator())
        continue;
      for (MachineInstr *Record : make_second_range(Latest))
        if (refersTo(*Record, MI.peekDebugInstrNum(), Renamed))
          Source.insertAfter(MI, Source.getParent()->CloneMachineInstr(Record));
    }
}

static void replaceNumbers(MachineBasicBlock &Source) {
  MachineFunction &MF = *Source.getParent();
  for (MachineInstr &MI : Source.instrs()) {
    unsigned Number = MI.peekDebugInstrNum();
    MI.dropDebugNumber();
    if (!Number || MI.isTerminator())
      continue;
    for (const MachineOperand &Result : MI.all_defs()) {
      if (!Result.getReg())
        continue;
      unsigned Shared = MF.getNewDebugInstrNum();
      MF.makeDebugValueSubstitution({Number, Result.getOperandNo()},
                                    {Shared, 0});
      BuildMI(Source, getBundleEnd(MI.getIterator()), DebugLoc(),
              opcode(Source, TargetOpcode::DBG_PHI))
          .addReg(Result.getReg())
          .addImm(Shared);
    }
  }
}

void hotlane::shareDebugValues(const FlowGraph &Graph, BlockList Blocks) {
  MachineFunction &MF = *Blocks.front()->getParent();
  if (!MF.useDebugInstrRef())
    return;
  SetVector<MachineBasicBlock *> Sources;
  for (const Block &Copy : drop_begin(Graph.Blocks, Blocks.size()))
    Sources.insert(Blocks[Copy.Source]);
  Renamings Renamed;
  for (const auto &Each : MF.DebugValueSubstitutions)
    Renamed[Each.Src] = Each.Dest;
  for (MachineBasicBlock *Source : Sources)
    repeatEarlyRecords(*Source, Renamed);
  for (MachineBasicBlock *Source : Sources)
    replaceNumbers(*Source);
}

/// LLVM leaves out a lexical block that has no variable, and gdb one that has
/// no name in it. A nameless variable and a label show in no list of locals.
static void declareIn(DILocalScope &Scope, MachineInstr &First) {
  const DILocation *Old = First.getDebugLoc();
  LLVMContext &Context = Old->getContext();
  DebugLoc At = DILocation::get(Context, Old->getLine(), Old->getColumn(),
                                &Scope, Old->getInlinedAt());
  MachineBasicBlock &MBB = *First.getParent();
  auto Before = First.isTerminator() ? MBB.getFirstTerminator() : First;
  BuildMI(MBB, Before, At, opcode(MBB, TargetOpcode::DBG_LABEL))
      .addMetadata(DILabel::get(Context, &Scope, "hotlane.copy", Old->getFile(),
                                Old->getLine(), Old->getColumn(),
                                /*IsArtificial=*/true, std::nullopt));
  auto *Type = DIBasicType::get(Context, dwarf::DW_TAG_base_type, "char",
                                /*SizeInBits=*/8, /*AlignInBits=*/0,
                                dwarf::DW_ATE_signed_char, DINode::FlagZero);
  auto *Variable = DILocalVariable::get(
      Context, &Scope, "", nullptr, /*Line=*/0, Type, /*Arg=*/0,
      DINode::FlagArtificial, /*AlignInBits=*/0, nullptr);
  BuildMI(MBB, Before, At, opcode(MBB, TargetOpcode::DBG_VALUE),
          /*IsIndirect=*/false, MachineOperand::CreateImm(0), Variable,
          DIExpression::get(Context, {}));
}

namespace {

/// The lexical blocks of one copied path: a child for each scope that it is in.
class PathScopes {
public:
  void enter(MachineBasicBlock &Copy) {
    for (MachineInstr &MI : Copy) {
      const DILocation *Old = MI.getDebugLoc();
      if (!Old || !Old->getLine() || MI.isMetaInstruction())
        continue;
      LLVMContext &Context = Old->getContext();
      DILocalScope *Scope = childOf(MI);
      if (unsigned Discriminator = Old->getDiscriminator())
        Scope = DILexicalBlockFile::get(Context, Scope, Old->getFile(),
                                        Discriminator);
      MI.setDebugLoc(DILocation::get(
          Context, Old->getLine(), Old->getColumn(), Scope, Old->getInlinedAt(),
          Old->isImplicitCode(), Old->getAtomGroup(), Old->getAtomRank()));
    }
  }

private:
  DILocalScope *childOf(MachineInstr &MI) {
    const DILocation *At = MI.getDebugLoc();
    DILocalScope *Parent = At->getScope()->getNonLexicalBlockFileScope();
    DILocalScope *&Child =
        Children[{Parent, At->getInlinedAt(), At->getFile()}];
    if (Child)
      return Child;
    LLVMContext &Context = At->getContext();
    Child = DILexicalBlock::getDistinct(Context, Parent, At->getFile(),
                                        At->getLine(), At->getColumn());
    declareIn(*Child, MI);
    return Child;
  }

  SmallDenseMap<std::tuple<DILocalScope *, DILocation *, DIFile *>,
                DILocalScope *>
      Children;
};

} // namespace

static void separateScopes(const FlowGraph &Graph, BlockList Blocks) {
  PathScopes Scopes;
  SmallDenseSet<BlockId> InPath;
  for (auto [Id, B] : enumerate(Graph.Blocks)) {
    if (B.Source == Id)
      continue;
    // The copies of one path have consecutive ids.
    if (!Graph[Id - 1].armTo(Id) || InPath.contains(B.Source)) {
      Scopes = {};
      InPath.clear();
    }
    InPath.insert(B.Source);
    Scopes.enter(*Blocks[Id]);
  }
}

/// The factor is how many times the busiest copy's count all of them have.
static void multiplyDiscriminators(const FlowGraph &Graph, BlockList Blocks) {
  std::vector<double> Sum(Graph.size()), Most(Graph.size());
  for (const Block &B : Graph.Blocks) {
    Sum[B.Source] += B.Frequency;
    Most[B.Source] = std::max(Most[B.Source], B.Frequency);
  }
  for (auto [B, MBB] : zip_equal(Graph.Blocks, Blocks)) {
    long Factor =
        Most[B.Source] > 0 ? std::lround(Sum[B.Source] / Most[B.Source]) : 1;
    if (Factor < 2)
      continue;
    for (MachineInstr &MI : MBB->instrs())
      if (const DILocation *At = MI.getDebugLoc();
          At && !MI.isMetaInstruction())
        MI.setDebugLoc(
            At->cloneByMultiplyingDuplicationFactor(Factor).value_or(At));
  }
}

void hotlane::describeCopies(const FlowGraph &Graph, BlockList Blocks) {
  const Function &F = Blocks.front()->getParent()->getFunction();
  const DISubprogram *Described = F.getSubprogram();
  if (!Described || Graph.Blocks.back().Source == Graph.size() - 1)
    return;
  // Flow-sensitive discriminators tell copies apart by themselves.
  if (F.shouldEmitDebugInfoForProfiling() && !EnableFSDiscriminator)
    multiplyDiscriminators(Graph, Blocks);
  if (Described->getUnit()->getEmissionKind() == DICompileUnit::FullDebug &&
      !F.getParent()->getCodeViewFlag())
    separateScopes(Graph, Blocks);
}
