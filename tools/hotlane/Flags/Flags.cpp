// hotlane flags: prints the flags for a compiler or linker, once a trial build
// with those very flags has shown that Hotlane runs in it.

#include "Command.h"
#include "Compare/Runner.h"
#include "llvm-c/BitWriter.h"
#include "llvm-c/Core.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace hotlane;

static Error printFlags();

static const std::string OurMajor = std::to_string(LLVM_VERSION_MAJOR);
static const std::string OurClang = "clang-" + OurMajor;

static Command Flags("flags", "Print the flags for a clang, ld.lld or rustc",
                     printFlags);
static cl::opt<std::string> Compiler(cl::Positional, cl::sub(Flags),
                                     cl::init(OurClang),
                                     cl::desc("[COMPILER]"));
static cl::list<std::string>
    Settings("set", cl::sub(Flags), cl::value_desc("name=value"),
             cl::desc("Set the option -hotlane-NAME on every step"));
static cl::opt<std::string>
    Linker("linker", cl::sub(Flags), cl::value_desc("clang"),
           cl::init(OurClang),
           cl::desc("For rustc: run Hotlane at link time, through this clang"));
static cl::opt<bool> Json("json", cl::sub(Flags),
                          cl::desc("Print a JSON array, not shell words"));

static constexpr StringLiteral LayoutRemarks =
    "-pass-remarks-analysis=hotlane-layout";

namespace {

/// The files of the tree that this tool is part of.
struct Installation {
  std::string Plugin, Config;
};

/// One way to load Hotlane into one host.
struct Route {
  /// The flags that turn Hotlane on with the given -hotlane-... options.
  std::function<Words(const Words &Options)> Flags;
  /// A file with a function named hotlane_probe.
  StringRef InputName;
  std::string Input;
  /// The arguments of each trial build. They ask for the layout remark.
  std::vector<Words> Trials;
};

} // namespace

static Expected<Installation> findInstallation() {
  std::string Self = sys::fs::getMainExecutable(
      "hotlane", reinterpret_cast<void *>(printFlags));
  std::string Prefix(sys::path::parent_path(sys::path::parent_path(Self)));
  Installation Tree{Prefix + "/lib/Hotlane.so",
                    Prefix + "/share/hotlane/hotlane.cfg"};
  for (const std::string &Path : {Tree.Plugin, Tree.Config})
    if (!sys::fs::exists(Path))
      return createStringError(Path + " is missing: bin, lib and share must "
                                      "stay side by side");
  return Tree;
}

static Route clangRoute(const Installation &Tree) {
  auto Flags = [=](const Words &Options) {
    // ccache hashes the file that -fplugin names.
    Words All = {"--config=" + Tree.Config, "-fplugin=" + Tree.Plugin};
    if (Options.empty())
      return All;
    // Each step uses one half; hotlane.cfg explains -Xarch_host.
    All.push_back("--start-no-unused-arguments");
    for (const std::string &Option : Options)
      append_range(All, Words{"-Xclang=-mllvm", "-Xclang=" + Option,
                              "-Xarch_host", "--for-linker=--mllvm=" + Option});
    All.push_back("--end-no-unused-arguments");
    return All;
  };
  return {Flags,
          "probe.c",
          "int hotlane_probe(int x) { return x; }\n",
          {{"-O2", "-c", "-Rpass-analysis=hotlane-layout"},
           {"-O2", "-flto", "-shared", "-nostdlib",
            ("-Wl,-mllvm=" + LayoutRemarks).str()}}};
}

/// The probe as an LTO object for this machine.
static std::string probeBitcode() {
  LLVMContextRef Context = LLVMContextCreate();
  LLVMModuleRef Probe = LLVMModuleCreateWithNameInContext("probe", Context);
  Triple Host(LLVM_HOST_TRIPLE);
  LLVMSetTarget(Probe, Host.str().c_str());
  LLVMSetDataLayout(Probe, Host.computeDataLayout().c_str());
  LLVMValueRef Function = LLVMAddFunction(
      Probe, "hotlane_probe",
      LLVMFunctionType(LLVMVoidTypeInContext(Context), nullptr, 0, false));
  LLVMBuilderRef Builder = LLVMCreateBuilderInContext(Context);
  LLVMPositionBuilderAtEnd(
      Builder, LLVMAppendBasicBlockInContext(Context, Function, ""));
  LLVMBuildRetVoid(Builder);
  LLVMDisposeBuilder(Builder);
  LLVMMemoryBufferRef Buffer = LLVMWriteBitcodeToMemoryBuffer(Probe);
  std::string Bitcode(LLVMGetBufferStart(Buffer), LLVMGetBufferSize(Buffer));
  LLVMDisposeMemoryBuffer(Buffer);
  LLVMContextDispose(Context);
  return Bitcode;
}

static Route lldRoute(const Installation &Tree, std::string BuildId) {
  auto Flags = [=](const Words &Options) {
    Words All = {"--load-pass-plugin=" + Tree.Plugin,
                 "-mllvm=-load=" + Tree.Plugin, BuildId};
    for (const std::string &Option : Options)
      All.push_back("-mllvm=" + Option);
    return All;
  };
  return {Flags,
          "probe.o",
          probeBitcode(),
          {{"-shared", ("-mllvm=" + LayoutRemarks).str()}}};
}

