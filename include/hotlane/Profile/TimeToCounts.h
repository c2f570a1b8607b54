// Turns the time that each block took into how often it ran.
//
// A function's unknowns are its entries and its branches' odds. They decide
// every block's runs, and so the samples that it should have. The fit starts
// from the compiler's odds, and leaves them only as far as the samples insist:
//
//   block     samples   cycles   compiler   fit
//   test         40        2       100%     100%
//   left          0        9        60%       2%    180 samples are missing
//   right        31        2        40%      98%
//   error         0        1       0.1%     0.1%    none was due: unknown

#ifndef HOTLANE_PROFILE_TIMETOCOUNTS_H
#define HOTLANE_PROFILE_TIMETOCOUNTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace hotlane {

/// What a sample's address says. A timer stops the CPU after the instruction
/// that it was waiting for.
enum class Slot {
  /// A block's first instruction, which follows a branch.
  Head,
  AfterLoad,
  AfterStore,
  AfterCall,
  /// A division, a locked or repeated operation, or a system call.
  AfterSlow,
  AfterOther,
  /// After a first instruction that is quick, but may have been mispredicted.
  AfterHead
};

struct TimedInstruction {
  Slot Kind;
  double Samples = 0;
};

struct TimedArm {
  unsigned To;
  /// As the compiler had it.
  double Probability;
};

struct TimedBlock {
  std::vector<TimedInstruction> Instructions;
  llvm::SmallVector<TimedArm, 2> Arms;
  /// The functions that it calls directly.
  llvm::SmallVector<unsigned, 2> Callees;
  bool JumpsIndirectly = false;
  /// The result, in units of the cycles between two samples.
  double Runs = 0;
};

struct TimedFunction {
  /// The entry comes first. Empty if nothing is known of the function.
  std::vector<TimedBlock> Blocks;
};

/// Fills in Runs for each function that has samples.
void timeToCounts(llvm::MutableArrayRef<TimedFunction> Program);

} // namespace hotlane

#endif
