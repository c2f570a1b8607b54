// Proves that layout kept a function's behaviour, by walking the old and the
// new code in step from every way in (a bisimulation).
//
//     old              new             pairs that must agree
//     a                a               (a, a)
//     je  L            jne M           (b, b) when ZF = 1, (c, c) when ZF = 0
//     c                b               (d, d) and (d, d')
//     jmp E            d'
//  L: b             M: c
//  E: d                d
//
// Jumps are invisible. A conditional branch is a truth table over the states of
// what it tests, so no trust is put in the target's branch analysis or
// inversion. Every other instruction must be the same on both sides.

#include "hotlane/Verify/Verify.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include <bitset>
#include <map>

using namespace llvm;
using namespace hotlane;

namespace {

/// Five flags are the most that a branch tests.
constexpr unsigned NumStates = 32;
using TruthTable = std::bitset<NumStates>;

/// One instruction, or what happens at the end of a block.
struct Step {
  enum KindType { Work, Jump, Test, Halt, Spin } Kind = Halt;
  /// For Work, the whole instruction. For Test, what it examines.
  size_t Label = 0;
  /// Where control goes, unless a Test is taken.
  unsigned Next = 0;
  /// The blocks that the instruction names, itself or through a jump table.
  SmallVector<unsigned, 1> Targets;
  TruthTable Taken;
  bool Unique = false;
  int Block = -1;
  StringRef Name = "the end of the code";
};

/// Every flow starts with these two steps, and then the entry block.
enum : unsigned { HaltStep, SpinStep, EntryStep };

struct Flow {
  std::vector<Step> Steps;
  /// Landing pads by label, and blocks whose address is taken by IR block.
  SmallVector<std::pair<const void *, unsigned>> SideEntries;
  size_t UnreachableBlocks = 0;
};

} // namespace

// Both targets number their conditions in pairs, the odd one being the inverse.

static bool holdsOnX86(unsigned Code, unsigned State) {
  bool O = State & 1, C = State & 2, Z = State & 4, S = State & 8,
       P = State & 16;
  const bool Even[] = {O, C, Z, C || Z, S, P, S != O, Z || S != O};
  return Even[Code / 2] != (Code % 2 == 1);
}

static bool holdsOnAArch64(unsigned Code, unsigned State) {
  bool Z = State & 1, C = State & 2, N = State & 4, V = State & 8;
  const bool Even[] = {Z, C, N, V, C && !Z, N == V, !Z && N == V};
  return Code >= 14 || Even[Code / 2] != (Code % 2 == 1);
}

static size_t hashOperands(iterator_range<const MachineOperand *> Operands) {
  hash_code Hash(0);
  for (const MachineOperand &Operand : Operands)
    Hash = Operand.isMBB() || Operand.isJTI()
               ? hash_combine(Hash, Operand.getType())
               : hash_combine(Hash, Operand);
  return Hash;
}

/// Makes \p S a Test if \p MI is a branch that LLVM can invert.
static bool decodeTest(const MachineInstr &MI, Step &S) {
  auto Tabulate = [&](auto Holds, unsigned Code) {
    for (unsigned State = 0; State < NumStates; ++State)
      S.Taken[State] = Holds(Code, State);
    S.Kind = Step::Test;
    return true;
  };
  StringRef Name = S.Name;
  if (Name == "JCC_1")
    return Tabulate(holdsOnX86, MI.getOperand(1).getImm());
  if (Name == "Bcc")
    return Tabulate(holdsOnAArch64, MI.getOperand(0).getImm());
  if (!MI.isConditionalBranch() ||
      (!Name.consume_front("CB") && !Name.consume_front("TB")))
    return false;
  if (MI.getOperand(0).isImm()) { // Compare and branch.
    S.Label =
        hash_combine(Name, hashOperands(drop_begin(MI.explicit_operands())));
    return Tabulate(holdsOnAArch64, MI.getOperand(0).getImm());
  }
  S.Label = hashOperands(MI.explicit_operands()); // A register, or one bit.
  return Tabulate(holdsOnAArch64, Name.starts_with("NZ"));
}

/// Whether the block's successors include all that \p Table can jump to.
static bool listsAll(const MachineBasicBlock &MBB,
                     ArrayRef<MachineBasicBlock *> Table) {
  SmallPtrSet<const MachineBasicBlock *, 16> Listed(from_range,
                                                    MBB.successors());
  return all_of(Table, [&](auto *Entry) { return Listed.contains(Entry); });
}

