#include "Run/Callgrind.h"
#include "Run/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace hotlane;

namespace {

struct ValgrindRun {
  Outcome Result;
  /// Of all processes.
  std::string Log;
  Words CountsFiles;

  bool chokedOnDebugInfo() const {
    return StringRef(Log).contains("debuginfo reader:");
  }
};

} // namespace

static bool isOwnLibrary(StringRef Path, const Words &Extra) {
  StringRef Name = sys::path::filename(Path);
  if (any_of(Extra, [&](StringRef Start) { return Name.starts_with(Start); }))
    return true;
  return none_of(std::array{"/lib", "/usr/lib", "/bin/", "/sbin/", "/usr/bin/",
                            "/usr/sbin/"},
                 [&](StringRef System) { return Path.starts_with(System); }) &&
         !Name.starts_with("vgpreload_") && !Name.starts_with("callgrind-");
}

static uint64_t parseNumber(StringRef Text) {
  uint64_t Value = 0;
  Text.consumeInteger(0, Value);
  return Value;
}

/// \p Command goes before valgrind, to set its environment.
static Expected<ValgrindRun> runValgrind(const Runner &Run, Words Command,
                                         const std::string &Program,
                                         const TracingOptions &Options) {
  ErrorOr<std::string> Valgrind = sys::findProgramByName("valgrind");
  if (!Valgrind)
    return createStringError("counting needs valgrind, which is not on the "
                             "PATH: install it, or use --time-only");
  SmallString<128> Folder;
  if (std::error_code Code =
          sys::fs::createUniqueDirectory(Run.Folder + "/valgrind", Folder))
    return createFileError(Run.Folder, Code);
  // A forked child writes files too, so their names hold the process id.
  std::string Pattern = join(split(Folder, '%'), "%%") + "/%p";
  append_range(Command,
               Words{*Valgrind, "--command-line-only=yes", "--tool=callgrind",
                     "-v", "-v", "--vgdb=no", "--dump-instr=yes",
                     "--dump-line=no", "--collect-jumps=yes", "--skip-plt=no",
                     "--compress-pos=no", "--compress-strings=no",
                     "--log-file=" + Pattern + ".log",
                     "--callgrind-out-file=" + Pattern + ".counts",
                     // A child would otherwise start with its parent's counts.
                     "--trace-children=yes", "--dump-before=fork"});
  // The other caches are fixed only so that the host's sizes do not matter.
  if (Options.SimulateCache)
    append_range(Command, Words{"--cache-sim=yes", "--I1=32768,8,64",
                                "--D1=32768,8,64", "--LL=8388608,16,64"});
  Command.push_back(Program);
  if (!Run.Driver.empty()) {
    std::string StandIn = (Folder + "/" + sys::path::filename(Program)).str();
    if (Error Failure =
            writeFile(StandIn, "#!/bin/sh\nexec " +
                                   join(map_range(Command, shellWord), " ") +
                                   " \"$@\"\n"))
      return Failure;
    sys::fs::setPermissions(StandIn, sys::fs::owner_all);
    Command = Run.Driver;
    Command.push_back(StandIn);
  }
  ValgrindRun Done;
  if (Error Failure =
          Run.spawn(Command, Runner::Output::Keep).moveInto(Done.Result))
    return Failure;

  std::error_code Code;
  for (sys::fs::directory_iterator File(Folder, Code), End; File != End;
       File.increment(Code)) {
    StringRef Name = sys::path::filename(File->path());
    if (Name.contains(".counts"))
      Done.CountsFiles.push_back(File->path());
    std::string Log;
    if (Name.ends_with(".log"))
      if (Error Failure = readFile(File->path()).moveInto(Log))
        return Failure;
    Done.Log += Log;
  }
  if (Done.Log.empty())
    return createStringError(
        (Run.Driver.empty()
             ? "valgrind did not start: "
             : "the driver did not run the program that it was given: ") +
        Done.Result.Stderr);
  return Done;
}

