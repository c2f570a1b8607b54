// Reads the kernel's sampling records, from a ring buffer or a perf.data file,
// and adds them up by the file and the place in it that each sample hit.

#ifndef HOTLANE_TOOLS_RECORD_EVENTS_H
#define HOTLANE_TOOLS_RECORD_EVENTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include <linux/perf_event.h>
#include <map>
#include <string>
#include <vector>

namespace hotlane {

/// Only so that timer and counter samples have about the same scale.
constexpr double CyclesPerNanosecond = 3;

/// Places are offsets in the file.
struct SampledFile {
  std::string Path;
  /// In hexadecimal, if the kernel or perf gave it.
  std::string BuildId;
  llvm::DenseMap<uint64_t, uint64_t> Samples;
  /// From branch records: stretches that ran from first to last instruction,
  /// and taken branches.
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint64_t> Stretches, Branches;
};

struct Samples {
  /// By path and build id.
  std::map<std::pair<std::string, std::string>, SampledFile> Files;
  uint64_t Total = 0, Lost = 0;
  /// The sum of all samples' periods, in cycles.
  double Cycles = 0;
};

class EventReader {
public:
  /// \p Format is the one that all records were asked for in.
  explicit EventReader(const perf_event_attr &Format) : Format(Format) {}

  /// Takes the whole records at the front of \p Bytes, and returns the rest.
  llvm::StringRef read(llvm::StringRef Bytes);

  /// Each CPU has its own buffer, so records come out of order. Call this after
  /// a pass over all buffers: what is older than the last pass is complete.
  void endRound();

  /// Notes code that a process had mapped before sampling began.
  void map(uint32_t Pid, uint64_t Start, uint64_t Length, uint64_t Offset,
           llvm::StringRef Path, llvm::StringRef BuildId = "");

  Samples finish();

private:
  struct Mapping {
    uint64_t End, Offset;
    SampledFile *File;
  };
  using AddressSpace = std::map<uint64_t, Mapping>;
  using Place = std::pair<SampledFile *, uint64_t>;

  uint64_t timeOf(llvm::StringRef Record) const;
  void apply(llvm::StringRef Record);
  void applySample(llvm::StringRef Body);
  static Place locate(const AddressSpace &Space, uint64_t Address);

  perf_event_attr Format;
  std::vector<std::pair<uint64_t, std::string>> Waiting;
  uint64_t Newest = 0, Complete = 0;
  std::map<uint32_t, AddressSpace> Processes;
  Samples Result;
};

} // namespace hotlane

#endif
