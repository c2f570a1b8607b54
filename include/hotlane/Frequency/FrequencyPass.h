// `hotlane-freq` and its printer, for the new pass manager.

#ifndef HOTLANE_FREQUENCY_FREQUENCYPASS_H
#define HOTLANE_FREQUENCY_FREQUENCYPASS_H

#include "hotlane/Frequency/Frequencies.h"
#include "llvm/IR/PassManager.h"

namespace hotlane {

/// Runs on a module, or on a function so that it fits in either pipeline.
class FrequencyPass : public llvm::PassInfoMixin<FrequencyPass> {
public:
  explicit FrequencyPass(const FrequencyOptions &Options) : Options(Options) {}

  static llvm::StringRef name() { return "HotlaneFrequencyPass"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);

private:
  FrequencyOptions Options;
};

class FrequencyPrinter : public llvm::PassInfoMixin<FrequencyPrinter> {
public:
  FrequencyPrinter(const FrequencyOptions &Options, llvm::raw_ostream &OS)
      : Options(Options), OS(OS) {}

  static llvm::StringRef name() { return "HotlaneFrequencyPrinter"; }
  static bool isRequired() { return true; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);

private:
  void print(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
             FrequencyAnalysis &Source);

  FrequencyOptions Options;
  llvm::raw_ostream &OS;
};

} // namespace hotlane

#endif
