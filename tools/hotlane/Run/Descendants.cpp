#include "Run/Descendants.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <map>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace hotlane;
using namespace std::chrono_literals;

/// Never freed, since an interrupt may come while this process exits.
static std::vector<int> &inherited() {
  static auto *All = new std::vector<int>;
  return *All;
}

/// Reads "PID (NAME) STATE PARENT ...", where the name may hold anything.
static std::multimap<int, int> childrenByParent() {
  std::multimap<int, int> Children;
  std::error_code Code;
  for (sys::fs::directory_iterator It("/proc", Code), End; It != End;
       It.increment(Code)) {
    int Pid = 0, Parent = 0;
    if (sys::path::filename(It->path()).getAsInteger(10, Pid))
      continue;
    auto Stat = MemoryBuffer::getFileAsStream(It->path() + "/stat");
    if (!Stat)
      continue;
    StringRef Fields = (*Stat)->getBuffer().rsplit(") ").second;
    if (!Fields.split(' ').second.consumeInteger(10, Parent))
      Children.emplace(Parent, Pid);
  }
  return Children;
}

/// Parents come before their children.
static std::vector<int> descendants() {
  siginfo_t Info;
  if (waitid(P_ALL, 0, &Info, WEXITED | WNOHANG | WNOWAIT) < 0)
    return {};
  std::multimap<int, int> Children = childrenByParent();
  std::vector<int> All = {getpid()};
  for (size_t I = 0; I < All.size(); ++I)
    for (auto [Parent, Child] : make_range(Children.equal_range(All[I])))
      if (!is_contained(inherited(), Child))
        All.push_back(Child);
  All.erase(All.begin());
  return All;
}

void hotlane::adoptOrphans() {
  // An ignored SIGCHLD is inherited, and would throw exit statuses away.
  std::signal(SIGCHLD, SIG_DFL);
  inherited() = descendants();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void hotlane::signalDescendants(int Signal) {
  for (int Pid : descendants())
    kill(Pid, Signal);
}

/// Sends \p Signal, which may be 0, until none is left or the time is up.
static bool goneWithin(std::chrono::milliseconds Limit, int Signal = 0) {
  auto Deadline = std::chrono::steady_clock::now() + Limit;
  while (true) {
    while (waitpid(-1, nullptr, WNOHANG) > 0)
      continue;
    if (descendants().empty())
      return true;
    if (std::chrono::steady_clock::now() >= Deadline)
      return false;
    if (Signal)
      signalDescendants(Signal);
    std::this_thread::sleep_for(10ms);
  }
}

void hotlane::killDescendants() {
  // The limit is for one that we may not signal, such as sudo's.
  goneWithin(5s, SIGKILL);
}

bool hotlane::endDescendants(std::chrono::milliseconds Grace) {
  if (goneWithin(Grace))
    return false;
  signalDescendants(SIGTERM);
  if (!goneWithin(Grace))
    killDescendants();
  return true;
}
