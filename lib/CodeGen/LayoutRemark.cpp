// Words the layout remark.

#include "hotlane/CodeGen/LayoutRemark.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"
#include <numeric>

using namespace llvm;
using namespace hotlane;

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
  if (P.TooLarge)
    Remark << "; traces alone, as it has more than "
           << ore::NV("Limit", MaxRefinedBlocks) << " blocks";
  Remarks.emit(Remark);
}
