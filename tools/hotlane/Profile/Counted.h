// LLVM's instrumentation profile: both rounds of counts, in one file.

#ifndef HOTLANE_TOOLS_PROFILE_COUNTED_H
#define HOTLANE_TOOLS_PROFILE_COUNTED_H

#include "llvm/ProfileData/InstrProfWriter.h"

namespace hotlane {

class CountedProfile {
public:
  /// Adds the counts in a raw or an indexed file's contents.
  llvm::Error add(llvm::StringRef Contents);

  /// Adds a raw file that a program kept its counters in while it ran.
  llvm::Error addLive(std::string Contents);

  std::string write();

  struct Reach {
    uint64_t Functions = 0, FunctionsRun = 0, Counters = 0, CountersRun = 0;
  };
  /// How much of the program ran, before or after inlining.
  Reach reach(bool AfterInlining);

  /// The sum of each function's counts.
  llvm::StringMap<uint64_t> weights(bool AfterInlining);

private:
  llvm::InstrProfWriter Writer;
};

} // namespace hotlane

#endif