static Route rustRoute(const Installation &Tree, bool Nightly) {
  Route Rust{{},
             "probe.rs",
             "#[no_mangle] pub extern \"C\" fn hotlane_probe() -> u8 { 1 }\n",
             {{"-O", "--crate-type=cdylib"}}};
  // rustc parses LLVM's options before it loads a plugin, so only lld takes
  // ours. It also splits -Zllvm-plugins at spaces.
  if (Nightly && Settings.empty() && !Linker.getNumOccurrences() &&
      none_of(Tree.Plugin, isSpace)) {
    Rust.Flags = [=](const Words &) {
      return Words{"-Zllvm-plugins=" + Tree.Plugin};
    };
    Rust.Trials[0].push_back("-Cremark=hotlane-layout");
    return Rust;
  }
  Rust.Flags = [=](const Words &Options) {
    Words All = {"-Clinker-plugin-lto", "-Clinker=" + Linker,
                 "-Clink-arg=--config=" + Tree.Config};
    for (const std::string &Option : Options)
      All.push_back("-Clink-arg=--for-linker=--mllvm=" + Option);
    return All;
  };
  append_range(Rust.Trials[0],
               Words{("-Clink-arg=-Wl,-mllvm=" + LayoutRemarks).str(),
                     "-Wlinker-messages"});
  return Rust;
}

static Expected<Route> chooseRoute(const Runner &Run,
                                   const std::string &Program) {
  Expected<Installation> Tree = findInstallation();
  if (!Tree)
    return Tree.takeError();
  // All three hosts print their LLVM's version for -v with --version.
  Expected<Outcome> Version =
      Run.spawn({Program, "-v", "--version"}, Runner::Output::Keep);
  if (!Version)
    return Version.takeError();
  StringRef Text = Version->Stdout;
  SmallVector<StringRef> Found;
  if (!Regex("(clang version|LLD|LLVM version:) ([0-9]+)").match(Text, &Found))
    return createStringError(Compiler + " is not a clang, an ld.lld or a " +
                             "rustc. Hotlane needs LLVM " + OurMajor +
                             ": try " + OurClang);
  if (Found[2] != OurMajor)
    return createStringError("Hotlane needs LLVM " + OurMajor + ", but " +
                             Compiler + " uses LLVM " + Found[2]);
  if (Found[1] == "LLVM version:")
    return rustRoute(*Tree, Regex("-(nightly|dev)").match(Text));
  if (Linker.getNumOccurrences())
    return createStringError("--linker is only for rustc");
  if (Found[1] != "LLD")
    return clangRoute(*Tree);

  Expected<std::string> Config = readFile(Tree->Config);
  if (!Config)
    return Config.takeError();
  if (!Regex("-mllvm=-hotlane-build-id=[0-9a-f]+").match(*Config, &Found))
    return createStringError(Tree->Config + " holds no build id");
  return lldRoute(*Tree, Found[0].str());
}

/// Builds the probe. The remark is wanted only without options, since an
/// option may turn layout off.
static Error tryRoute(const Runner &Run, const std::string &Program,
                      const Route &Way, const Words &Options) {
  std::string Input = (Run.Folder + "/" + Way.InputName).str();
  if (Error Failure = writeFile(Input, Way.Input))
    return Failure;
  for (const Words &Trial : Way.Trials) {
    Words Line = {Program, Input, "-o", Run.Folder + "/output"};
    append_range(Line, Way.Flags(Options));
    append_range(Line, Trial);
    Expected<Outcome> Result = Run.spawn(Line, Runner::Output::Keep);
    if (!Result)
      return Result.takeError();
    std::string Said = Result->Stdout + Result->Stderr;
    if (Result->Status != 0)
      return createStringError("a trial build with " + Compiler + " failed:\n" +
                               StringRef(Said).rtrim());
    if (Options.empty() && !StringRef(Said).contains("hotlane_probe"))
      return createStringError(
          Compiler + " accepted the flags, but Hotlane did not run in `" +
          join(Line, " ") + "`. It supports x86 and AArch64 targets");
  }
  return Error::success();
}

static std::string shellWord(StringRef Word) {
  if (Regex("^[-A-Za-z0-9_+=/.,:@%]+$").match(Word))
    return Word.str();
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

static Error printFlags() {
  auto Program = sys::findProgramByName(Compiler);
  if (Compiler.empty() || !Program)
    return createStringError("cannot find '" + Compiler +
                             "'. Name a clang, an ld.lld or a rustc");
  ScratchFolder Scratch;
  if (Error Failure = Scratch.create())
    return Failure;
  Runner Run;
  Run.Folder = Scratch.path();

  Words Options;
  for (StringRef Setting : Settings) {
    Setting = Setting.ltrim('-');
    Setting.consume_front("hotlane-");
    Options.push_back(("-hotlane-" + Setting).str());
  }
  Expected<Route> Way = chooseRoute(Run, *Program);
  if (!Way)
    return Way.takeError();
  if (Error Failure = tryRoute(Run, *Program, *Way, {}))
    return Failure;
  if (!Options.empty())
    if (Error Failure = tryRoute(Run, *Program, *Way, Options))
      return Failure;

  Words All = Way->Flags(Options);
  if (Json)
    outs() << json::Value(All) << '\n';
  else
    outs() << join(map_range(All, shellWord), " ") << '\n';
  return Error::success();
}
