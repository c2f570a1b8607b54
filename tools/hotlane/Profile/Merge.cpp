// hotlane merge: adds up profiles of one kind, from any runs and machines.

#include "Command.h"
#include "Profile/Counted.h"
#include "Profile/Folder.h"
#include "Profile/Sampled.h"

using namespace llvm;
using namespace hotlane;

static Error merge();

static Command Merge("merge", "Add up profiles", merge);
static cl::opt<std::string>
    Folder("o", cl::sub(Merge), cl::Required, cl::value_desc("folder"),
           cl::desc("Where the sum goes; it may be one of the profiles"));
static cl::list<std::string> Inputs(cl::Positional, cl::sub(Merge),
                                    cl::OneOrMore, cl::desc("PROFILE..."));

template <typename Format>
static Expected<std::string> addUp(ArrayRef<Profile> All, const char *File) {
  Format Sum;
  for (auto [Path, Each] : zip_equal(Inputs, All))
    if (auto Found = Each.Files.find(File); Found != Each.Files.end())
      if (Error Failure = Sum.add(Found->second))
        return createFileError(Path + "/" + File, std::move(Failure));
  return Sum.write();
}

static Error merge() {
  std::vector<Profile> All;
  for (StringRef Path : Inputs) {
    if (Error Failure = loadProfile(Path).moveInto(All.emplace_back()))
      return Failure;
    if (All.back().Kind != All.front().Kind)
      return createStringError(
          "of " + Inputs.front() + " and " + Path +
          ", one is from tune and one from record, and these cannot be merged");
  }
  Profile Sum{All.front().Kind, {}};
  if (Error Failure = Sum.Kind == ProfileKind::Counted
                          ? addUp<CountedProfile>(All, CountsFile)
                                .moveInto(Sum.Files[CountsFile])
                          : addUp<SampledProfile>(All, SamplesFile)
                                .moveInto(Sum.Files[SamplesFile]))
    return Failure;
  return saveProfile(Folder, Sum);
}
