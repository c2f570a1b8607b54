// Connects the analysis to the new pass manager.

#include "hotlane/Frequency/FrequencyPass.h"
#include "hotlane/Frequency/Publish.h"
#include "hotlane/Support/Scope.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace hotlane;

// No analysis reads the records, so writing them preserves all.

PreservedAnalyses FrequencyPass::run(Module &M, ModuleAnalysisManager &AM) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  FrequencyAnalysis Analysis(Options);
  for (Function &F : M)
    if (!outOfScope(F))
      publish(F, Analysis.of(F, FAM.getResult<TargetLibraryAnalysis>(F)),
              Form::Records);
  return PreservedAnalyses::all();
}

PreservedAnalyses FrequencyPass::run(Function &F, FunctionAnalysisManager &AM) {
  if (!outOfScope(F))
    publish(F,
            FrequencyAnalysis(Options, FrequencyAnalysis::View::Function)
                .of(F, AM.getResult<TargetLibraryAnalysis>(F)),
            Form::Records);
  return PreservedAnalyses::all();
}

PreservedAnalyses FrequencyPrinter::run(Module &M, ModuleAnalysisManager &AM) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  FrequencyAnalysis Source(Options);
  for (Function &F : M)
    if (!F.isDeclaration())
      print(F, FAM, Source);
  return PreservedAnalyses::all();
}

PreservedAnalyses FrequencyPrinter::run(Function &F,
                                        FunctionAnalysisManager &AM) {
  FrequencyAnalysis Source(Options, FrequencyAnalysis::View::Function);
  print(F, AM, Source);
  return PreservedAnalyses::all();
}

void FrequencyPrinter::print(Function &F, FunctionAnalysisManager &AM,
                             FrequencyAnalysis &Source) {
  OS << "Hotlane frequencies of '" << F.getName() << "':\n";
  if (const char *Reason = outOfScope(F)) {
    OS << "  none: " << Reason << '\n';
    return;
  }

  FunctionFrequencies Records =
      Source.of(F, AM.getResult<TargetLibraryAnalysis>(F));
  ModuleSlotTracker Slots(F.getParent(), /*ShouldInitializeAllMetadata=*/false);
  Slots.incorporateFunction(F);
  for (auto [BB, Record] : zip_equal(F, Records.Blocks)) {
    OS << "  ";
    BB.printAsOperand(OS, /*PrintType=*/false, Slots);
    OS << format(": frequency %.6g, ", Record.timesPerCall())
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
