// perf_event_open(2) describes the records.

#include "Record/Events.h"
#include "llvm/ADT/StringExtras.h"
#include <bit>
#include <cstring>
#include <sys/mman.h>

using namespace llvm;
using namespace hotlane;

/// Gives zeros past the end of a damaged record.
template <typename T> static T take(StringRef &Bytes) {
  T Value = {};
  std::memcpy(&Value, Bytes.data(), std::min(sizeof(T), Bytes.size()));
  Bytes = Bytes.substr(sizeof(T));
  return Value;
}

static StringRef skipWords(StringRef Bytes, uint64_t Count) {
  return Bytes.substr(8 * std::min<uint64_t>(Count, Bytes.size()));
}

StringRef EventReader::read(StringRef Bytes) {
  while (true) {
    StringRef Rest = Bytes;
    auto Header = take<perf_event_header>(Rest);
    if (Header.size < sizeof(Header) || Header.size > Bytes.size())
      return Bytes;
    // perf's own kinds of record are numbered from 64, and this one ends a
    // pass.
    constexpr uint32_t FirstOfPerf = 64, FinishedRound = 68;
    StringRef Record = Bytes.take_front(Header.size);
    Bytes = Bytes.drop_front(Header.size);
    if (Header.type == FinishedRound)
      endRound();
    if (Header.type >= FirstOfPerf)
      continue;
    Waiting.emplace_back(timeOf(Record), Record);
    Newest = std::max(Newest, Waiting.back().first);
  }
}

uint64_t EventReader::timeOf(StringRef Record) const {
  auto Fields = [&](uint64_t Mask) {
    return std::popcount(Format.sample_type & Mask);
  };
  if (!Fields(PERF_SAMPLE_TIME))
    return 0;
  if (take<perf_event_header>(Record).type == PERF_RECORD_SAMPLE)
    Record = skipWords(Record, Fields(PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP |
                                      PERF_SAMPLE_TID));
  else if (Format.sample_id_all)
    Record = Record.take_back(
        8 * Fields(PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID |
                   PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER));
  else
    return 0;
  return take<uint64_t>(Record);
}

void EventReader::endRound() {
  llvm::stable_sort(Waiting, less_first());
  auto End = partition_point(
      Waiting, [&](const auto &Each) { return Each.first <= Complete; });
  for (const auto &Each : make_range(Waiting.begin(), End))
    apply(Each.second);
  Waiting.erase(Waiting.begin(), End);
  Complete = Newest;
}

Samples EventReader::finish() {
  Complete = Newest;
  endRound();
  return std::move(Result);
}

void EventReader::map(uint32_t Pid, uint64_t Start, uint64_t Length,
                      uint64_t Offset, StringRef Path, StringRef BuildId) {
  SampledFile &File = Result.Files[{Path.str(), BuildId.str()}];
  File.Path = Path;
  File.BuildId = BuildId;
  AddressSpace &Space = Processes[Pid];
  Space.erase(Space.lower_bound(Start),
              Space.lower_bound(SaturatingAdd(Start, Length)));
  Space[Start] = {Start + Length, Offset, &File};
}

void EventReader::apply(StringRef Record) {
  auto Header = take<perf_event_header>(Record);
  if (Header.type == PERF_RECORD_SAMPLE)
    return applySample(Record);
  if (Header.type == PERF_RECORD_LOST) {
    Result.Lost += take<std::array<uint64_t, 2>>(Record)[1];
    return;
  }
  auto [Pid, Other] = take<std::array<uint32_t, 2>>(Record);
  if (Header.type == PERF_RECORD_FORK && Pid != Other)
    Processes[Pid] = Processes[Other];
  if (Header.type == PERF_RECORD_COMM &&
      Header.misc & PERF_RECORD_MISC_COMM_EXEC)
    Processes.erase(Pid);
  if (Header.type != PERF_RECORD_MMAP && Header.type != PERF_RECORD_MMAP2)
    return;

  auto [Start, Length, Offset] = take<std::array<uint64_t, 3>>(Record);
  std::string BuildId;
  if (Header.type == PERF_RECORD_MMAP2) {
    auto Identity = take<std::array<uint8_t, 24>>(Record);
    if (Header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID)
      BuildId = toHex(ArrayRef(Identity).drop_front(4).take_front(Identity[0]),
                      /*LowerCase=*/true);
    if (!(take<std::array<uint32_t, 2>>(Record)[0] & PROT_EXEC))
      return;
  }
  map(Pid, Start, Length, Offset, Record.split('\0').first, BuildId);
}

EventReader::Place EventReader::locate(const AddressSpace &Space,
                                       uint64_t Address) {
  auto After = Space.upper_bound(Address);
  if (After == Space.begin())
    return {};
  const auto &[Start, Found] = *std::prev(After);
  // No file is this large, and DenseMap reserves the largest keys.
  uint64_t Offset = (Address - Start + Found.Offset) & (UINT64_MAX >> 1);
  return Address < Found.End ? Place(Found.File, Offset) : Place();
}

void EventReader::applySample(StringRef Body) {
  auto Field = [&](uint64_t Bit) {
    return Format.sample_type & Bit ? take<uint64_t>(Body) : 0;
  };
  Field(PERF_SAMPLE_IDENTIFIER);
  uint64_t Address = Field(PERF_SAMPLE_IP);
  StringRef Ids = Body;
  const AddressSpace &Space = Processes[take<uint32_t>(Ids)];
  for (uint64_t Unused :
       {PERF_SAMPLE_TID, PERF_SAMPLE_TIME, PERF_SAMPLE_ADDR, PERF_SAMPLE_ID,
        PERF_SAMPLE_STREAM_ID, PERF_SAMPLE_CPU})
    Field(Unused);
  uint64_t Period = Format.sample_type & PERF_SAMPLE_PERIOD
                        ? take<uint64_t>(Body)
                        : Format.sample_period;
  Result.Cycles +=
      Period * (Format.type == PERF_TYPE_SOFTWARE ? CyclesPerNanosecond : 1);
  ++Result.Total;
  if (auto [File, Offset] = locate(Space, Address); File)
    ++File->Samples[Offset];

  uint64_t Frames = Field(PERF_SAMPLE_CALLCHAIN);
  Body = skipWords(Body, Frames);
  if (Format.sample_type & PERF_SAMPLE_RAW) {
    uint32_t Bytes = take<uint32_t>(Body);
    Body = Body.substr(Bytes);
  }
  // A stack of calls leaves out the branches between them.
  uint64_t Records = Format.branch_sample_type & PERF_SAMPLE_BRANCH_ANY
                         ? Field(PERF_SAMPLE_BRANCH_STACK)
                         : 0;
  if (Format.branch_sample_type & PERF_SAMPLE_BRANCH_HW_INDEX)
    take<uint64_t>(Body);
  // The newest branch comes first.
  for (Place Later; Records-- && !Body.empty();) {
    auto Branch = take<perf_branch_entry>(Body);
    Place From = locate(Space, Branch.from), To = locate(Space, Branch.to);
    if (To.first && To.first == From.first)
      ++To.first->Branches[{From.second, To.second}];
    if (To.first && To.first == Later.first && To.second <= Later.second)
      ++To.first->Stretches[{To.second, Later.second}];
    Later = From;
  }
}
