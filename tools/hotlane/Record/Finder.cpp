// Looks where gdb and perf do, and where the user says.

#include "Record/Finder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::object;
using namespace hotlane;

static std::string buildIdOf(const ElfFile &File) {
  return toHex(getBuildID(&File), /*LowerCase=*/true);
}

StringRef hotlane::sectionOf(const ElfFile &File, StringRef Name) {
  for (ELFSectionRef Section : File.sections())
    if (expectedToOptional(Section.getName()) == Name &&
        Section.getType() != ELF::SHT_NOBITS)
      return expectedToOptional(Section.getContents()).value_or("");
  return "";
}

const ElfFile *Finder::open(const Twine &Path) {
  auto [Entry, IsNew] = Opened.try_emplace(Path.str());
  if (IsNew && sys::fs::is_regular_file(Path)) {
    consumeError(createBinary(Entry->first).moveInto(Entry->second));
    const auto *File = dyn_cast_or_null<ElfFile>(Entry->second.getBinary());
    if (File && !File->isRelocatableObject())
      ByBuildId[buildIdOf(*File)].push_back(File);
    else
      Entry->second = {};
  }
  return cast_or_null<ElfFile>(Entry->second.getBinary());
}

Error Finder::add(StringRef Path) {
  if (!sys::fs::is_directory(Path))
    return open(Path)
               ? Error::success()
               : createStringError(
                     Path + " is not a folder, a program or a debug file");
  std::error_code Code;
  for (sys::fs::recursive_directory_iterator
           Each(Path, Code, /*follow_symlinks=*/false),
       End;
       !Code && Each != End; Each.increment(Code))
    open(Each->path());
  return Code ? createFileError(Path, Code) : Error::success();
}

std::vector<const ElfFile *> Finder::find(StringRef Path, std::string BuildId) {
  const ElfFile *Named = open(Path);
  if (Named && BuildId.empty())
    BuildId = buildIdOf(*Named);
  if (BuildId.empty())
    return Named ? std::vector{Named} : std::vector<const ElfFile *>();

  StringRef Link =
      Named ? sectionOf(*Named, ".gnu_debuglink").split('\0').first : "";
  StringRef Folder = sys::path::parent_path(Path);
  open(Path + ".debug");
  open(Folder + "/" + Link);
  open(Folder + "/.debug/" + Link);
  open("/usr/lib/debug" + Folder + "/" + Link);
  open("/usr/lib/debug/.build-id/" + BuildId.substr(0, 2) + "/" +
       BuildId.substr(2) + ".debug");
  return ByBuildId[BuildId];
}
