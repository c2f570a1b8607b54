// hotlane record: makes a profile from samples of an ordinary optimized build.

#include "Command.h"
#include "Profile/Folder.h"
#include "Profile/Times.h"
#include "Record/Convert.h"
#include "Record/Sources.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace hotlane;

static Error record();

static Words Line;
static Command Record("record", "Sample a program by timer, and make a profile",
                      record, &Line);
static cl::opt<std::string>
    Folder("o", cl::sub(Record), cl::Required, cl::value_desc("folder"),
           cl::desc("Where the profile goes. The command follows --"));
static cl::opt<int> Pid("pid", cl::sub(Record), cl::value_desc("process"),
                        cl::desc("Sample a running process and its children"));
static cl::opt<double> Seconds("seconds", cl::sub(Record), cl::init(10),
                               cl::desc("With --pid: for how long (10)"));
static cl::list<std::string>
    PerfData("perf-data", cl::sub(Record), cl::value_desc("file"),
             cl::desc("Read samples that `perf record` took"));
static cl::list<std::string> Binaries(
    "binary", cl::sub(Record), cl::value_desc("path"),
    cl::desc(
        "A program, a debug file or a folder of them, to match by build id"));
static cl::opt<unsigned>
    Frequency("frequency", cl::sub(Record), cl::init(4000),
              cl::desc("Samples for each second of each thread (4000)"));
static cl::opt<bool>
    PrintBlocks("print-blocks", cl::sub(Record), cl::Hidden,
                cl::desc("Print the runs that were fitted to each block"));

static Error checkOptions() {
  // The kernel's timer goes no faster.
  constexpr unsigned MostPerSecond = 100'000;
  if (!Line.empty() + (Pid.getNumOccurrences() > 0) + !PerfData.empty() != 1)
    return createStringError("give one of `-- COMMAND`, --pid and --perf-data");
  if (Seconds.getNumOccurrences() &&
      (!Pid.getNumOccurrences() || !(Seconds > 0)))
    return createStringError("--seconds goes with --pid, and must be above 0");
  if (Frequency == 0 || Frequency > MostPerSecond)
    return createStringError("--frequency must be from 1 to " +
                             Twine(MostPerSecond));
  return checkDestination(Folder);
}

static Expected<Samples> runCommand() {
  Outcome Ended;
  Expected<Samples> Taken =
      sampleCommand({.Command = Line, .InputFile = "", .Mode = Output::Inherit},
                    Frequency, Ended);
  if (Taken)
    if (Error Failure = checkStoppedOrSucceeded(Ended, Line.front()))
      return Failure;
  return Taken;
}

static Expected<std::vector<Samples>> gather() {
  std::vector<Samples> All;
  if (PerfData.empty())
    if (Error Failure = (Line.empty() ? sampleProcess(Pid, Seconds, Frequency)
                                      : runCommand())
                            .moveInto(All.emplace_back()))
      return Failure;
  for (StringRef Path : PerfData)
    if (Error Failure = readPerfData(Path).moveInto(All.emplace_back()))
      return Failure;
  return All;
}

namespace {

/// All that was seen of the files with one build id.
struct SeenBuild {
  std::string Path;
  std::unique_ptr<Recordable> Build;
  Observations Seen;
  uint64_t Samples = 0;
};

} // namespace

static void addFile(const SampledFile &File, double CyclesPerSample,
                    SeenBuild &To) {
  auto Address = [&](uint64_t Offset) { return To.Build->addressOf(Offset); };
  Observations &Seen = To.Seen;
  if (!Seen.CyclesPerSample)
    Seen.CyclesPerSample = CyclesPerSample;
  for (auto [Offset, Times] : File.Samples)
    Seen.Samples[Address(Offset)] +=
        Times * CyclesPerSample / Seen.CyclesPerSample;
  for (auto [Ends, Times] : File.Stretches)
    Seen.Stretches[{Address(Ends.first), Address(Ends.second)}] += Times;
  for (auto [Ends, Times] : File.Branches)
    Seen.Branches[{Address(Ends.first), Address(Ends.second)}] += Times;
}

