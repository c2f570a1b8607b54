// Runs a program under valgrind's callgrind, and reads how often each of its
// instructions ran and where it went next.

#ifndef HOTLANE_TOOLS_RUN_CALLGRIND_H
#define HOTLANE_TOOLS_RUN_CALLGRIND_H

#include "Run/Code.h"
#include "Run/Runner.h"
#include <map>

namespace hotlane {

struct AddressCounts {
  uint64_t Executed = 0;
  /// In a simulated 32 KB instruction cache.
  uint64_t CacheMisses = 0;
  /// Transfers of control, by target. What callgrind takes for a jump and what
  /// for a call is not kept: it sees a call in a jump to a split-off part.
  std::map<uint64_t, uint64_t> Transfers;
};

/// The executable, or one of the program's own shared libraries.
struct TracedFile {
  std::string Path;
  std::unique_ptr<Code> Contents;
  /// The address at run time minus the address in the file.
  uint64_t Bias = 0;
  /// By address in the file.
  std::map<uint64_t, AddressCounts> Counts;
};

struct Trace {
  std::vector<TracedFile> Files;
};

struct TracingOptions {
  /// A file is the program's own if it lies outside the system's folders, or if
  /// its name starts with one of these.
  Words ExtraLibraries;
  bool SimulateCache = false;
};

/// Covers the program and every process that it starts. The runner's driver
/// gets a stand-in for the program, and is not itself counted.
llvm::Expected<Trace> traceProgram(const Runner &Run,
                                   const std::string &Program,
                                   const TracingOptions &Options);

} // namespace hotlane

#endif
