// Reading and writing files, and a folder for temporary ones.

#ifndef HOTLANE_TOOLS_RUN_FILES_H
#define HOTLANE_TOOLS_RUN_FILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace hotlane {

/// A temporary folder, which goes with this object or on an interrupt.
class ScratchFolder {
public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder();

  llvm::Error create();
  /// An absolute path.
  const std::string &path() const { return Path; }

private:
  std::string Path;
};

/// "-" is standard input.
llvm::Expected<std::string> readFile(const llvm::Twine &Path);

/// The way every command writes a file; "-" is standard output. A plain file is
/// replaced whole or not at all, and keeps its permissions. A link, a FIFO or a
/// device stays, and the contents go through it.
llvm::Error writeFile(const llvm::Twine &Path,
                      llvm::function_ref<void(llvm::raw_ostream &)> Write);
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Contents);

} // namespace hotlane

#endif
