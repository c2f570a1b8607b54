// Checks the unwind directives of a function in its final order.
//
// An unwinder applies every directive at a lower address, while the processor
// has run only those on its path. The two must agree:
//
//            push; cfa = sp+16      by address   by path
//            je   slow
//            pop;  cfa = sp+8
//            ret
//     slow:  call f                 sp+8         sp+16      wrong
//
// LLVM adds directives at the top of blocks to mend this, but not for every
// order, and not on every target.

#include "hotlane/Verify/Verify.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include <map>

using namespace llvm;
using namespace hotlane;

namespace {

/// One row of the unwind table.
struct Row {
  static constexpr unsigned ByExpression = ~0U;

  unsigned Base = 0;
  int64_t Offset = 0;
  bool ReturnSigned = false;
  /// The stack slot of each saved register.
  std::map<unsigned, int64_t> Saved;

  bool operator==(const Row &Other) const {
    return std::tie(Base, Offset, ReturnSigned, Saved) ==
           std::tie(Other.Base, Other.Offset, Other.ReturnSigned, Other.Saved);
  }

  void apply(const MCCFIInstruction &Directive) {
    switch (Directive.getOperation()) {
    case MCCFIInstruction::OpDefCfa:
      Offset = Directive.getOffset();
      [[fallthrough]];
    case MCCFIInstruction::OpDefCfaRegister:
      Base = Directive.getRegister();
      break;
    case MCCFIInstruction::OpDefCfaOffset:
      Offset = Directive.getOffset();
      break;
    case MCCFIInstruction::OpAdjustCfaOffset:
      Offset += Directive.getOffset();
      break;
    case MCCFIInstruction::OpOffset:
      Saved[Directive.getRegister()] = Directive.getOffset();
      break;
    case MCCFIInstruction::OpRestore:
    case MCCFIInstruction::OpSameValue:
      Saved.erase(Directive.getRegister());
      break;
    case MCCFIInstruction::OpNegateRAState:
    case MCCFIInstruction::OpNegateRAStateWithPC:
      ReturnSigned = !ReturnSigned;
      break;
    case MCCFIInstruction::OpEscape:
      if (Directive.getValues().starts_with(dwarf::DW_CFA_def_cfa_expression)) {
        Base = ByExpression;
        Offset = hash_value(Directive.getValues());
      }
      break;
    default:
      break;
    }
  }
};

/// Paths may differ where they meet in a block that never returns, or where
/// epilogues are not described. The bound ends the search on broken code.
constexpr unsigned MaxRowsPerBlock = 4;
using Rows = SmallVector<Row, 1>;

} // namespace

static const MCCFIInstruction &directiveOf(const MachineInstr &MI) {
  return MI.getMF()->getFrameInstructions()[MI.getOperand(0).getCFIIndex()];
}

/// The rows that the paths from the entry give to each block's first
/// instruction.
static std::vector<Rows> rowsByPath(const MachineFunction &MF,
                                    const Row &Initial) {
  std::vector<Rows> Result(MF.getNumBlockIDs());
  SmallVector<std::pair<const MachineBasicBlock *, Row>, 4> Work;
  Work.emplace_back(&MF.front(), Initial);
  while (!Work.empty()) {
    auto [MBB, Current] = Work.pop_back_val();
    auto MI = MBB->instr_begin(), End = MBB->instr_end();
    // Those that belong to no prologue or epilogue are LLVM's repairs, which
    // are never relative.
    for (; MI != End && MI->isMetaInstruction(); ++MI)
      if (MI->isCFIInstruction() &&
          (MI->getFlags() || directiveOf(*MI).getOperation() ==
                                 MCCFIInstruction::OpAdjustCfaOffset))
        Current.apply(directiveOf(*MI));
    Rows &Known = Result[MBB->getNumber()];
    if (is_contained(Known, Current) || Known.size() == MaxRowsPerBlock)
      continue;
    Known.push_back(Current);
    for (; MI != End; ++MI)
      if (MI->isCFIInstruction())
        Current.apply(directiveOf(*MI));
    for (const MachineBasicBlock *Next : MBB->successors())
      Work.emplace_back(Next, Current);
  }
  return Result;
}

/// The row that the unwinder finds at each block's first instruction.
static std::vector<std::optional<Row>> rowsByAddress(const MachineFunction &MF,
                                                     const Row &Initial) {
  std::vector<std::optional<Row>> Result(MF.getNumBlockIDs());
  Row Current = Initial;
  std::vector<Row> Remembered;
  for (const MachineBasicBlock &MBB : MF) {
    if (MBB.isBeginSection()) {
      Current = Initial;
      Remembered.clear();
    }
    for (const MachineInstr &MI : MBB.instrs()) {
      if (!MI.isMetaInstruction() && !Result[MBB.getNumber()])
        Result[MBB.getNumber()] = Current;
      if (!MI.isCFIInstruction())
        continue;
      auto Operation = directiveOf(MI).getOperation();
      if (Operation == MCCFIInstruction::OpRememberState) {
        Remembered.push_back(Current);
      } else if (Operation != MCCFIInstruction::OpRestoreState) {
        Current.apply(directiveOf(MI));
      } else if (!Remembered.empty()) {
        Current = Remembered.back();
        Remembered.pop_back();
      }
    }
  }
  return Result;
}

static bool describesEpilogues(const MachineFunction &MF) {
  return any_of(MF, [](const MachineBasicBlock &MBB) {
    return any_of(MBB.instrs(), [](const MachineInstr &MI) {
      return MI.isCFIInstruction() && MI.getFlag(MachineInstr::FrameDestroy);
    });
  });
}

static bool callsInInheritedFrame(const MachineBasicBlock &MBB) {
  for (const MachineInstr &MI : MBB) {
    if (MI.getFlag(MachineInstr::FrameSetup) && !MI.isCFIInstruction())
      return false;
    if (MI.isCall() && !MI.isReturn())
      return true;
  }
  return false;
}

Expected<std::string> hotlane::checkUnwinding(const MachineFunction &MF) {
  Row Initial;
  for (const MCCFIInstruction &Directive :
       MF.getContext().getAsmInfo()->getInitialFrameState())
    Initial.apply(Directive);
  std::vector<Rows> ByPath = rowsByPath(MF, Initial);
  std::vector<std::optional<Row>> ByAddress = rowsByAddress(MF, Initial);

  // Tables with no epilogues promise to be right only at calls. Nor does LLVM
  // keep more than that where a section starts outside the frame.
  bool Everywhere = describesEpilogues(MF) && !MF.hasBBSections();
  for (const MachineBasicBlock &MBB : MF) {
    const std::optional<Row> &Found = ByAddress[MBB.getNumber()];
    const Rows &Right = ByPath[MBB.getNumber()];
    if (Found && !Right.empty() && !is_contained(Right, *Found) &&
        (Everywhere || callsInInheritedFrame(MBB)))
      return createStringError("the unwind table is wrong for bb." +
                               Twine(MBB.getNumber()));
  }
  return "unwind table follows the flow";
}
