// Works out the record of every block, and hands the result to code generation.

#ifndef HOTLANE_FREQUENCY_ANNOTATE_H
#define HOTLANE_FREQUENCY_ANNOTATE_H

#include "hotlane/Frequency/Metadata.h"
#include "hotlane/Frequency/ModuleFacts.h"
#include <optional>
#include <vector>

namespace llvm {
class TargetLibraryInfo;
} // namespace llvm

namespace hotlane {

struct FrequencyOptions {
  /// Use Hotlane's estimator where there is neither a profile nor a hint.
  bool Estimate = true;
};

struct FunctionRecords {
  /// One record a block, in the function's order.
  std::vector<BlockRecord> Blocks;
  /// Whether any of them differs from what the IR holds.
  bool Recomputed = false;
  /// What was wrong with the first record that was there but unusable.
  std::optional<RecordFault> Fault;
  /// Set when the estimator has looked at the function: see Heat.h.
  std::optional<llvm::BranchProbability> Heat;
};

/// Computes records for the functions of one module.
class Annotator {
public:
  /// What the estimator may look at. A function pass gets only its function.
  enum class View { Module, Function };

  explicit Annotator(const FrequencyOptions &Options, View Sees = View::Module)
      : Options(Options), Sees(Sees) {}

  /// Keeps the arms of sound records and recomputes the rest. Changes no IR.
  FunctionRecords compute(llvm::Function &F,
                          const llvm::TargetLibraryInfo &TLI);

  /// Brings the records of \p F up to date. Returns whether any changed.
  bool annotate(llvm::Function &F, const llvm::TargetLibraryInfo &TLI);

  /// Also writes the arms as branch weights, which code generation keeps up to
  /// date and spreads over switch trees and split conditions. For a module
  /// that will be optimized no further.
  void publish(llvm::Function &F, const llvm::TargetLibraryInfo &TLI);

private:
  void recompute(llvm::Function &F, const llvm::TargetLibraryInfo &TLI,
                 llvm::ArrayRef<bool> Sound, FunctionRecords &Result);
  ModuleFacts &moduleFacts(const llvm::Function &F);

  FrequencyOptions Options;
  View Sees;
  /// Gathered when the first branch needs them.
  std::optional<ModuleFacts> Facts;
};

} // namespace hotlane

#endif