/// The program and the libraries of its own that it loads at start, each under
/// the name that the loader looks for.
static Expected<std::map<std::string, std::string>>
listOwnFiles(const Runner &Run, const std::string &Program,
             const Words &Extra) {
  std::map<std::string, std::string> Files = {
      {sys::path::filename(Program).str(), Program}};
  auto Contents = Code::open(Program);
  if (!Contents)
    return Contents.takeError();
  if (!(*Contents)->isDynamic())
    return Files;
  Expected<Outcome> Listing =
      Run.spawn({"/usr/bin/env", "LD_TRACE_LOADED_OBJECTS=1", Program},
                Runner::Output::Keep);
  if (!Listing)
    return Listing.takeError();
  for (StringRef Line : split(Listing->Stdout, '\n')) {
    auto [Name, Path] = Line.trim().rsplit(" (0x").first.split(" => ");
    if (!Path.empty() && isOwnLibrary(Path, Extra))
      Files[Name.str()] = Path.str();
  }
  return Files;
}

/// Valgrind 3.19 gives up on clang's DWARF 5, and has no option to skip it.
static Expected<ValgrindRun>
runWithoutDebugInfo(const Runner &Run, std::string &Program,
                    const TracingOptions &Options) {
  auto Files = listOwnFiles(Run, Program, Options.ExtraLibraries);
  if (!Files)
    return Files.takeError();
  SmallString<128> Folder;
  if (std::error_code Code =
          sys::fs::createUniqueDirectory(Run.Folder + "/copies", Folder))
    return createFileError(Run.Folder, Code);
  for (const auto &[Name, Path] : *Files) {
    auto Contents = Code::open(Path);
    if (!Contents)
      return Contents.takeError();
    std::string Copy = (Folder + "/" + Name).str();
    if (Error Failure = writeFile(Copy, (*Contents)->withoutDebugInfo()))
      return Failure;
    sys::fs::setPermissions(Copy, sys::fs::owner_all);
  }
  Program = (Folder + "/" + sys::path::filename(Program)).str();
  std::string SearchPath = ("LD_LIBRARY_PATH=" + Folder).str();
  if (const char *Inherited = std::getenv("LD_LIBRARY_PATH"))
    SearchPath += std::string(":") + Inherited;
  return runValgrind(Run, {"/usr/bin/env", SearchPath}, Program, Options);
}

static Error checkRun(const Runner &Run, const ValgrindRun &Done,
                      const std::string &Program) {
  StringRef Log = Done.Log;
  if (Done.chokedOnDebugInfo())
    return createStringError(
        "valgrind cannot read the debug info in " +
        Log.rsplit("Reading syms from ").second.split('\n').first +
        ": build that file with -gdwarf-4, or use --time-only");
  // A program may probe for an instruction and survive.
  if (Done.Result.Status != Run.ExpectedStatus &&
      Log.contains("Unrecognised instruction"))
    return createStringError(
        "valgrind cannot run an instruction in " + Program + " (bytes " +
        Log.split("instruction bytes: ").second.split('\n').first +
        "). It knows no AVX-512: build for an older CPU, such as "
        "-march=x86-64-v3, or use --time-only");
  if (Error Failure = Run.checkStatus(Done.Result, Program + " under valgrind"))
    return Failure;
  return Error::success();
}

/// Finds the program's files, and where they were loaded, in the log:
///   --12-- Reading syms from /home/me/a.out
///   --12--    svma 0x0000001040, avma 0x0000109040
static Expected<std::vector<TracedFile>>
findFiles(StringRef Log, const std::string &Program, const Words &Extra) {
  std::vector<TracedFile> Files;
  bool SawProgram = false;
  StringRef Path;
  for (StringRef Line : split(Log, '\n')) {
    if (StringRef Rest = Line.split("Reading syms from ").second; !Rest.empty())
      Path = Rest;
    StringRef Addresses = Line.split("   svma ").second;
    if (Addresses.empty())
      continue;
    bool IsProgram = sys::fs::equivalent(Path, Program);
    if ((!IsProgram && !isOwnLibrary(Path, Extra)) ||
        any_of(Files, [&](const TracedFile &F) { return F.Path == Path; }))
      continue;
    SawProgram |= IsProgram;
    TracedFile &File = Files.emplace_back();
    File.Path = Path.str();
    File.Bias =
        parseNumber(Addresses.split("avma ").second) - parseNumber(Addresses);
    if (Error Failure = Code::open(Path).moveInto(File.Contents))
      return Failure;
  }
  if (!SawProgram)
    return createStringError(
        "valgrind counted nothing in " + Program +
        ": it never ran, or another program took its place");
  return Files;
}

