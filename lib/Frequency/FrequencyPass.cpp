// Connects the annotator to the new pass manager.

#include "hotlane/Frequency/FrequencyPass.h"
#include "hotlane/Frequency/Hints.h"
#include "hotlane/Frequency/SourceShape.h"
#include "hotlane/Support/Scope.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace hotlane;

PreservedAnalyses SourcePass::run(Module &M, ModuleAnalysisManager &) {
  bool InScope = false;
  for (Function &F : M)
    if (!outOfScope(F)) {
      InScope = true;
      recordSourceShapes(F);
    }
  return InScope && SpreadHints && spreadHints(M) ? PreservedAnalyses::none()
                                                  : PreservedAnalyses::all();
}

// No analysis reads the records, so writing them preserves all.

PreservedAnalyses FrequencyPass::run(Module &M, ModuleAnalysisManager &AM) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  Annotator Records(Options);
  for (Function &F : M)
    if (!outOfScope(F))
      Records.annotate(F, FAM.getResult<TargetLibraryAnalysis>(F));
  return PreservedAnalyses::all();
}

PreservedAnalyses FrequencyPass::run(Function &F, FunctionAnalysisManager &AM) {
  if (!outOfScope(F))
    Annotator(Options, Annotator::View::Function)
        .annotate(F, AM.getResult<TargetLibraryAnalysis>(F));
  return PreservedAnalyses::all();
}

PreservedAnalyses FrequencyPrinter::run(Module &M, ModuleAnalysisManager &AM) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  Annotator Source(Options);
  for (Function &F : M)
    if (!F.isDeclaration())
      print(F, FAM, Source);
  return PreservedAnalyses::all();
}

PreservedAnalyses FrequencyPrinter::run(Function &F,
                                        FunctionAnalysisManager &AM) {
  Annotator Source(Options, Annotator::View::Function);
  print(F, AM, Source);
  return PreservedAnalyses::all();
}

void FrequencyPrinter::print(Function &F, FunctionAnalysisManager &AM,
                             Annotator &Source) {
  OS << "Hotlane frequencies of '" << F.getName() << "':\n";
  if (const char *Reason = outOfScope(F)) {
    OS << "  none: " << Reason << '\n';
    return;
  }

  FunctionRecords Records =
      Source.compute(F, AM.getResult<TargetLibraryAnalysis>(F));
  ModuleSlotTracker Slots(F.getParent(), /*ShouldInitializeAllMetadata=*/false);
  Slots.incorporateFunction(F);
  for (auto [BB, Record] : zip_equal(F, Records.Blocks)) {
    OS << "  ";
    BB.printAsOperand(OS, /*PrintType=*/false, Slots);
    OS << format(": frequency %.6g, ",
                 static_cast<double>(Record.Frequency) / BlockRecord::Once)
       << originName(Record.From);
    if (!Record.Reason.empty())
      OS << " (" << Record.Reason << ')';
    OS << '\n';
    if (Record.Arms.size() < 2)
      continue;
    for (auto [Target, Arm] : zip_equal(successors(&BB), Record.Arms)) {
      OS << "    -> ";
      Target->printAsOperand(OS, /*PrintType=*/false, Slots);
      OS << ' ' << percent(Arm) << '\n';
    }
  }
}
