// Starts one command and waits for it. No process that it started outlives the
// call, not even a daemon.

#ifndef HOTLANE_TOOLS_RUN_PROCESS_H
#define HOTLANE_TOOLS_RUN_PROCESS_H

#include "llvm/Support/Error.h"
#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace hotlane {

using Words = std::vector<std::string>;

/// Where a command's standard output and standard error go.
enum class Output {
  /// Into the Outcome.
  Keep,
  Discard,
  /// To ours.
  Inherit,
  /// Both to our standard error, so that our standard output stays ours.
  ToStderr,
};

struct Invocation {
  /// A first word with no slash is looked up on the PATH.
  Words Command;
  /// Set on top of our own environment.
  std::map<std::string, std::string> Environment = {};
  /// Standard input. Empty stands for our own.
  std::string InputFile = "/dev/null";
  Output Mode = Output::Keep;
  /// How long the processes that the command leaves behind get to end by
  /// themselves, and then again after SIGTERM. They may be writing results.
  std::chrono::milliseconds Grace = std::chrono::seconds(2);
  /// Lets the first SIGINT, SIGTERM or SIGHUP end the command but not the tool.
  bool SurvivesInterrupt = false;
  /// If set, is called over and over while the command runs. It should block
  /// for a few milliseconds.
  std::function<void(int Pid)> WhileRunning = nullptr;
};

/// How one process ended.
struct Outcome {
  int Pid = 0;
  /// The exit status; negative after a signal.
  int Status = 0;
  std::string Signal;
  double Seconds = 0;
  double CpuSeconds = 0;
  std::string Stdout, Stderr;
  /// See Invocation::SurvivesInterrupt.
  bool Interrupted = false;
  /// Whether a process that it left behind had to be stopped.
  bool LeftProcesses = false;
};

/// The command that has a shell run \p Line.
Words shellCommand(llvm::StringRef Line);

/// \p Word, quoted if a shell needs that.
std::string shellWord(llvm::StringRef Word);

/// Fails only if the command cannot start. One runs at a time.
llvm::Expected<Outcome> runProcess(const Invocation &What);

/// Fails, blaming \p What and quoting the end of what it printed, unless the
/// status is \p Wanted. \p Advice follows a wrong status.
llvm::Error checkStatus(const Outcome &Result, const llvm::Twine &What,
                        int Wanted = 0, llvm::StringRef Advice = "");

/// As checkStatus, but the way that a server is stopped is no failure.
llvm::Error checkStoppedOrSucceeded(const Outcome &Result,
                                    const llvm::Twine &What);

} // namespace hotlane

#endif
