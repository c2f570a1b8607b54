// hotlane match: builds with a profile, and says how much of it still applies.

#include "Command.h"
#include "Profile/Counted.h"
#include "Profile/Sampled.h"
#include "Tune/Build.h"
#include "hotlane/Support/Names.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hotlane;

static Error match();

static Command Match("match", "Say how much of a profile fits the source now",
                     match);
static cl::opt<std::string> Folder(cl::Positional, cl::sub(Match), cl::Required,
                                   cl::desc("PROFILE"));
static cl::opt<std::string>
    BuildCommand("build", cl::sub(Match), cl::Required,
                 cl::value_desc("command"),
                 cl::desc("Builds from clean, as for tune"));

namespace {

struct Entry {
  std::string Name;
  uint64_t Checksum, Weight;
};

} // namespace

/// The functions that ran.
static Expected<std::vector<Entry>> entriesOf(const Profile &P) {
  std::vector<Entry> All;
  if (P.Kind == ProfileKind::Counted) {
    CountedProfile Counts;
    if (Error Failure = Counts.add(P.Files.at(CountsFile)))
      return Failure;
    for (const auto &Each : Counts.weights(/*AfterInlining=*/false))
      All.push_back({Each.first().str(), 0, Each.second});
  } else {
    SampledProfile Samples;
    if (Error Failure = Samples.add(P.Files.at(SamplesFile)))
      return Failure;
    sampleprof::ProfileConverter::flattenProfile(Samples.Functions);
    for (const auto &F : make_second_range(Samples.Functions))
      All.push_back(
          {F.getFuncName().str(), F.getFunctionHash(), F.getTotalSamples()});
  }
  erase_if(All, [](const Entry &E) { return E.Weight == 0; });
  sort(All, [](const Entry &A, const Entry &B) {
    return std::tie(B.Weight, A.Name) < std::tie(A.Weight, B.Name);
  });
  return All;
}

static Error match() {
  constexpr size_t MostShown = 10;
  Expected<Profile> Contents = loadProfile(Folder);
  if (!Contents)
    return Contents.takeError();
  auto Entries = entriesOf(*Contents);
  if (!Entries)
    return createFileError(Folder, Entries.takeError());
  Builder Builds;
  if (Error Failure = Builds.create(BuildCommand))
    return Failure;
  Purpose For;
  For.useProfile(Folder, *Contents);
  Expected<Witness> Seen = Builds.build(For);
  if (!Seen)
    return Seen.takeError();
  if (!Seen->FromClang)
    return createStringError(
        "only clang tells which functions took the profile");

  auto WeightOf = [](ArrayRef<Entry> Some) {
    return sum_of(map_range(Some, [](const Entry &E) { return E.Weight; }),
                  0.0);
  };
  std::vector<Entry> Lost;
  copy_if(*Entries, std::back_inserter(Lost), [&](const Entry &E) {
    return !Seen->Functions.contains({E.Name, E.Checksum});
  });
  double Total = std::max(WeightOf(*Entries), 1.0);
  outs() << formatv("{0:P1} of the profile still matches: {1} of the {2} "
                    "functions that ran\n",
                    1 - WeightOf(Lost) / Total, Entries->size() - Lost.size(),
                    Entries->size());
  for (const Entry &E : ArrayRef(Lost).take_front(MostShown))
    outs() << formatv("{0,8:P1}  changed or gone: {1}\n", E.Weight / Total,
                      boundedDemangle(E.Name));
  return Error::success();
}
