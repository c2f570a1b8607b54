// Runs the user's build command with flags, and learns from the plugin what it
// then compiled.

#ifndef HOTLANE_TOOLS_TUNE_BUILD_H
#define HOTLANE_TOOLS_TUNE_BUILD_H

#include "Flags/Installation.h"
#include "Run/Files.h"
#include <set>

namespace hotlane {

/// What the plugin saw during one build.
struct Witness {
  unsigned Modules = 0, Optimized = 0, FromClang = 0;
  /// The functions that took counts, or with probes all functions and their
  /// checksums.
  std::set<std::pair<std::string, uint64_t>> Functions;
};

class Builder {
public:
  llvm::Error create(llvm::StringRef Command);

  /// Fails if the build does, or compiles nothing with the flags. \p Clang and
  /// \p Rust are more flags for each.
  llvm::Expected<Witness> build(const Purpose &For, const Words &Clang = {},
                                const Words &Rust = {}, Words Options = {});

  const std::string &scratch() const { return Scratch.path(); }

  Installation Tree;

private:
  llvm::Expected<std::string> asText(const Words &Flags, llvm::StringRef Name,
                                     llvm::StringRef Separator) const;

  std::string Command;
  ScratchFolder Scratch;
  unsigned Builds = 0;
};

} // namespace hotlane

#endif
