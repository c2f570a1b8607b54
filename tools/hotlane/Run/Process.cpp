#include "Run/Process.h"
#include "Run/Descendants.h"
#include "Run/Files.h"
#include "Run/Interrupt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Regex.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace hotlane;
using Clock = std::chrono::steady_clock;

namespace {

/// Holds what a command prints. Unlike a pipe, it needs no reader meanwhile.
struct Capture {
  Capture() = default;
  Capture(const Capture &) = delete;
  Capture &operator=(const Capture &) = delete;
  ~Capture() { close(Descriptor); }

  Error read(std::string &Text) const {
    return readFile("/proc/self/fd/" + Twine(Descriptor)).moveInto(Text);
  }

  int Descriptor = memfd_create("output", MFD_CLOEXEC);
};

} // namespace

Words hotlane::shellCommand(StringRef Line) {
  return {"/bin/sh", "-c", Line.str()};
}

std::string hotlane::shellWord(StringRef Word) {
  if (Regex("^[-A-Za-z0-9_+=/.,:@%]+$").match(Word))
    return Word.str();
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

static Words environmentOf(const Invocation &What) {
  Words All;
  for (char **Entry = environ; *Entry; ++Entry)
    if (!What.Environment.contains(StringRef(*Entry).split('=').first.str()))
      All.push_back(*Entry);
  for (const auto &[Name, Value] : What.Environment)
    All.push_back((Name + Twine('=') + Value).str());
  return All;
}

static std::vector<char *> pointersTo(Words &All) {
  std::vector<char *> Pointers;
  for (std::string &Word : All)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  return Pointers;
}

/// LLVM's own ExecuteNoWait would hand our blocked signals down.
static Expected<int> start(const Invocation &What, const Capture &Stdout,
                           const Capture &Stderr) {
  posix_spawn_file_actions_t Files;
  posix_spawnattr_t Attributes;
  posix_spawn_file_actions_init(&Files);
  posix_spawnattr_init(&Attributes);
  scope_exit Destroy([&] {
    posix_spawn_file_actions_destroy(&Files);
    posix_spawnattr_destroy(&Attributes);
  });
  sigset_t None;
  sigemptyset(&None);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETSIGMASK);

  if (!What.InputFile.empty())
    posix_spawn_file_actions_addopen(&Files, STDIN_FILENO,
                                     What.InputFile.c_str(), O_RDONLY, 0);
  if (What.Mode == Output::Keep) {
    posix_spawn_file_actions_adddup2(&Files, Stdout.Descriptor, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&Files, Stderr.Descriptor, STDERR_FILENO);
  }
  if (What.Mode == Output::Discard)
    posix_spawn_file_actions_addopen(&Files, STDERR_FILENO, "/dev/null",
                                     O_WRONLY, 0);
  if (What.Mode == Output::Discard || What.Mode == Output::ToStderr)
    posix_spawn_file_actions_adddup2(&Files, STDERR_FILENO, STDOUT_FILENO);

  Words Command = What.Command, Environment = environmentOf(What);
  int Pid = 0;
  std::unique_lock Hold = holdInterrupts();
  if (int Code = posix_spawnp(&Pid, Command.front().c_str(), &Files,
                              &Attributes, pointersTo(Command).data(),
                              pointersTo(Environment).data()))
    return createStringError("cannot run " + Command.front() + ": " +
                             sys::StrError(Code));
  if (What.SurvivesInterrupt)
    divertInterrupt();
  return Pid;
}

static double secondsIn(timeval Time) {
  return Time.tv_sec + Time.tv_usec / 1e6;
}

/// Collects orphans too: a script may be waiting for its daemon to vanish.
static void waitFor(const Invocation &What, Outcome &Result) {
  int Status = 0;
  rusage Usage = {};
  while (true) {
    int Ended = wait4(-1, &Status, What.WhileRunning ? WNOHANG : 0, &Usage);
    if (Ended == Result.Pid || (Ended < 0 && errno != EINTR))
      break;
    if (Ended == 0)
      What.WhileRunning(Result.Pid);
  }
  Result.CpuSeconds = secondsIn(Usage.ru_utime) + secondsIn(Usage.ru_stime);
  Result.Status = WIFEXITED(Status) ? WEXITSTATUS(Status) : -WTERMSIG(Status);
  if (Result.Status < 0)
    Result.Signal = strsignal(-Result.Status);
}

Expected<Outcome> hotlane::runProcess(const Invocation &What) {
  Outcome Result;
  Capture Stdout, Stderr;
  Clock::time_point Start = Clock::now();
  if (Error Failure = start(What, Stdout, Stderr).moveInto(Result.Pid))
    return Failure;
  waitFor(What, Result);
  Result.Seconds = std::chrono::duration<double>(Clock::now() - Start).count();
  Result.Interrupted = endDiversion();
  Result.LeftProcesses = endDescendants(What.Grace);

  // Whatever an interrupt killed has not failed.
  holdInterrupts().unlock();
  if (What.Mode == Output::Keep)
    if (Error Failure =
            joinErrors(Stdout.read(Result.Stdout), Stderr.read(Result.Stderr)))
      return Failure;
  return Result;
}

Error hotlane::checkStatus(const Outcome &Result, const Twine &What, int Wanted,
                           StringRef Advice) {
  if (Result.Status == Wanted)
    return Error::success();
  std::string Message =
      Result.Status < 0 ? (What + " failed: " + Result.Signal).str()
                        : (What + " ended with status " + Twine(Result.Status) +
                           ", not " + Twine(Wanted) + Advice)
                              .str();
  constexpr size_t ShownBytes = 2000;
  if (StringRef Tail = StringRef(Result.Stderr).take_back(ShownBytes).trim();
      !Tail.empty())
    Message += ". It printed:\n" + Tail.str();
  return createStringError(Message);
}

Error hotlane::checkStoppedOrSucceeded(const Outcome &Result,
                                       const Twine &What) {
  // A shell reports a signal as 128 plus its number.
  for (int Signal : {SIGTERM, SIGINT})
    if (Result.Status == -Signal || Result.Status == 128 + Signal)
      return Error::success();
  return checkStatus(Result, What);
}
