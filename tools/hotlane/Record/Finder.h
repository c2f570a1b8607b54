// Finds the files of a build by its id: the program, and its debug files.

#ifndef HOTLANE_TOOLS_RECORD_FINDER_H
#define HOTLANE_TOOLS_RECORD_FINDER_H

#include "llvm/Object/ELFObjectFile.h"
#include <map>

namespace hotlane {

using ElfFile = llvm::object::ELFObjectFileBase;

class Finder {
public:
  /// Makes a file, or all the files below a folder, known.
  llvm::Error add(llvm::StringRef Path);

  /// All that have the build id, or that of the file at \p Path if it is empty.
  std::vector<const ElfFile *> find(llvm::StringRef Path, std::string BuildId);

private:
  /// Null unless it is a linked ELF file.
  const ElfFile *open(const llvm::Twine &Path);

  std::map<std::string, llvm::object::OwningBinary<llvm::object::Binary>>
      Opened;
  std::map<std::string, std::vector<const ElfFile *>> ByBuildId;
};

/// The contents of a section that the file really holds, or nothing.
llvm::StringRef sectionOf(const ElfFile &File, llvm::StringRef Name);

} // namespace hotlane

#endif
