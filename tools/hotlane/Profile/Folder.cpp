// The manifest has a hash of each other file, so damage shows before a compiler
// meets it.

#include "Profile/Folder.h"
#include "Run/Files.h"
#include "Run/Interrupt.h"
#include "Run/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SHA256.h"
#include <filesystem>

using namespace llvm;
using namespace hotlane;
namespace fs = sys::fs;

static constexpr int64_t Version = 1;
static constexpr StringLiteral KindNames[] = {"counted", "sampled"};
/// All that a profile of any kind may own. The manifest is written last.
static constexpr StringLiteral OwnFiles[] = {
    CountsFile, SamplesFile, ConditionsFile, TimesFile, ManifestFile};

static std::string hashOf(StringRef Bytes) {
  return toHex(SHA256::hash(arrayRefFromStringRef(Bytes)), /*LowerCase=*/true);
}

static std::string manifestOf(const Profile &P) {
  json::Object Hashes;
  for (const auto &[Name, Contents] : P.Files)
    Hashes[Name] = hashOf(Contents);
  return formatv("{0:2}\n", json::Value(json::Object{
                                {"version", Version},
                                {"kind", KindNames[std::to_underlying(P.Kind)]},
                                {"sha256", std::move(Hashes)}}));
}

std::string Profile::fingerprint() const {
  return hashOf(manifestOf(*this)).substr(0, 16);
}

/// Fills each file's place with its hash.
static Expected<Profile> parseManifest(StringRef Text) {
  Text.consume_front("\xef\xbb\xbf");
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    return createStringError("it is damaged: " + toString(Parsed.takeError()));
  json::Path::Root Root;
  json::ObjectMapper Fields(*Parsed, Root);
  int64_t Written = 0;
  if (Fields && Fields.map("version", Written) && Written > Version)
    return createStringError("it has version " + Twine(Written) +
                             " of the format, which needs a newer Hotlane");
  std::string Kind;
  Profile P;
  if (Written != Version || !Fields.map("kind", Kind) ||
      !Fields.map("sha256", P.Files) || !is_contained(KindNames, Kind))
    return createStringError(
        "it is damaged: its version, kind or hashes are wrong");
  P.Kind = Kind == KindNames[0] ? ProfileKind::Counted : ProfileKind::Sampled;
  if (!P.Files.contains(P.Kind == ProfileKind::Counted ? CountsFile
                                                       : SamplesFile) ||
      !all_of(make_first_range(P.Files),
              [](StringRef Name) { return is_contained(OwnFiles, Name); }))
    return createStringError("it is damaged: it lists the wrong files");
  return P;
}

Expected<Profile> hotlane::loadProfile(StringRef Folder) {
  std::string Manifest = (Folder + "/" + ManifestFile).str(), Text;
  if (!fs::exists(Manifest))
    return createStringError(Folder + " is not a profile: it has no " +
                             ManifestFile +
                             ". `hotlane tune` or `hotlane record` makes one");
  if (Error Failure = readFile(Manifest).moveInto(Text))
    return Failure;
  Expected<Profile> P = parseManifest(Text);
  if (!P)
    return createFileError(Manifest, P.takeError());
  for (auto &[Name, Contents] : P->Files) {
    std::string Hash = Contents;
    if (Error Failure = readFile(Folder + "/" + Name).moveInto(Contents))
      return Failure;
    // A checkout may have changed the ends of a text's lines.
    if (Name == TimesFile)
      std::erase(Contents, '\r');
    if (hashOf(Contents) != Hash)
      return createFileError(
          Folder + "/" + Name,
          createStringError("it is damaged: it does not match the manifest"));
  }
  return P;
}

Error hotlane::checkDestination(StringRef Folder) {
  if (Folder.empty())
    return createStringError("the profile's folder has no name");
  std::error_code Code;
  std::string Manifest = (Folder + "/" + ManifestFile).str();
  if (fs::exists(Folder) && !fs::exists(Manifest) &&
      !(fs::is_directory(Folder) &&
        std::filesystem::is_empty(Folder.str(), Code)))
    return createStringError(Folder +
                             " is not a profile, and will not be overwritten");
  std::filesystem::path Nearest = std::filesystem::absolute(Folder.str(), Code);
  while (!fs::exists(Nearest.string()) && Nearest.has_relative_path())
    Nearest = Nearest.parent_path();
  if (!fs::is_directory(Nearest.string()) || !fs::can_write(Nearest.string()))
    return createStringError("cannot write in " + Nearest.string());
  return Error::success();
}

using Contents = std::map<std::string, std::string>;

/// Makes the folder's own files just \p Files.
static Error install(StringRef Folder, const Contents &Files) {
  for (StringRef Name : OwnFiles)
    if (auto Found = Files.find(Name.str()); Found != Files.end())
      if (Error Failure = writeFile(Folder + "/" + Name, Found->second))
        return Failure;
  for (StringRef Name : OwnFiles)
    if (!Files.contains(Name.str()))
      fs::remove(Folder + "/" + Name);
  return Error::success();
}

Error hotlane::saveProfile(StringRef Folder, const Profile &New,
                           function_ref<Error()> Trial) {
  if (Error Failure = checkDestination(Folder))
    return Failure;
  Contents Before, After = New.Files;
  After[ManifestFile] = manifestOf(New);
  for (StringRef Name : OwnFiles)
    if (fs::exists(Folder + "/" + Name))
      if (Error Failure =
              readFile(Folder + "/" + Name).moveInto(Before[Name.str()]))
        return Failure;
  auto Undo = [&, Existed = fs::exists(Folder)] {
    logAllUnhandledErrors(install(Folder, Before), errs());
    if (!Existed)
      fs::remove(Folder);
  };

  std::unique_lock Hold = holdInterrupts();
  undoOnInterrupt() = Undo;
  std::error_code Code = fs::create_directories(Folder);
  Error Result = Code ? createFileError(Folder, Code) : install(Folder, After);
  Hold.unlock();
  if (!Result && Trial)
    Result = Trial();
  Hold = holdInterrupts();
  undoOnInterrupt() = nullptr;
  if (Result)
    Undo();
  return Result;
}

std::string hotlane::adviceFor(StringRef Folder) {
  SmallString<128> Path = Folder;
  fs::make_absolute(Path);
  return formatv("The profile is in {0}. To build with it, give every compile "
                 "and link the output of\n"
                 "  hotlane flags --profile={1}\n"
                 "or, with the CMake package, set -DHOTLANE_PROFILE={1}\n",
                 Folder, shellWord(Path));
}
