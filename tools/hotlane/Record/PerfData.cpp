// The container that `perf record` puts the kernel's records in.
//
//   header | formats | records | one (offset, size) for each feature | features

#include "Record/Sources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <bit>
#include <cstring>

using namespace llvm;
using namespace hotlane;

namespace {

struct Section {
  uint64_t Offset, Size;
};

struct Header {
  char Magic[8];
  uint64_t Size, FormatSize;
  Section Formats, Records, Unused;
  uint64_t Features;
};

struct BuildIdEntry {
  perf_event_header Head;
  int32_t Pid;
  uint8_t Id[20], IdSize, Unused[3];
};

enum Feature { BuildIds = 2, Compressed = 27 };

} // namespace

template <typename T>
static T readAt(StringRef File, uint64_t Offset, size_t Size = sizeof(T)) {
  T Value = {};
  StringRef Bytes = File.substr(Offset, std::min(Size, sizeof(T)));
  std::memcpy(&Value, Bytes.data(), Bytes.size());
  return Value;
}

static void addBuildIds(StringRef Table, Samples &Found) {
  constexpr uint16_t HasSize = 1 << 15;
  while (Table.size() >= sizeof(BuildIdEntry)) {
    auto Entry = readAt<BuildIdEntry>(Table, 0);
    StringRef Path =
        Table.slice(sizeof(Entry), Entry.Head.size).split('\0').first;
    ArrayRef<uint8_t> Id(Entry.Id);
    if (auto File = Found.Files.find({Path.str(), ""});
        File != Found.Files.end())
      File->second.BuildId =
          toHex(Entry.Head.misc & HasSize ? Id.take_front(Entry.IdSize) : Id,
                /*LowerCase=*/true);
    Table = Table.substr(std::max<size_t>(Entry.Head.size, sizeof(Entry)));
  }
}

static Expected<Samples> parse(StringRef File) {
  auto Head = readAt<Header>(File, 0);
  if (!File.starts_with("PERFILE2"))
    return createStringError("it is not a perf.data file");
  if (Head.Size < sizeof(Header) || Head.Features >> Compressed & 1)
    return createStringError("it was compressed or written to a pipe; unpack "
                             "it with `perf inject -i FILE -o NEW`");
  StringRef Records = File.substr(Head.Records.Offset, Head.Records.Size);
  if (Records.empty() || Records.size() < Head.Records.Size ||
      Head.FormatSize <= sizeof(Section))
    return createStringError("it is cut short");

  auto Format = readAt<perf_event_attr>(File, Head.Formats.Offset,
                                        Head.FormatSize - sizeof(Section));
  constexpr uint64_t Needed = PERF_SAMPLE_IP | PERF_SAMPLE_TID;
  if ((Format.sample_type & Needed) != Needed ||
      Format.sample_type & PERF_SAMPLE_READ)
    return createStringError("its samples are not plain addresses; record one "
                             "event, such as cpu-clock or cycles");
  EventReader Reader(Format);
  if (!Reader.read(Records).empty())
    return createStringError("its records are damaged");
  Samples Found = Reader.finish();
  if (Head.Features >> BuildIds & 1) {
    unsigned Before = std::popcount(Head.Features & ((1 << BuildIds) - 1));
    auto Table = readAt<Section>(File, Head.Records.Offset + Head.Records.Size +
                                           Before * sizeof(Section));
    addBuildIds(File.substr(Table.Offset, Table.Size), Found);
  }
  return Found;
}

Expected<Samples> hotlane::readPerfData(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  Expected<Samples> Found = parse((*File)->getBuffer());
  if (!Found)
    return createFileError(Path, Found.takeError());
  return Found;
}
