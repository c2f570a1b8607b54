// One function's layout as the compiler saves it and `hotlane report` reads it:
// a line of JSON in the layout remark.

#ifndef HOTLANE_LAYOUT_RECORD_H
#define HOTLANE_LAYOUT_RECORD_H

#include "hotlane/Layout/Plan.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace llvm::json {
class OStream;
} // namespace llvm::json

namespace hotlane {

/// Where a block's branch, or else the block, is in the source.
struct Site {
  /// An index into LayoutRecord::Strings, like Origin and Reason.
  unsigned File = 0;
  unsigned Line = 0, Column = 0;
  /// Where its probabilities came from, and the estimate's strongest evidence.
  unsigned Origin = 0, Reason = 0;
  /// The first line that each Direct arm leads to, in the same file, or 0.
  std::array<unsigned, 2> ArmLines = {};
};

struct LayoutRecord {
  /// The first is empty, and stands for "unknown".
  std::vector<std::string> Strings = {""};
  /// The function's own place.
  Site Start;
  /// Entries to the function in a profile's training run.
  std::optional<uint64_t> Calls;
  /// Without a profile, the chance that it is hot.
  std::optional<double> Heat;
  /// Its code may have conditional branches that no block shows.
  bool HidesBranches = false;

  /// Per call. The cost leaves out the price of bytes, which is no run time.
  double TakenBefore = 0, TakenAfter = 0, TakenFloor = 0, Cost = 0;
  unsigned BytesBefore = 0, BytesAfter = 0;

  /// Loop traits and what restricts copying are not saved.
  FlowGraph Input;
  Plan Result;
  /// One for each block of Input.
  std::vector<Site> Sites;
};

/// Whether two blocks have the same frequency and the same targets.
bool sameFlow(const Block &A, const Block &B);

/// Write a number to five digits, and any bytes as a valid string.
void writeFigure(llvm::json::OStream &J, double Value);
void writeText(llvm::json::OStream &J, llvm::StringRef Text);

std::string encodeRecord(const LayoutRecord &Record);

/// Every id and index in the result is in range.
llvm::Expected<LayoutRecord> decodeRecord(llvm::StringRef Text);

} // namespace hotlane

#endif
