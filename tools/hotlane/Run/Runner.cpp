#include "Run/Runner.h"
#include "Run/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include <poll.h>
#include <unistd.h>

using namespace llvm;
using namespace hotlane;

Error Runner::saveInput(std::string Source) {
  if (Source.empty()) {
    if (isatty(STDIN_FILENO))
      return Error::success();
    Source = "-";
    pollfd Stdin = {STDIN_FILENO, POLLIN, 0};
    if (poll(&Stdin, 1, /*timeout=*/2000) == 0)
      WithColor::note(errs(), "hotlane")
          << "waiting for standard input; if there is none, add < /dev/null\n";
  }
  Expected<std::string> Contents = readFile(Source);
  if (!Contents)
    return Contents.takeError();
  InputFile = Folder + "/stdin";
  return writeFile(InputFile, *Contents);
}

Expected<Outcome> Runner::spawn(Words Command, Output Mode) const {
  append_range(Command, Arguments);
  return runProcess(
      {.Command = std::move(Command), .InputFile = InputFile, .Mode = Mode});
}

Error Runner::checkStatus(const Outcome &Result, const Twine &What) const {
  return hotlane::checkStatus(Result, What, ExpectedStatus, " (see --status)");
}

Expected<Outcome> Runner::run(const std::string &Program, Output Mode) const {
  Words Command = Driver;
  Command.push_back(Program);
  Expected<Outcome> Result = spawn(std::move(Command), Mode);
  if (!Result)
    return Result;
  if (Error Failure = checkStatus(
          *Result, Driver.empty() ? Program : "the driver of " + Program))
    return Failure;
  return Result;
}

Expected<std::string> hotlane::findProgram(StringRef Name, bool MustRun) {
  std::string Path = Name.contains('/') ? Name.str() : ("./" + Name).str();
  if (!Name.empty() && !sys::fs::exists(Path))
    if (ErrorOr<std::string> Found = sys::findProgramByName(Name))
      Path = *Found;
  if (Name.empty() || !sys::fs::exists(Path))
    return createStringError("there is no program '" + Name + "'");
  if (MustRun && !sys::fs::can_execute(Path))
    return createStringError(Name + " is not an executable file");
  return Path;
}
