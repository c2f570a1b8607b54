// Words the layout remark and, when records are being saved, attaches all that
// `hotlane report` shows of the function.

#include "hotlane/CodeGen/LayoutRemark.h"
#include "hotlane/CodeGen/MachineTemperature.h"
#include "hotlane/Layout/Record.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <numeric>

using namespace llvm;
using namespace hotlane;

/// The place of the block's branch, or failing that of its last instruction
/// that has one.
static const DILocation *locationOf(const MachineBasicBlock &MBB) {
  auto HasLine = [](const DebugLoc &Loc) { return Loc && Loc.getLine(); };
  for (const MachineInstr &MI : MBB.terminators())
    if (HasLine(MI.getDebugLoc()))
      return MI.getDebugLoc();
  for (const MachineInstr &MI : reverse(MBB))
    if (!MI.isDebugInstr() && HasLine(MI.getDebugLoc()))
      return MI.getDebugLoc();
  return nullptr;
}

/// The first line that \p Arm reaches in the same inlined copy of the same
/// function as \p Branch.
static unsigned firstLine(const MachineBasicBlock *Arm,
                          const DILocation &Branch) {
  constexpr unsigned MostBlocks = 3;
  for (unsigned Step = 0; Arm && Step < MostBlocks;
       ++Step, Arm = Arm->getSingleSuccessor())
    for (const MachineInstr &MI : *Arm)
      for (const DILocation *At =
               MI.isMetaInstruction() ? nullptr : MI.getDebugLoc().get();
           At; At = At->getInlinedAt())
        if (At->getLine() && At->getInlinedAt() == Branch.getInlinedAt() &&
            At->getFile() == Branch.getFile() &&
            (At->getLine() != Branch.getLine() ||
             At->getColumn() > Branch.getColumn()))
          return At->getLine();
  return 0;
}

static bool hidesBranches(const MachineGraph &Input) {
  auto Hides = [](const MachineInstr &MI) {
    return MI.isInlineAsm() || MI.getCFIType() ||
           (MI.isPseudo() && MI.mayLoad() && MI.mayStore() && !MI.isCall());
  };
  return any_of(Input.Graph.Blocks, [](const Block &B) { return B.Glued; }) ||
         any_of(Input.Blocks, [&](const MachineBasicBlock *MBB) {
           return any_of(MBB->instrs(), Hides);
         });
}

static void addSites(const MachineGraph &Input, const Function &F,
                     LayoutRecord &Record) {
  StringMap<unsigned> Index = {{"", 0}};
  auto Intern = [&](StringRef Text) {
    auto [It, IsNew] = Index.try_emplace(Text, Record.Strings.size());
    if (IsNew)
      Record.Strings.push_back(Text.str());
    return It->second;
  };
  auto FileOf = [&](const DIScope &Scope) {
    SmallString<128> Path = Scope.getFilename();
    sys::path::make_absolute(Scope.getDirectory(), Path);
    sys::path::remove_dots(Path);
    return Intern(Path);
  };

  if (const DISubprogram *Start = F.getSubprogram())
    Record.Start = {FileOf(*Start), Start->getLine()};
  RecordStore Store(F);
  for (auto [MBB, B] : zip_equal(Input.Blocks, Input.Graph.Blocks)) {
    Site &S = Record.Sites.emplace_back();
    const DILocation *Loc = locationOf(*MBB);
    if (Loc)
      S = {FileOf(*Loc->getScope()), Loc->getLine(), Loc->getColumn()};
    if (MBB->succ_size() < 2)
      continue;
    if (Loc && B.Direct.size() == 2)
      for (auto [Line, A] : zip(S.ArmLines, B.Direct))
        Line = firstLine(Input.Blocks[A.To], *Loc);
    S.Origin = Intern(originName(originOf(*MBB)));
    const BasicBlock *BB = MBB->getBasicBlock();
    if (!BB || !BB->getTerminator())
      continue;
    auto Read = Store.read(*BB);
    if (const auto *Known = std::get_if<BlockRecord>(&Read))
      S.Reason = Intern(Known->Reason);
  }
}

static std::string recordOf(const MachineGraph &Input, const Function &F,
                            const Plan &P, CostModel Model,
                            const Forecast &Before, const Forecast &After) {
  LayoutRecord Record;
  addSites(Input, F, Record);
  FunctionTemperature Heat(F, nullptr);
  Record.Calls = Heat.Count;
  if (!Heat.Count)
    Record.Heat = Heat.Is == Temperature::Unknown
                      ? Heat.Chance
                      : std::optional(Heat.Is == Temperature::Hot ? 1.0 : 0.0);
  Record.HidesBranches = hidesBranches(Input);
  Record.TakenBefore = Before.Taken;
  Record.TakenAfter = After.Taken;
  Record.TakenFloor = takenFloor(P.Graph);
  Model.PerByte = 0;
  Model.MayRotate = true;
  Record.Cost = Model.cost(P.Graph, P.Order);
  Record.BytesBefore = Before.Bytes;
  Record.BytesAfter = After.Bytes;
  Record.Input = Input.Graph;
  Record.Result = P;
  return encodeRecord(Record);
}

void hotlane::remarkOnPlan(MachineOptimizationRemarkEmitter &Remarks,
                           const MachineGraph &Input, const Plan &P,
                           const CostModel &Model) {
  if (!Remarks.allowExtraAnalysis("hotlane-layout"))
    return;
  const MachineBasicBlock *Entry = Input.Blocks.front();
  const Function &F = Entry->getParent()->getFunction();
  BlockOrder Original(Input.Graph.size());
  std::iota(Original.begin(), Original.end(), EntryBlock);
  Forecast Before = Model.forecast(Input.Graph, Original);
  Forecast After = Model.forecast(P.Graph, P.Order);
  auto Figure = [](StringRef Key, double Value) {
    return ore::NV(Key, formatv("{0:f2}", Value).str());
  };

  MachineOptimizationRemarkAnalysis Remark("hotlane-layout", "Layout",
                                           F.getSubprogram(), Entry);
  Remark << "laid out " << ore::NV("Function", &F)
         << ": expected taken branches per call "
         << Figure("TakenBefore", Before.Taken) << " -> "
         << Figure("TakenAfter", After.Taken) << " (floor "
         << Figure("TakenFloor", takenFloor(P.Graph)) << "), "
         << ore::NV("Blocks", P.Order.size()) << " blocks, "
         << ore::NV("Copies", P.Graph.size() - Input.Graph.size())
         << " copied, " << ore::NV("Aligned", P.Paddings.size())
         << " aligned, about " << ore::NV("Bytes", After.Bytes) << " bytes";
  if (size_t Moved = count_if(P.Order, [&](BlockId Id) {
        return P.Graph[Id].Belongs != Part::Hot;
      }))
    Remark << "; " << ore::NV("Split", Moved) << " blocks split off";
  if (P.TooLarge)
    Remark << "; traces alone, as it has more than "
           << ore::NV("Limit", MaxRefinedBlocks) << " blocks";
  if (F.getContext().getLLVMRemarkStreamer())
    Remark << ore::setExtraArgs()
           << ore::NV("Record", recordOf(Input, F, P, Model, Before, After));
  Remarks.emit(Remark);
}
