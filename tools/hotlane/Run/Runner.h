// Runs programs with the same arguments and the same input, and turns a
// failure into an error that names its cause.

#ifndef HOTLANE_TOOLS_RUN_RUNNER_H
#define HOTLANE_TOOLS_RUN_RUNNER_H

#include "Run/Process.h"

namespace hotlane {

struct Runner {
  /// Goes before the program.
  Words Driver;
  /// Go after the program.
  Words Arguments;
  /// Empty stands for our own standard input.
  std::string InputFile = "/dev/null";
  /// A scratch folder.
  std::string Folder;
  int ExpectedStatus = 0;

  using Output = hotlane::Output;

  /// Every run reads its input from the start, so it has to be in a file. An
  /// empty \p Source stands for our own input, unless that is a terminal.
  llvm::Error saveInput(std::string Source);

  /// Runs \p Program and fails unless it ends with the expected status.
  llvm::Expected<Outcome> run(const std::string &Program, Output Mode) const;

  /// Runs \p Command, then the arguments. Fails only if it cannot start.
  llvm::Expected<Outcome> spawn(Words Command, Output Mode) const;

  /// Fails, blaming \p What, unless the status is the expected one.
  llvm::Error checkStatus(const Outcome &Result, const llvm::Twine &What) const;
};

/// Looks in the current folder first, then on the PATH.
llvm::Expected<std::string> findProgram(llvm::StringRef Name,
                                        bool MustRun = true);

} // namespace hotlane

#endif