static bool mustStayUnique(const MachineInstr &MI) {
  // Only Mach-O's compact unwind format minds a second copy of a directive.
  if (MI.isCFIInstruction())
    return MI.getMF()->getSubtarget().getTargetTriple().isOSDarwin();
  return MI.isNotDuplicable() || MI.isConvergent() ||
         MI.getOpcode() == TargetOpcode::INLINEASM_BR;
}

/// A copy may have a lexical block and a discriminator of its own.
static hash_code placeOf(const MachineInstr &MI) {
  const DILocation *At = MI.getDebugLoc();
  return At ? hash_combine(At->getLine(), At->getColumn(), At->getFile(),
                           At->getScope()->getSubprogram(), At->getInlinedAt())
            : hash_code(0);
}

static Step decode(const MachineInstr &MI, unsigned Next,
                   ArrayRef<unsigned> Starts) {
  const MachineFunction &MF = *MI.getMF();
  Step S;
  S.Name = MF.getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  S.Block = MI.getParent()->getNumber();
  S.Next = MI.isBarrier(MachineInstr::IgnoreBundle) && !MI.isBundled()
               ? HaltStep
               : Next;
  auto AddTarget = [&](const MachineBasicBlock *Target) {
    S.Targets.push_back(Starts[Target->getNumber()]);
  };
  bool Dispatches = false;
  for (const MachineOperand &Operand : MI.operands()) {
    if (Operand.isMBB())
      AddTarget(Operand.getMBB());
    if (!Operand.isJTI())
      continue;
    const auto &Table =
        MF.getJumpTableInfo()->getJumpTables()[Operand.getIndex()].MBBs;
    for_each(Table, AddTarget);
    Dispatches = MI.getParent()->back().isIndirectBranch() &&
                 listsAll(*MI.getParent(), Table);
  }

  if (S.Name == "JMP_1" || S.Name == "B") {
    S.Kind = Step::Jump;
    S.Next = S.Targets.front();
  } else if (!decodeTest(MI, S)) {
    S.Kind = Step::Work;
    S.Unique = mustStayUnique(MI);
    S.Label = hash_combine(MI.getOpcode(), hashOperands(MI.operands()),
                           MI.getFlags(), MI.getCFIType(), placeOf(MI),
                           Dispatches, MF.getCallSitesInfo().contains(&MI));
  }
  return S;
}

/// Off the end of a block lies the next one, if that is a successor at all.
static Step decodeEnd(const MachineBasicBlock &MBB, ArrayRef<unsigned> Starts) {
  Step S;
  S.Block = MBB.getNumber();
  const MachineBasicBlock *Below = MBB.getNextNode();
  if (Below && MBB.isSuccessor(Below) && !Below->isEHPad()) {
    S.Kind = Step::Jump;
    S.Next = Starts[Below->getNumber()];
  }
  return S;
}

static const void *sideEntryKey(const MachineBasicBlock &MBB) {
  if (MBB.isEHPad())
    for (const MachineInstr &MI : MBB)
      if (MI.isEHLabel())
        return MI.getOperand(0).getMCSymbol();
  return MBB.getAddressTakenIRBlock();
}

static Flow record(const MachineFunction &MF) {
  auto IsCode = [](const MachineInstr &MI) {
    return !MI.isDebugOrPseudoInstr();
  };
  std::vector<unsigned> Starts(MF.getNumBlockIDs());
  unsigned Count = EntryStep;
  for (const MachineBasicBlock &MBB : MF) {
    Starts[MBB.getNumber()] = Count;
    Count += count_if(MBB.instrs(), IsCode) + 1;
  }

  Flow Result;
  auto Reachable = depth_first(&MF);
  Result.UnreachableBlocks =
      MF.size() - std::distance(Reachable.begin(), Reachable.end());
  Result.Steps.resize(EntryStep);
  Result.Steps[SpinStep].Kind = Step::Spin;
  Result.Steps[SpinStep].Name = "an empty endless loop";
  for (const MachineBasicBlock &MBB : MF) {
    if (const void *Key = sideEntryKey(MBB))
      Result.SideEntries.emplace_back(Key, Result.Steps.size());
    for (const MachineInstr &MI : make_filter_range(MBB.instrs(), IsCode))
      Result.Steps.push_back(decode(MI, Result.Steps.size() + 1, Starts));
    Result.Steps.push_back(decodeEnd(MBB, Starts));
  }
  return Result;
}

