#include "Profile/Counted.h"
#include "llvm/ProfileData/InstrProfReader.h"

using namespace llvm;
using namespace hotlane;

Error CountedProfile::add(StringRef Contents) {
  auto Reader =
      InstrProfReader::create(MemoryBuffer::getMemBufferCopy(Contents));
  if (!Reader)
    return Reader.takeError();
  if (Error Failure = Writer.mergeProfileKind((*Reader)->getProfileKind()))
    return Failure;
  // Two static functions may share a name and a hash. The first one stays.
  for (NamedInstrProfRecord &Record : **Reader)
    Writer.addRecord(std::move(Record), consumeError);
  return (*Reader)->getError();
}

/// Such a file declares places where values are counted, and lacks their lists.
template <typename Pointer> static std::string emptyValueLists(StringRef Raw) {
  RawInstrProf::Header Head =
      *reinterpret_cast<const RawInstrProf::Header *>(Raw.data());
  if (Head.Magic != RawInstrProf::getMagic<Pointer>())
    return "";
  using Function = RawInstrProf::ProfileData<Pointer>;
  Raw = Raw.substr(sizeof(Head)).substr(Head.BinaryIdsSize);
  std::string Lists;
  for (const Function &F :
       ArrayRef(reinterpret_cast<const Function *>(Raw.data()),
                Raw.size() / sizeof(Function))
           .take_front(Head.NumData)) {
    InstrProfRecord Empty;
    for (auto [Kind, Sites] : enumerate(F.NumValueSites))
      for (unsigned Site = 0; Site < Sites; ++Site)
        Empty.addValueData(Kind, Site, {}, nullptr);
    if (!Empty.getNumValueKinds())
      continue;
    auto List = ValueProfData::serializeFrom(Empty);
    Lists.append(reinterpret_cast<const char *>(List.get()), List->getSize());
  }
  return Lists;
}

Error CountedProfile::addLive(std::string Contents) {
  if (Contents.size() >= sizeof(RawInstrProf::Header))
    Contents += emptyValueLists<uint64_t>(Contents) +
                emptyValueLists<uint32_t>(Contents);
  return add(Contents);
}

std::string CountedProfile::write() {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  cantFail(Writer.write(OS));
  return Bytes;
}

CountedProfile::Reach CountedProfile::reach(bool AfterInlining) {
  Reach Sum;
  for (const auto &Function : Writer.getProfileData())
    for (const auto &[Hash, Record] : Function.second) {
      if (NamedInstrProfRecord::hasCSFlagInHash(Hash) != AfterInlining)
        continue;
      size_t Run = Record.Counts.size() - count(Record.Counts, 0);
      ++Sum.Functions;
      Sum.FunctionsRun += Run > 0;
      Sum.Counters += Record.Counts.size();
      Sum.CountersRun += Run;
    }
  return Sum;
}

StringMap<uint64_t> CountedProfile::weights(bool AfterInlining) {
  StringMap<uint64_t> Sums;
  for (const auto &Function : Writer.getProfileData())
    for (const auto &[Hash, Record] : Function.second)
      if (NamedInstrProfRecord::hasCSFlagInHash(Hash) == AfterInlining)
        Sums[Function.first()] += sum_of(Record.Counts);
  return Sums;
}
