// The one analysis that knows where probabilities come from. For each branch it
// takes the first of these that speaks:
//
//   a sound record  >  a profile  >  a hint  >  the estimate  >  LLVM's guess

#ifndef HOTLANE_FREQUENCY_FREQUENCIES_H
#define HOTLANE_FREQUENCY_FREQUENCIES_H

#include "hotlane/Estimate/Estimate.h"
#include "hotlane/Estimate/Twins.h"
#include "hotlane/Frequency/Temperature.h"
#include <memory>
#include <unordered_map>
#include <vector>

namespace llvm {
class TargetLibraryInfo;
} // namespace llvm

namespace hotlane {

class ModuleFacts;

struct FrequencyOptions {
  /// Use Hotlane's estimator where there is neither a profile nor a hint.
  bool Estimate = true;
};

/// Describes a function while its blocks and branches stay as they are.
struct FunctionFrequencies {
  /// One record a block, in the function's order.
  std::vector<BlockRecord> Blocks;
  /// Whether any of them differs from what the IR holds.
  bool Recomputed = false;
  /// What was wrong with the first record that was there but unusable.
  std::optional<RecordFault> Fault;
  /// The estimate's chance that the function is hot, if it has one.
  std::optional<llvm::BranchProbability> Heat;
};

/// Serves the functions of one module, and changes no IR.
class FrequencyAnalysis {
public:
  /// What the estimator may look at. A function pass gets only its function.
  enum class View { Module, Function };

  explicit FrequencyAnalysis(const FrequencyOptions &Options,
                             View Sees = View::Module);
  ~FrequencyAnalysis();

  FunctionFrequencies of(llvm::Function &F, const llvm::TargetLibraryInfo &TLI);

private:
  void recompute(llvm::Function &F, const llvm::TargetLibraryInfo &TLI,
                 llvm::ArrayRef<bool> Sound, FunctionFrequencies &Result);
  ModuleFacts &moduleFacts(const llvm::Function &F);

  FrequencyOptions Options;
  View Sees;
  /// Gathered when the first branch needs them.
  std::unique_ptr<ModuleFacts> Facts;

  /// What was estimated for the first function that had a body.
  struct Guesses {
    std::optional<llvm::BranchProbability> Heat;
    std::vector<BranchEstimate> Blocks;
  };
  BodyHasher Hasher;
  std::unordered_map<llvm::stable_hash, Guesses> ByBody;
};

/// For a branch with no weights, such as one that code generation has added.
std::optional<BlockRecord> recordByRule(const llvm::Instruction &End);

/// One for each block of \p F, in its order. \p PSI may be null.
std::vector<Temperature> blockTemperatures(const llvm::Function &F,
                                           const FunctionFrequencies &Known,
                                           const llvm::ProfileSummaryInfo *PSI);

} // namespace hotlane

#endif
