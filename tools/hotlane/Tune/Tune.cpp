// hotlane tune: the whole way to an exact profile.
//
//   1. count before inlining, and train     these counts steer the inliner
//   2. count after inlining, and train      these steer all that follows it
//   3. run a model of a branch predictor    this chooses branch or select
//   4. build with all three

#include "Command.h"
#include "Profile/Counted.h"
#include "Profile/Measured.h"
#include "Tune/Build.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hotlane;

static Error tune();

static Command Tune("tune", "Build, train and rebuild with an exact profile",
                    tune);
static cl::opt<std::string> Folder("o", cl::sub(Tune), cl::Required,
                                   cl::value_desc("folder"),
                                   cl::desc("Where the profile goes"));
static cl::opt<std::string> BuildCommand(
    "build", cl::sub(Tune), cl::Required, cl::value_desc("command"),
    cl::desc("Builds from clean, with $HOTLANE_FLAGS or CFLAGS and the like"));
static cl::opt<std::string>
    TrainCommand("train", cl::sub(Tune), cl::Required,
                 cl::value_desc("command"),
                 cl::desc("Runs the program on typical work"));

static void say(const Twine &Message) {
  errs() << "hotlane tune: " << Message << '\n';
}

/// Calls \p Visit with the path and the contents of each file in a folder.
static Error forEachFile(const std::string &In,
                         function_ref<Error(StringRef, StringRef)> Visit) {
  std::set<std::string> Files;
  std::error_code Code;
  for (sys::fs::directory_iterator Each(In, Code), End; !Code && Each != End;
       Each.increment(Code))
    Files.insert(Each->path());
  for (const std::string &Path : Files) {
    Expected<std::string> Contents = readFile(Path);
    if (!Contents)
      return Contents.takeError();
    // A process may be killed as it starts to write.
    if (Error Failure =
            Contents->empty() ? Error::success() : Visit(Path, *Contents))
      return createFileError(Path, std::move(Failure));
  }
  return Error::success();
}

static Error runTraining(const std::string &Raw) {
  // %c keeps the counters in the file, where a signal cannot lose them.
  Expected<Outcome> Ended = runProcess(
      {.Command = shellCommand(TrainCommand),
       .Environment = {{"LLVM_PROFILE_FILE", Raw + "/default_%m%c.profraw"}},
       .Mode = Output::ToStderr});
  return Ended ? checkStoppedOrSucceeded(*Ended, "the training command")
               : Ended.takeError();
}

/// Adds the counts that the training leaves in the folder \p Raw.
static Error train(const std::string &Raw, CountedProfile &Counts) {
  sys::fs::remove_directories(Raw);
  if (Error Failure = runTraining(Raw))
    return Failure;
  return forEachFile(Raw, [&](StringRef Path, StringRef Contents) {
    return sys::path::filename(Path).starts_with("default_")
               ? Counts.addLive(Contents.str())
               : Counts.add(Contents);
  });
}

/// Saves the counts so far for one build to use.
static Expected<Purpose> stage(const std::string &In, CountedProfile &Counts) {
  Profile SoFar{ProfileKind::Counted, {{CountsFile, Counts.write()}}};
  if (Error Failure = saveProfile(In, SoFar))
    return Failure;
  Purpose For;
  For.useProfile(In, SoFar);
  return For;
}

static Expected<Witness> countBeforeInlining(Builder &Builds,
                                             CountedProfile &Counts) {
  std::string Raw = Builds.scratch() + "/first";
  say("[1/7] building with counters");
  Expected<Witness> Seen = Builds.build(
      {},
      {Builds.Tree.config("counted"), "--start-no-unused-arguments",
       "-fprofile-generate=" + Raw, "-fprofile-continuous",
       "--end-no-unused-arguments"},
      {"-Cprofile-generate=" + Raw, "-Cllvm-args=-runtime-counter-relocation"},
      {"-hotlane-training=" + Raw});
  if (!Seen)
    return Seen;
  say("[2/7] training");
  if (Error Failure = train(Raw, Counts))
    return Failure;
  auto Reached = Counts.reach(/*AfterInlining=*/false);
  if (!Reached.CountersRun)
    return createStringError("the training wrote no counts: it must run the "
                             "program that the build made");
  say(formatv("training reached {0} of {1} functions ({2:P0}), and {3:P0} of "
              "the paths that are counted",
              Reached.FunctionsRun, Reached.Functions,
              1.0 * Reached.FunctionsRun / Reached.Functions,
              1.0 * Reached.CountersRun / Reached.Counters));
  return Seen;
}

