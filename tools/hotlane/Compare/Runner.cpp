#include "Compare/Runner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>

using namespace llvm;
using namespace hotlane;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

static volatile std::sig_atomic_t Interrupted = false;

void hotlane::deferInterrupts() {
  sys::SetInterruptFunction([] { Interrupted = true; });
}

Error ScratchFolder::create() {
  SmallString<128> Made;
  if (std::error_code Code = sys::fs::createUniqueDirectory("hotlane", Made))
    return createStringError("cannot make a temporary folder: " +
                             Code.message());
  Path = Made.str();
  return Error::success();
}

ScratchFolder::~ScratchFolder() {
  if (!Path.empty())
    sys::fs::remove_directories(Path);
}

Expected<std::string> hotlane::readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Error hotlane::writeFile(const Twine &Path, StringRef Contents) {
  return writeToOutput(Path.str(), [&](raw_ostream &OS) {
    OS << Contents;
    return Error::success();
  });
}

Expected<Outcome> Runner::spawn(Words Command, Output Mode) const {
  append_range(Command, Arguments);
  // An empty name stands for /dev/null.
  std::string Stdout, Stderr;
  if (Mode == Output::Keep) {
    Stdout = Folder + "/stdout";
    Stderr = Folder + "/stderr";
    // Redirection does not truncate.
    sys::fs::remove(Stdout);
    sys::fs::remove(Stderr);
  }
  std::vector<StringRef> Argv(Command.begin(), Command.end());
  std::string Problem;
  bool Failed = false;
  Clock::time_point Start = Clock::now();
  sys::ProcessInfo Child =
      sys::ExecuteNoWait(Argv[0], Argv, std::nullopt,
                         {InputFile, Stdout, Stderr}, 0, &Problem, &Failed);
  if (Failed)
    return createStringError("cannot run " + Argv[0] + ": " + Problem);

  Outcome Result;
  std::optional<sys::ProcessStatistics> Usage;
  Result.Pid = Child.Pid;
  Result.Status =
      sys::Wait(Child, std::nullopt, &Result.Signal, &Usage).ReturnCode;
  Result.Seconds = Seconds(Clock::now() - Start).count();
  if (Interrupted)
    return createStringError("interrupted");
  if (Usage)
    Result.CpuSeconds = Seconds(Usage->TotalTime).count();
  if (Mode == Output::Keep) {
    if (Error Failure = readFile(Stdout).moveInto(Result.Stdout))
      return Failure;
    if (Error Failure = readFile(Stderr).moveInto(Result.Stderr))
      return Failure;
  }
  return Result;
}

Error Runner::checkStatus(const Outcome &Result, const Twine &What) const {
  if (Result.Status == ExpectedStatus)
    return Error::success();
  std::string Message =
      Result.Status < 0 ? (What + " failed: " + Result.Signal).str()
                        : (What + " ended with status " + Twine(Result.Status) +
                           ", not " + Twine(ExpectedStatus) + " (see --status)")
                              .str();
  constexpr size_t ShownBytes = 2000;
  if (StringRef Tail = StringRef(Result.Stderr).take_back(ShownBytes).trim();
      !Tail.empty())
    Message += ". It printed:\n" + Tail.str();
  return createStringError(Message);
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

void hotlane::showProgress(const Twine &Message) {
  static Clock::time_point LastLine = Clock::now();
  if (errs().is_displayed()) {
    clearProgress();
    errs() << Message;
  } else if (Clock::now() - LastLine > std::chrono::seconds(3)) {
    errs() << Message << '\n';
    LastLine = Clock::now();
  }
}

void hotlane::clearProgress() {
  if (errs().is_displayed())
    errs() << "\r\033[K";
}
