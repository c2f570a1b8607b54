// hotlane merge: adds up profiles of one kind, from any runs and machines.

#include "Command.h"
#include "Profile/Counted.h"
#include "Profile/Folder.h"
#include "Profile/Measured.h"
#include "Profile/Sampled.h"
#include "Profile/Times.h"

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
  auto Add = [&](auto AddUp, const char *File) {
    return AddUp(All, File).moveInto(Sum.Files[File]);
  };
  if (Error Failure =
          Sum.Kind == ProfileKind::Sampled
              ? joinErrors(Add(addUp<SampledProfile>, SamplesFile),
                           Add(addUp<TimeProfile>, TimesFile))
              : joinErrors(Add(addUp<CountedProfile>, CountsFile),
                           Add(addUp<MeasuredProfile>, ConditionsFile)))
    return Failure;
  return saveProfile(Folder, Sum);
}