/// Follows jumps from \p At, and with them the tests of the same thing as
/// \p Known, which is in \p State.
static unsigned follow(ArrayRef<Step> Steps, unsigned At,
                       const Step *Known = nullptr, unsigned State = 0) {
  for (size_t Left = Steps.size(); Left; --Left) {
    const Step &S = Steps[At];
    if (S.Kind == Step::Jump)
      At = S.Next;
    else if (S.Kind == Step::Test && Known && S.Label == Known->Label)
      At = S.Taken[State] ? S.Targets.front() : S.Next;
    else
      return At;
  }
  return SpinStep;
}

static std::string describe(const Step &S) {
  return S.Block < 0 ? S.Name.str()
                     : (S.Name + " in bb." + Twine(S.Block)).str();
}

static Error walkInStep(const Flow &Old, const Flow &New) {
  DenseSet<std::pair<unsigned, unsigned>> Seen;
  SmallVector<std::pair<unsigned, unsigned>> Work;
  auto Pair = [&](unsigned A, unsigned B) {
    std::pair Both(follow(Old.Steps, A), follow(New.Steps, B));
    if (Seen.insert(Both).second)
      Work.push_back(Both);
  };

  DenseMap<const void *, unsigned> NewEntries(from_range, New.SideEntries);
  for (auto [Key, At] : Old.SideEntries) {
    if (!NewEntries.contains(Key))
      return createStringError("the way into " + describe(Old.Steps[At]) +
                               " is gone");
    Pair(At, NewEntries[Key]);
  }
  if (Old.SideEntries.size() != New.SideEntries.size())
    return createStringError("a landing pad or a label was copied");
  Pair(EntryStep, EntryStep);

  while (!Work.empty()) {
    auto [OldAt, NewAt] = Work.pop_back_val();
    const Step &A = Old.Steps[OldAt], &B = New.Steps[NewAt];
    if (A.Kind == Step::Halt) // Never reached, so anything may stand there.
      continue;
    if (A.Kind == Step::Test || B.Kind == Step::Test) {
      const Step *Known = A.Kind == Step::Test ? &A : &B;
      for (unsigned State = 0; State < NumStates; ++State)
        Pair(follow(Old.Steps, OldAt, Known, State),
             follow(New.Steps, NewAt, Known, State));
      continue;
    }
    if (A.Kind != B.Kind || A.Label != B.Label ||
        A.Targets.size() != B.Targets.size())
      return createStringError(
          "a path that reached " + describe(A) + " now reaches " +
          (A.Name == B.Name ? "a different " : "") + describe(B));
    Pair(A.Next, B.Next);
    for (auto [OldTarget, NewTarget] : zip_equal(A.Targets, B.Targets))
      Pair(OldTarget, NewTarget);
  }
  return Error::success();
}

namespace {

class FlowSnapshot : public Snapshot {
public:
  explicit FlowSnapshot(const MachineFunction &MF) : Old(record(MF)) {}

  Expected<std::string> compare(const MachineFunction &MF) const override {
    Flow New = record(MF);
    if (Error Failure = walkInStep(Old, New))
      return Failure;

    // LLVM's repair of unwind tables goes wrong after such a block.
    if (New.UnreachableBlocks > Old.UnreachableBlocks)
      return createStringError("a block was left with no way in");

    std::map<size_t, int> Originals;
    for (const Step &S : Old.Steps)
      Originals[S.Label] += S.Kind == Step::Work;
    unsigned Copies = 0;
    for (const Step &S : New.Steps) {
      if (S.Kind != Step::Work || Originals[S.Label]-- > 0)
        continue;
      if (S.Unique)
        return createStringError(describe(S) + " must not be copied");
      ++Copies;
    }
    return "same flow, " + std::to_string(Copies) + " instructions copied";
  }

private:
  Flow Old;
};

} // namespace

std::unique_ptr<Snapshot> hotlane::snapshotFlow(const MachineFunction &MF) {
  return std::make_unique<FlowSnapshot>(MF);
}
