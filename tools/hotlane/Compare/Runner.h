// Runs programs with the same arguments and the same input, and turns a
// failure into an error that names its cause.

#ifndef HOTLANE_TOOLS_COMPARE_RUNNER_H
#define HOTLANE_TOOLS_COMPARE_RUNNER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace hotlane {

using Words = std::vector<std::string>;

/// How one process ended.
struct Outcome {
  int Pid = 0;
  /// The exit status; negative after a signal.
  int Status = 0;
  std::string Signal;
  double Seconds = 0;
  double CpuSeconds = 0;
  std::string Stdout, Stderr;
};

/// A temporary folder, which goes with this object.
class ScratchFolder {
public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder();

  llvm::Error create();
  const std::string &path() const { return Path; }

private:
  std::string Path;
};

struct Runner {
  /// Goes before the program.
  Words Driver;
  /// Go after the program.
  Words Arguments;
  std::string InputFile;
  /// A scratch folder.
  std::string Folder;
  int ExpectedStatus = 0;

  enum class Output { Keep, Discard };

  /// Runs \p Program and fails unless it ends with the expected status.
  llvm::Expected<Outcome> run(const std::string &Program, Output Mode) const;

  /// Runs \p Command, then the arguments. Fails only if it cannot start.
  llvm::Expected<Outcome> spawn(Words Command, Output Mode) const;

  /// Fails, blaming \p What, unless the status is the expected one.
  llvm::Error checkStatus(const Outcome &Result, const llvm::Twine &What) const;
};

/// From now on, Ctrl-C makes a run fail instead of ending this process, so that
/// the scratch folder can be removed.
void deferInterrupts();

llvm::Expected<std::string> readFile(const llvm::Twine &Path);
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Contents);

/// Tells the user how far a long comparison has come: one line that is
/// rewritten on a terminal, and otherwise a new line every few seconds.
void showProgress(const llvm::Twine &Message);
void clearProgress();

} // namespace hotlane

#endif
