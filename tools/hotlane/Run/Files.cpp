#include "Run/Files.h"
#include "Run/Interrupt.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace hotlane;
namespace fs = sys::fs;
using Writer = function_ref<void(raw_ostream &)>;

Error ScratchFolder::create() {
  std::unique_lock Hold = holdInterrupts();
  SmallString<128> Prefix, Made;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Prefix);
  fs::make_absolute(Prefix);
  if (std::error_code Code =
          fs::createUniqueDirectory(Prefix + "/hotlane", Made))
    return createStringError("cannot make a temporary folder in " + Prefix +
                             ": " + Code.message());
  Path = Made.str();
  scratchFolders().insert(Path);
  return Error::success();
}

ScratchFolder::~ScratchFolder() {
  if (Path.empty())
    return;
  std::unique_lock Hold = holdInterrupts();
  fs::remove_directories(Path);
  scratchFolders().erase(Path);
}

Expected<std::string> hotlane::readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

static Error fill(raw_fd_ostream &OS, Writer Write) {
  Write(OS);
  OS.flush();
  std::error_code Code = OS.error();
  OS.clear_error();
  return errorCodeToError(Code);
}

static Error writeThrough(StringRef Path, Writer Write) {
  std::error_code Code;
  raw_fd_ostream OS(Path, Code);
  return Code ? errorCodeToError(Code) : fill(OS, Write);
}

static Error replace(StringRef Path, const fs::file_status &Old, Writer Write) {
  Expected<fs::TempFile> New = fs::TempFile::create(Path + ".tmp%%%%%%");
  if (!New)
    return New.takeError();
  if (fs::exists(Old))
    fs::setPermissions(New->FD, Old.permissions());
  raw_fd_ostream OS(New->FD, /*shouldClose=*/false);
  if (Error Failure = fill(OS, Write))
    return joinErrors(std::move(Failure), New->discard());
  return New->keep(Path);
}

Error hotlane::writeFile(const Twine &Name, Writer Write) {
  std::string Path = Name.str();
  fs::file_status Old;
  bool IsNew = bool(fs::status(Path, Old, /*follow=*/false));
  // Renaming would part a file from its other names, and defeat `chmod -w`.
  bool IsPlain = fs::is_regular_file(Old) && Old.getLinkCount() == 1 &&
                 fs::can_write(Path);
  if (Error Failure = Path != "-" && (IsNew || IsPlain)
                          ? replace(Path, Old, Write)
                          : writeThrough(Path, Write))
    return createFileError(Path, std::move(Failure));
  return Error::success();
}

Error hotlane::writeFile(const Twine &Path, StringRef Contents) {
  return writeFile(Path, [&](raw_ostream &OS) { OS << Contents; });
}
