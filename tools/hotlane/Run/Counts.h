// Adds a trace up to the figures that block layout can change.

#ifndef HOTLANE_TOOLS_RUN_COUNTS_H
#define HOTLANE_TOOLS_RUN_COUNTS_H

#include "Run/Callgrind.h"
#include <set>

namespace hotlane {

struct Tally {
  uint64_t Instructions = 0, Nops = 0, CacheMisses = 0;
  /// Taken branches, by kind. Calls, returns and tail calls are not branches.
  uint64_t Conditional = 0, Jumps = 0, Indirect = 0;

  void add(uint64_t Address, const DecodedInstruction &Inst,
           const AddressCounts &Seen, const Code &Contents);
  uint64_t taken() const { return Conditional + Jumps + Indirect; }
};

struct Counts {
  Tally Total;
  /// The functions that ran, by symbol.
  std::map<std::string, Tally> Functions;
  uint64_t TextBytes = 0;
  /// The names of the executables and libraries that were counted.
  std::set<std::string> Files;
};

/// Counts in \p OnlyFunction alone, unless that is empty.
llvm::Expected<Counts> addUp(const Trace &Traced, llvm::StringRef OnlyFunction);

} // namespace hotlane

#endif
