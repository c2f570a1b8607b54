#include "Tune/Build.h"
#include "hotlane/Support/Witness.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace hotlane;
namespace fs = sys::fs;

Error Builder::create(StringRef Line) {
  Command = Line;
  return joinErrors(Installation::find().moveInto(Tree), Scratch.create());
}

/// Build systems split variables at spaces, each in its own way, so flags that
/// need quotes go in a response file. The others stay valid after this run.
Expected<std::string> Builder::asText(const Words &Flags, StringRef Name,
                                      StringRef Separator) const {
  if (all_of(Flags,
             [](const std::string &Flag) { return shellWord(Flag) == Flag; }))
    return join(Flags, " ");
  std::string Path = (scratch() + "/" + Name + Twine(Builds)).str();
  if (shellWord(Path) != Path)
    return createStringError(
        "set TMPDIR to a folder whose path needs no quotes");
  bool Quotes = Separator == " ";
  auto Lines = map_range(Flags, [&](const std::string &Flag) {
    return Quotes ? shellWord(Flag) : Flag;
  });
  if (Error Failure = writeFile(Path, join(Lines, Separator)))
    return Failure;
  return "@" + Path;
}

static std::string variable(StringRef Name, StringRef Otherwise = "") {
  return sys::Process::GetEnv(Name).value_or(Otherwise.str());
}

/// An object file or a program below the current folder that is no older than
/// the file \p Since.
static std::string newCode(const std::string &Since) {
  fs::file_status Start;
  fs::status(Since, Start);
  std::error_code Code;
  for (fs::recursive_directory_iterator
           Each(".", Code, /*follow_symlinks=*/false),
       End;
       Each != End; Each.increment(Code)) {
    auto Status = Each->status();
    file_magic Kind;
    if (Status && Status->type() == fs::file_type::regular_file &&
        Status->getLastModificationTime() >= Start.getLastModificationTime() &&
        !identify_magic(Each->path(), Kind) &&
        is_contained({file_magic::elf_relocatable, file_magic::elf_executable,
                      file_magic::elf_shared_object, file_magic::bitcode},
                     file_magic::Impl(Kind)))
      return Each->path();
  }
  return "";
}

static Witness readWitness(StringRef Text) {
  Witness Seen;
  for (StringRef Line : split(Text, '\n')) {
    auto [Kind, Rest] = Line.split(' ');
    Seen.Modules += Kind == witness::Module;
    Seen.Optimized += Kind == witness::Optimized;
    Seen.FromClang += Kind == witness::FromClang;
    if (uint64_t Checksum = 0; Kind == witness::Function &&
                               to_integer(Rest.split(' ').first, Checksum))
      Seen.Functions.emplace(Rest.split(' ').second, Checksum);
  }
  return Seen;
}

Expected<Witness> Builder::build(const Purpose &For, const Words &Clang,
                                 const Words &Rust, Words Options) {
  ++Builds;
  Words ForClang = Tree.clangFlags(For, Options),
        ForRust = Tree.rustFlags(For, Options, ourClang());
  append_range(ForClang, Clang);
  append_range(ForRust, Rust);
  std::string Flags, RustFlags, Log = scratch() + "/witness",
                                Start = scratch() + "/start";
  if (Error Failure = joinErrors(
          joinErrors(asText(ForClang, "flags", " ").moveInto(Flags),
                     asText(ForRust, "rustflags", "\n").moveInto(RustFlags)),
          joinErrors(writeFile(Log, ""), writeFile(Start, ""))))
    return Failure;

  // Setting CFLAGS takes away the -O2 that autoconf and many makefiles default
  // to.
  std::string Optimize;
  if (Error Failure =
          asText({Tree.config("optimize")}, "optimize", " ").moveInto(Optimize))
    return Failure;
  Invocation What{.Command = shellCommand(Command), .Mode = Output::ToStderr};
  What.Environment = {
      {"HOTLANE_FLAGS", Flags},
      {"CFLAGS", variable("CFLAGS", Optimize) + " " + Flags},
      {"CXXFLAGS", variable("CXXFLAGS", Optimize) + " " + Flags},
      {"LDFLAGS", variable("LDFLAGS") + " " + Flags},
      {"RUSTFLAGS", variable("RUSTFLAGS") + " " + RustFlags},
      {"CC", variable("CC", ourClang())},
      {"CXX", variable("CXX", "clang++" + ourClang().substr(strlen("clang")))},
      {witness::Variable.str(), Log},
      // A cache would hide the compiler from the witness.
      {"CCACHE_RECACHE", "1"},
      {"SCCACHE_RECACHE", "1"},
      // Programs that run during the build are not the training.
      {"LLVM_PROFILE_FILE", scratch() + "/during-build/%m%c.profraw"}};
  Expected<Outcome> Ended = runProcess(What);
  if (!Ended)
    return Ended.takeError();
  if (Error Failure = checkStatus(*Ended, "the build command"))
    return Failure;

  Expected<std::string> Text = readFile(Log);
  if (!Text)
    return Text.takeError();
  Witness Seen = readWitness(*Text);
  if (Seen.Optimized)
    return Seen;
  if (Seen.Modules)
    return createStringError(
        "the build compiled without optimization: add -O2 to its flags");
  if (std::string Made = newCode(Start); !Made.empty())
    return createStringError("the build ignored its flags: it made " + Made +
                             " without them. It must pass on $HOTLANE_FLAGS, "
                             "or CFLAGS, CXXFLAGS and LDFLAGS");
  return createStringError(
      "the build rebuilt nothing: its command must build from clean");
}