/// By path, for a steady order.
static Expected<std::vector<SeenBuild>> sortByBuild(ArrayRef<Samples> Runs,
                                                    Finder &Files) {
  std::vector<SeenBuild> Builds;
  std::map<const void *, size_t> Index;
  for (const Samples &Run : Runs)
    for (const SampledFile &File : make_second_range(Run.Files)) {
      if (File.Samples.empty() && File.Stretches.empty())
        continue;
      std::vector Found = Files.find(File.Path, File.BuildId);
      auto [At, IsNew] = Index.try_emplace(
          Found.empty() ? static_cast<const void *>(&File) : Found.front(),
          Builds.size());
      if (IsNew) {
        Builds.emplace_back().Path =
            File.Path +
            (Found.empty() && !File.BuildId.empty()
                 ? " (no file has its build id, " + File.BuildId + ")"
                 : "");
        if (Error Failure =
                Recordable::open(Found).moveInto(Builds.back().Build))
          return createFileError(File.Path, std::move(Failure));
      }
      SeenBuild &Own = Builds[At->second];
      Own.Samples += sum_of(File.Samples.values());
      if (Own.Build)
        addFile(File, std::max(Run.Cycles / Run.Total, 1.0), Own);
    }
  stable_sort(Builds, [](const SeenBuild &A, const SeenBuild &B) {
    return A.Samples > B.Samples;
  });
  return Builds;
}

static void addTimes(const SeenBuild &Each, TimeProfile &Times) {
  for (auto [Address, Count] : Each.Seen.Samples)
    for (const auto &B : Each.Build->blocksIn(Address, Address))
      Times.Microseconds[Each.Build->nameOf(B.Function).str()] +=
          Count * Each.Seen.CyclesPerSample / CyclesPerNanosecond / 1000;
}

static Error record() {
  // Fewer say next to nothing about even a small program.
  constexpr uint64_t FewSamples = 1000;
  Finder Files;
  if (Error Failure = checkOptions())
    return Failure;
  for (StringRef Path : Binaries)
    if (Error Failure = Files.add(Path))
      return Failure;
  auto Runs = gather();
  if (!Runs)
    return Runs.takeError();
  auto Builds = sortByBuild(*Runs, Files);
  if (!Builds)
    return Builds.takeError();

  SampledProfile Profile;
  TimeProfile Times;
  uint64_t Used = 0;
  for (const SeenBuild &Each : *Builds) {
    std::string Fate = "left out: not recordable";
    if (Each.Build) {
      Used += Each.Samples;
      addTimes(Each, Times);
      Fate = formatv("{0} of {1} functions{2}",
                     addCounts(*Each.Build, Each.Seen, Profile,
                               PrintBlocks ? outs() : nulls()),
                     Each.Build->functions(),
                     Each.Seen.Stretches.empty() ? "" : ", by branch records");
    }
    errs() << formatv("{0,9} samples in {1}, {2}\n", Each.Samples, Each.Path,
                      Fate);
  }
  if (Builds->empty())
    return createStringError(
        "no sample was taken: the program must run for longer");
  if (Profile.Functions.empty())
    return createStringError(
        "no sample fell in a recordable program. Build it with `hotlane flags "
        "--record`, and name a file that is elsewhere, or a stripped program's "
        "debug file, with --binary");
  if (uint64_t Lost =
          sum_of(map_range(*Runs, [](const Samples &Run) { return Run.Lost; })))
    WithColor::warning(errs(), "hotlane")
        << "the kernel lost " << Lost << " samples\n";
  if (Used < FewSamples)
    WithColor::warning(errs(), "hotlane")
        << "so few samples will gain little; aim for ten seconds\n";
  if (Error Failure = saveProfile(Folder, {ProfileKind::Sampled,
                                           {{SamplesFile, Profile.write()},
                                            {TimesFile, Times.write()}}}))
    return Failure;
  errs() << adviceFor(Folder);
  return Error::success();
}
