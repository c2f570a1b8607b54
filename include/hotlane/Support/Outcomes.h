// The file of measured conditions: these records, sorted by key. A measuring
// build counts straight into files of the same records.

#ifndef HOTLANE_SUPPORT_OUTCOMES_H
#define HOTLANE_SUPPORT_OUTCOMES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"

namespace hotlane {

struct Outcomes {
  /// A hash of the function, its conditions, and this one's place among them.
  llvm::support::ulittle64_t Key;
  llvm::support::ulittle64_t Runs, Held, Missed;

  static llvm::ArrayRef<Outcomes> in(llvm::StringRef File) {
    return {reinterpret_cast<const Outcomes *>(File.data()),
            File.size() / sizeof(Outcomes)};
  }

  static llvm::StringRef fileOf(llvm::ArrayRef<Outcomes> All) {
    return {reinterpret_cast<const char *>(All.data()),
            All.size() * sizeof(Outcomes)};
  }
};

} // namespace hotlane

#endif
