// LLVM's sample profile, in the form that is keyed by pseudo-probes.

#ifndef HOTLANE_TOOLS_PROFILE_SAMPLED_H
#define HOTLANE_TOOLS_PROFILE_SAMPLED_H

#include "llvm/ADT/StringSet.h"
#include "llvm/ProfileData/SampleProf.h"

namespace hotlane {

class SampledProfile {
public:
  /// Adds the counts in a file's contents.
  llvm::Error add(llvm::StringRef Contents);

  /// Of two versions of one function, the busier stays.
  void merge(const llvm::sampleprof::SampleProfileMap &More);

  std::string write() const;

  /// A name that lives as long as this does.
  llvm::sampleprof::FunctionId keep(llvm::StringRef Name) {
    return llvm::sampleprof::FunctionId(Names.insert(Name).first->getKey());
  }

  llvm::sampleprof::SampleProfileMap Functions;

private:
  void copy(const llvm::sampleprof::FunctionSamples &From,
            llvm::sampleprof::FunctionSamples &To, uint64_t Divisor);

  llvm::StringSet<> Names;
};

} // namespace hotlane

#endif
