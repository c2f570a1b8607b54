// The `hotlane.freq` record on each terminator; docs/frequencies.md has the
// format.
//
//   br i1 %c, label %a, label %b, !hotlane.freq !0
//   !0 = !{i32 1,  !"hint", !"",    !"8a3f..       1000000    2000 1"}
//          version  origin   reason   fingerprint  frequency  one weight an arm

#ifndef HOTLANE_FREQUENCY_METADATA_H
#define HOTLANE_FREQUENCY_METADATA_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/BranchProbability.h"
#include <optional>
#include <variant>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
} // namespace llvm

namespace hotlane {

/// Where a figure came from, most trusted first.
enum class Origin { Profile, Hint, Estimate };

llvm::StringRef originName(Origin From);

/// As in "97.25%".
std::string percent(llvm::BranchProbability Arm);

/// What is known of one block and the arms of its terminator.
struct BlockRecord {
  /// The value of Frequency for a block that runs once per function entry.
  static constexpr uint64_t Once = 1000000;

  Origin From = Origin::Estimate;
  /// The strongest evidence behind an estimate of Hotlane's own. Empty where
  /// LLVM's analysis gives the same figures.
  llvm::StringRef Reason;
  uint64_t Frequency = 0;
  llvm::SmallVector<llvm::BranchProbability, 2> Arms;

  double timesPerCall() const { return static_cast<double>(Frequency) / Once; }
};

/// Even odds if all the weights are zero.
llvm::SmallVector<llvm::BranchProbability, 2>
armsOfWeights(llvm::ArrayRef<uint32_t> Weights);

/// Whether two lists of probabilities differ by no more than rounding.
bool sameArms(llvm::ArrayRef<llvm::BranchProbability> A,
              llvm::ArrayRef<llvm::BranchProbability> B);

/// Whether the terminator has branch weights that do not contradict \p Arms.
bool weightsSay(const llvm::Instruction &End,
                llvm::ArrayRef<llvm::BranchProbability> Arms);

enum class RecordFault { Missing, Malformed, UnknownVersion, OutOfDate };

llvm::StringRef faultName(RecordFault Fault);

/// Reads and writes the records of one function, while its blocks stay put.
class RecordStore {
public:
  explicit RecordStore(const llvm::Function &F);

  std::variant<BlockRecord, RecordFault> read(const llvm::BasicBlock &BB) const;
  void write(llvm::BasicBlock &BB, const BlockRecord &Record) const;

private:
  uint64_t fingerprint(const llvm::BasicBlock &BB, bool WithWeights) const;

  unsigned Kind;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Position;
};

/// The `hotlane.heat` of a function: the estimate's chance that it is hot.
std::optional<llvm::BranchProbability> readHeat(const llvm::Function &F);
void writeHeat(llvm::Function &F,
               std::optional<llvm::BranchProbability> Chance);

/// The `hotlane.misses` of a branch: how often a predictor got it wrong.
std::optional<float> readMisses(const llvm::Instruction &End);
void writeMisses(llvm::Instruction &End, double Share);

/// Records that some of the branch weights in \p F are estimates. From then on,
/// weights that have lost their record are trusted no further than that.
void noteEstimatedWeights(llvm::Function &F);

/// The origin that the terminator's branch weights imply, records aside.
Origin originOfWeights(const llvm::BasicBlock &BB);

/// The origin of the block's arms. Passes that outdate a record keep the
/// branch weights right, so even an outdated record still names their origin.
Origin originOf(const llvm::BasicBlock &BB);

/// The attribute of a function whose branches were measured to be mispredicted
/// so often that its layout is left to stock.
constexpr llvm::StringLiteral ErraticFunction = "hotlane-erratic";

} // namespace hotlane

#endif
