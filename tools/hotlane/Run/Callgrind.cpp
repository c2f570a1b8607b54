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
  std::string Log;
  std::string CountsFile;
  bool HadChildren = false;

  bool chokedOnDebugInfo() const {
    return StringRef(Log).contains("debuginfo reader:");
  }
};

} // namespace

static bool isOwnLibrary(StringRef Path, const Words &Extra) {
  StringRef Name = sys::path::filename(Path);
  if (any_of(Extra, [&](StringRef Start) { return Name.starts_with(Start); }))
    return true;
  return !Path.starts_with("/lib") && !Path.starts_with("/usr/lib") &&
         !Name.starts_with("vgpreload_") && !Name.starts_with("callgrind-");
}

static uint64_t parseNumber(StringRef Text) {
  uint64_t Value = 0;
  Text.consumeInteger(0, Value);
  return Value;
}

/// \p Command goes before valgrind, to set its environment.
static Expected<ValgrindRun> runValgrind(const Runner &Run, Words Command,
                                         const std::string &Program) {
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
                     "--callgrind-out-file=" + Pattern + ".counts", Program});
  ValgrindRun Done;
  if (Error Failure =
          Run.spawn(Command, Runner::Output::Keep).moveInto(Done.Result))
    return Failure;

  std::string Stem = (Folder + "/" + Twine(Done.Result.Pid)).str();
  Done.CountsFile = Stem + ".counts";
  if (!sys::fs::exists(Stem + ".log"))
    return createStringError("valgrind did not start: " + Done.Result.Stderr);
  if (Error Failure = readFile(Stem + ".log").moveInto(Done.Log))
    return Failure;
  std::error_code Code;
  for (sys::fs::directory_iterator File(Folder, Code), End; File != End;
       File.increment(Code))
    Done.HadChildren |= !StringRef(File->path()).starts_with(Stem + ".");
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
static Expected<ValgrindRun> runWithoutDebugInfo(const Runner &Run,
                                                 std::string &Program,
                                                 const Words &Extra) {
  auto Files = listOwnFiles(Run, Program, Extra);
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
  return runValgrind(Run, {"/usr/bin/env", SearchPath}, Program);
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
  uint64_t Size = 0;
  if (sys::fs::file_size(Done.CountsFile, Size) || !Size)
    return createStringError(
        "valgrind counted nothing in " + Program +
        ". If it hands over to another program, compare that one");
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
    return createStringError("valgrind did not say where it loaded " + Program);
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
      if (File && Transfer.empty())
        File->Counts[Address].Executed += parseNumber(Line.split(' ').second);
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
                                      const Words &ExtraLibraries) {
  std::string Executable = Program;
  Expected<ValgrindRun> Done = runValgrind(Run, {}, Executable);
  if (Done && Done->chokedOnDebugInfo())
    Done = runWithoutDebugInfo(Run, Executable, ExtraLibraries);
  if (!Done)
    return Done.takeError();
  if (Error Failure = checkRun(Run, *Done, Program))
    return Failure;

  Trace Result;
  Result.HadChildren = Done->HadChildren;
  if (Error Failure = findFiles(Done->Log, Executable, ExtraLibraries)
                          .moveInto(Result.Files))
    return Failure;
  Expected<std::string> Text = readFile(Done->CountsFile);
  if (!Text)
    return Text.takeError();
  readCounts(*Text, Result.Files);
  return Result;
}
