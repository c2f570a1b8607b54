// How well each condition could be predicted.

#ifndef HOTLANE_TOOLS_PROFILE_MEASURED_H
#define HOTLANE_TOOLS_PROFILE_MEASURED_H

#include "hotlane/Support/Outcomes.h"
#include "llvm/Support/Error.h"
#include <map>

namespace hotlane {

class MeasuredProfile {
public:
  llvm::Error add(llvm::StringRef Contents);
  std::string write() const;

private:
  std::map<uint64_t, Outcomes> ByKey;
};

} // namespace hotlane

#endif