static Error countAfterInlining(Builder &Builds, CountedProfile &Counts) {
  std::string Raw = Builds.scratch() + "/second";
  Purpose For;
  if (Error Failure = stage(Raw + "-profile", Counts).moveInto(For))
    return Failure;
  say("[3/7] building with counters after inlining");
  Expected<Witness> Seen = Builds.build(
      For,
      {"--start-no-unused-arguments", "-fcs-profile-generate=" + Raw,
       "-fprofile-continuous", "-Xarch_host",
       "--for-linker=--lto-cs-profile-generate", "-Xarch_host",
       "--for-linker=--lto-cs-profile-file=" + Raw + "/default_%m.profraw",
       "-Xarch_host", "--for-linker=--mllvm=-runtime-counter-relocation",
       "--end-no-unused-arguments"},
      {"-Clink-arg=-fcs-profile-generate"}, {"-hotlane-training=" + Raw});
  if (!Seen)
    return Seen.takeError();
  say("[4/7] training again");
  if (Error Failure = train(Raw, Counts))
    return Failure;
  if (!Counts.reach(/*AfterInlining=*/true).CountersRun)
    return createStringError(
        "the second training wrote no counts: the build must rebuild the "
        "program from clean, with the flags that it gets each time");
  return Error::success();
}

static Error measureConditions(Builder &Builds, CountedProfile &Counts,
                               MeasuredProfile &Measured) {
  std::string Raw = Builds.scratch() + "/third";
  Purpose For;
  if (Error Failure =
          joinErrors(stage(Raw + "-profile", Counts).moveInto(For),
                     errorCodeToError(sys::fs::create_directory(Raw))))
    return Failure;
  say("[5/7] building with a model of a branch predictor");
  if (Error Failure =
          Builds.build(For, {}, {}, {"-hotlane-measure=" + Raw}).takeError())
    return Failure;
  // Forgets the runs of programs during the build.
  if (Error Failure = forEachFile(Raw, [](StringRef Path, StringRef Contents) {
        std::vector<Outcomes> All = Outcomes::in(Contents);
        for (Outcomes &Each : All)
          Each = {.Key = Each.Key, .Runs = {}, .Held = {}, .Missed = {}};
        return writeFile(Path, Outcomes::fileOf(All));
      }))
    return Failure;
  say("[6/7] training a last time");
  if (Error Failure = runTraining(Raw + "-unused"))
    return Failure;
  return forEachFile(Raw, [&](StringRef, StringRef Contents) {
    return Measured.add(Contents);
  });
}

static Error tune() {
  Builder Builds;
  CountedProfile Counts;
  if (Error Failure =
          joinErrors(checkDestination(Folder), Builds.create(BuildCommand)))
    return Failure;
  Expected<Witness> Seen = countBeforeInlining(Builds, Counts);
  if (!Seen)
    return Seen.takeError();
  if (!Seen->FromClang)
    say("rustc cannot count after inlining, so steps 3 and 4 are left out");
  else if (Error Failure = countAfterInlining(Builds, Counts))
    return Failure;

  MeasuredProfile Measured;
  if (Error Failure = measureConditions(Builds, Counts, Measured))
    return Failure;

  Profile Result{
      ProfileKind::Counted,
      {{CountsFile, Counts.write()}, {ConditionsFile, Measured.write()}}};
  Purpose For;
  For.useProfile(Folder, Result);
  say("[7/7] building with the profile");
  if (Error Failure = saveProfile(
          Folder, Result, [&] { return Builds.build(For).takeError(); }))
    return Failure;
  errs() << adviceFor(Folder);
  return Error::success();
}
