// From what was seen of one build to counts in LLVM's sample profile.
//
//   samples by address  ->  runs of each machine block  ->  counts of its
//   probes

#ifndef HOTLANE_TOOLS_RECORD_CONVERT_H
#define HOTLANE_TOOLS_RECORD_CONVERT_H

#include "Profile/Sampled.h"
#include "Record/Recordable.h"

namespace hotlane {

/// By address in the build.
struct Observations {
  llvm::DenseMap<uint64_t, double> Samples;
  double CyclesPerSample = 0;
  /// If there are any, they count runs, and the samples are not needed.
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint64_t> Stretches, Branches;
};

/// Returns how many functions got counts. \p Blocks gets a line for each of
/// their blocks: its address, runs, instructions and samples.
unsigned addCounts(const Recordable &Build, const Observations &Seen,
                   SampledProfile &Profile, llvm::raw_ostream &Blocks);

} // namespace hotlane

#endif
