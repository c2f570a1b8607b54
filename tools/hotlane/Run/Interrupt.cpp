#include "Run/Interrupt.h"
#include "Run/Descendants.h"
#include "Run/Progress.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <poll.h>
#include <sys/signalfd.h>
#include <thread>
#include <unistd.h>
#include <utility>

using namespace llvm;
using namespace hotlane;

namespace {

enum class Diversion { Off, Armed, Used };

struct Shared {
  std::mutex Lock;
  int Signals = -1;
  Diversion Diverted = Diversion::Off;
  std::set<std::string> Folders;
  std::function<void()> Undo;
};

} // namespace

/// Never freed, since the thread outlives main.
static Shared &shared() {
  static auto *State = new Shared;
  return *State;
}

[[noreturn]] static void stop(int Signal) {
  killDescendants();
  if (shared().Undo)
    shared().Undo();
  sys::RunInterruptHandlers();
  for (const std::string &Folder : scratchFolders())
    sys::fs::remove_directories(Folder);
  clearProgress();
  WithColor::error(errs(), "hotlane") << "interrupted\n";
  _exit(128 + Signal);
}

std::unique_lock<std::mutex> hotlane::holdInterrupts() {
  std::unique_lock Hold(shared().Lock);
  signalfd_siginfo Info;
  while (read(shared().Signals, &Info, sizeof(Info)) > 0) {
    if (shared().Diverted != Diversion::Armed)
      stop(Info.ssi_signo);
    shared().Diverted = Diversion::Used;
    // The terminal has sent its Ctrl-C to the command already.
    if (Info.ssi_code != SI_KERNEL)
      signalDescendants(Info.ssi_signo);
  }
  return Hold;
}

void hotlane::stopOnInterrupts() {
  adoptOrphans();
  sigset_t Set;
  sigemptyset(&Set);
  sigaddset(&Set, SIGINT);
  sigaddset(&Set, SIGTERM);
  // nohup keeps its meaning.
  struct sigaction Hangup;
  sigaction(SIGHUP, nullptr, &Hangup);
  if (Hangup.sa_handler != SIG_IGN)
    sigaddset(&Set, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &Set, nullptr);
  shared().Signals = signalfd(-1, &Set, SFD_NONBLOCK | SFD_CLOEXEC);
  std::thread([] {
    pollfd Pending = {shared().Signals, POLLIN, 0};
    while (true)
      if (poll(&Pending, 1, /*timeout=*/-1) > 0)
        holdInterrupts().unlock();
  }).detach();
}

std::set<std::string> &hotlane::scratchFolders() { return shared().Folders; }

std::function<void()> &hotlane::undoOnInterrupt() { return shared().Undo; }

void hotlane::divertInterrupt() { shared().Diverted = Diversion::Armed; }

bool hotlane::endDiversion() {
  std::unique_lock Hold = holdInterrupts();
  return std::exchange(shared().Diverted, Diversion::Off) == Diversion::Used;
}
