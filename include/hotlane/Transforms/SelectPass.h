// `hotlane-select`: branch or select, by how well the condition can be
// foreseen. It runs last in the optimizer, where the measuring build and the
// final one have the same IR.

#ifndef HOTLANE_TRANSFORMS_SELECTPASS_H
#define HOTLANE_TRANSFORMS_SELECTPASS_H

#include "llvm/IR/PassManager.h"

namespace hotlane {

struct SelectOptions {
  /// Where a measuring build counts, or empty.
  std::string MeasureInto;
  /// The contents of the profile's file of Outcomes.
  llvm::StringRef Measured;
  /// Unless 0, the seed of random figures for every condition.
  unsigned RandomSeed = 0;

  bool any() const {
    return !MeasureInto.empty() || !Measured.empty() || RandomSeed;
  }
};

class SelectPass : public llvm::PassInfoMixin<SelectPass> {
public:
  explicit SelectPass(SelectOptions Options) : Options(std::move(Options)) {}

  static llvm::StringRef name() { return "HotlaneSelectPass"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);

private:
  SelectOptions Options;
};

/// Runs first, and protects the selects of the functions that are annotated
/// "hotlane-keep-selects", or of all, wherever they may be inlined.
class ConstantTimePass : public llvm::PassInfoMixin<ConstantTimePass> {
public:
  explicit ConstantTimePass(bool All) : All(All) {}

  static llvm::StringRef name() { return "HotlaneConstantTimePass"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);

private:
  bool All;
};

} // namespace hotlane

#endif