/// Reads records of these shapes. Each transfer is followed by a line that
/// starts with the address that it leaves.
///   ob=FILE                       what the addresses below belong to
///   ADDRESS COUNT                 an instruction ran
///   jump=COUNT TARGET    jcnd=TAKEN/EXECUTED TARGET    calls=COUNT TARGET
/// Callgrind gives addresses in .text as they are in the file. Those of other
/// text sections are run-time addresses, under the name "???".
static void readCounts(StringRef Text, std::vector<TracedFile> &Files) {
  // After the address, instructions, data reads and data writes.
  constexpr size_t MissesAt = 4;
  using Place = std::pair<TracedFile *, uint64_t>;
  auto Locate = [&](StringRef Object, uint64_t Address) -> Place {
    for (TracedFile &File : Files) {
      if (Object == File.Path)
        return {&File, Address};
      if (Object == "???" && File.Contents->decode(Address - File.Bias))
        return {&File, Address - File.Bias};
    }
    return {nullptr, 0};
  };

  StringRef Object, CalledObject, Transfer;
  for (StringRef Line : split(Text, '\n')) {
    if (Line.consume_front("ob=")) {
      Object = Line;
    } else if (Line.consume_front("cob=")) {
      CalledObject = Line;
    } else if (Line.consume_front("jump=") || Line.consume_front("jcnd=") ||
               Line.consume_front("calls=")) {
      Transfer = Line;
    } else if (Line.starts_with("0x")) {
      auto [File, Address] = Locate(Object, parseNumber(Line));
      if (File && Transfer.empty()) {
        SmallVector<StringRef, 16> Events;
        Line.split(Events, ' ');
        Events.resize(MissesAt + 1);
        File->Counts[Address].Executed += parseNumber(Events[1]);
        File->Counts[Address].CacheMisses += parseNumber(Events[MissesAt]);
      }
      if (File && !Transfer.empty()) {
        auto [TargetFile, Target] =
            Locate(CalledObject.empty() ? Object : CalledObject,
                   parseNumber(Transfer.split(' ').second));
        if (TargetFile == File)
          File->Counts[Address].Transfers[Target] += parseNumber(Transfer);
      }
      Transfer = CalledObject = "";
    }
  }
}

Expected<Trace> hotlane::traceProgram(const Runner &Run,
                                      const std::string &Program,
                                      const TracingOptions &Options) {
  std::string Executable = Program;
  Expected<ValgrindRun> Done = runValgrind(Run, {}, Executable, Options);
  if (Done && Done->chokedOnDebugInfo())
    Done = runWithoutDebugInfo(Run, Executable, Options);
  if (!Done)
    return Done.takeError();
  if (Error Failure = checkRun(Run, *Done, Program))
    return Failure;

  Trace Result;
  if (Error Failure = findFiles(Done->Log, Executable, Options.ExtraLibraries)
                          .moveInto(Result.Files))
    return Failure;
  for (const std::string &Path : Done->CountsFiles) {
    Expected<std::string> Text = readFile(Path);
    if (!Text)
      return Text.takeError();
    readCounts(*Text, Result.Files);
  }
  if (all_of(Result.Files,
             [](const TracedFile &File) { return File.Counts.empty(); }))
    return createStringError(
        "valgrind counted nothing in " + Program +
        ". A server must be stopped by a signal other than SIGKILL");
  return Result;
}
