#include "Flags/Installation.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hotlane;

std::string hotlane::ourClang() {
  return "clang-" + std::to_string(LLVM_VERSION_MAJOR);
}

void Purpose::useProfile(StringRef Path, const Profile &Contents) {
  SmallString<128> Whole = Path;
  sys::fs::make_absolute(Whole);
  sys::path::remove_dots(Whole);
  Folder = Whole.str();
  Kind = Contents.Kind;
  HasConditions = Contents.Files.contains(ConditionsFile);
  Fingerprint = Contents.fingerprint();
}

Error Purpose::useProfile(StringRef Path) {
  Expected<Profile> Contents = loadProfile(Path);
  if (!Contents)
    return Contents.takeError();
  useProfile(Path, *Contents);
  return Error::success();
}

std::string Purpose::file(StringRef Name) const {
  return (Folder + "/" + Name).str();
}

Expected<Installation> Installation::find() {
  std::string Self =
      sys::fs::getMainExecutable("hotlane", reinterpret_cast<void *>(ourClang));
  std::string Prefix(sys::path::parent_path(sys::path::parent_path(Self)));
  Installation Tree{Prefix + "/lib/Hotlane.so", Prefix + "/share/hotlane"};
  for (const std::string &Path : {Tree.Plugin, Tree.Share + "/hotlane.cfg"})
    if (!sys::fs::exists(Path))
      return createStringError(
          Path + " is missing: bin, lib and share must stay side by side");
  return Tree;
}

std::string Installation::config(StringRef Name) const {
  return ("--config=" + Share + "/" + Name + ".cfg").str();
}

/// Options are part of every cache's key, so one of them names the contents.
static void addProfileOptions(const Purpose &For, Words &Options) {
  if (!For.Folder.empty())
    Options.push_back("-hotlane-profile-id=" + For.Fingerprint);
  if (For.HasConditions)
    Options.push_back("-hotlane-conditions=" + For.file(ConditionsFile));
}

Words Installation::clangFlags(const Purpose &For, Words Options) const {
  // ccache hashes the file that -fplugin names.
  Words All = {config("hotlane"), "-fplugin=" + Plugin}, Some;
  auto ForLinker = [&](const std::string &Flag) {
    append_range(Some, Words{"-Xarch_host", "--for-linker=" + Flag});
  };
  if (!For.Folder.empty()) {
    bool Counted = For.Kind == ProfileKind::Counted;
    std::string File = For.file(Counted ? CountsFile : SamplesFile);
    All.push_back(config(Counted ? "counted" : "sampled"));
    Some = {(Counted ? "-fprofile-use=" : "-fprofile-sample-use=") + File,
            "-Xclang=-fdepfile-entry=" + File};
    // clang tells the linker only if -flto is among the link's own flags.
    ForLinker((Counted ? "--lto-cs-profile-file=" : "--lto-sample-profile=") +
              File);
  }
  if (For.Recordable)
    All.push_back(config("record"));
  addProfileOptions(For, Options);
  // Each step uses one half; hotlane.cfg explains -Xarch_host.
  for (const std::string &Option : Options) {
    append_range(Some, Words{"-Xclang=-mllvm", "-Xclang=" + Option});
    ForLinker("--mllvm=" + Option);
  }
  if (Some.empty())
    return All;
  All.push_back("--start-no-unused-arguments");
  append_range(All, Some);
  All.push_back("--end-no-unused-arguments");
  return All;
}

Words Installation::rustFlags(const Purpose &For, Words Options,
                              StringRef Clang) const {
  Words All = {"-Clinker-plugin-lto", ("-Clinker=" + Clang).str(),
               "-Clink-arg=" + config("hotlane")};
  if (!For.Folder.empty())
    append_range(All, Words{"-Cprofile-use=" + For.file(CountsFile),
                            "-Cllvm-args=-no-pgo-warn-mismatch"});
  addProfileOptions(For, Options);
  for (const std::string &Option : Options)
    All.push_back("-Clink-arg=--for-linker=--mllvm=" + Option);
  return All;
}
