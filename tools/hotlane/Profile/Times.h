// The time that was sampled in each function. A line has microseconds, a space
// and the symbol.

#ifndef HOTLANE_TOOLS_PROFILE_TIMES_H
#define HOTLANE_TOOLS_PROFILE_TIMES_H

#include "llvm/Support/Error.h"
#include <map>
#include <string>

namespace hotlane {

struct TimeProfile {
  llvm::Error add(llvm::StringRef Contents);
  std::string write() const;

  std::map<std::string, double> Microseconds;
};

} // namespace hotlane

#endif
