// hotlane flags: prints the flags for a compiler or linker, once a trial build
// with those very flags has shown that Hotlane runs in it.

#include "Command.h"
#include "Flags/Installation.h"
#include "Run/Files.h"
#include "llvm-c/BitWriter.h"
#include "llvm-c/Core.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace hotlane;

static Error printFlags();

static const std::string OurMajor = std::to_string(LLVM_VERSION_MAJOR);

static Command Flags("flags", "Print the flags for a clang, ld.lld or rustc",
                     printFlags);
static cl::list<std::string> Given(cl::Positional, cl::sub(Flags),
                                   cl::desc("[COMPILER...]"));
// As in CC="clang -std=gnu11".
static cl::list<std::string> CompilerFlags(cl::Sink, cl::sub(Flags));
static cl::opt<bool>
    Record("record", cl::sub(Flags),
           cl::desc("Make a build that `hotlane record` can sample"));
static cl::opt<std::string>
    ProfileFolder("profile", cl::sub(Flags), cl::value_desc("folder"),
                  cl::desc("Build with this profile, from tune or record"));
static cl::list<std::string>
    Settings("set", cl::sub(Flags), cl::value_desc("name=value"),
             cl::desc("Set the option -hotlane-NAME on every step"));
static cl::opt<std::string>
    Linker("linker", cl::sub(Flags), cl::value_desc("clang"),
           cl::init(ourClang()),
           cl::desc("For rustc: run Hotlane at link time, through this clang"));
static cl::opt<bool> Json("json", cl::sub(Flags),
                          cl::desc("Print a JSON array, not shell words"));

static constexpr StringLiteral LayoutRemarks =
    "-pass-remarks-analysis=hotlane-layout";

namespace {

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

/// The compiler's command, which may start with a wrapper such as ccache.
static Words compiler() {
  Words Line = Given.empty() ? Words{ourClang()} : Words(Given);
  // As from "$CC".
  if (Given.size() == 1 && !sys::fs::exists(Given.front())) {
    SmallVector<StringRef> Parts;
    SplitString(Given.front(), Parts);
    Line.assign(Parts.begin(), Parts.end());
  }
  append_range(Line, CompilerFlags);
  return Line;
}

static std::string compilerName() { return join(compiler(), " "); }

static Expected<Outcome> runCompiler(const Words &Arguments) {
  Words Line = compiler();
  append_range(Line, Arguments);
  return runProcess({.Command = Line});
}

static Route clangRoute(const Installation &Tree, const Purpose &For) {
  return {[=](const Words &Options) { return Tree.clangFlags(For, Options); },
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

static Route rustRoute(const Installation &Tree, const Purpose &For,
                       bool Nightly) {
  Route Rust{{},
             "probe.rs",
             "#[no_mangle] pub extern \"C\" fn hotlane_probe() -> u8 { 1 }\n",
             {{"-O", "--crate-type=cdylib"}}};
  // rustc parses LLVM's options before it loads a plugin, so only lld takes
  // ours. It also splits -Zllvm-plugins at spaces.
  if (Nightly && Settings.empty() && For.Folder.empty() &&
      !Linker.getNumOccurrences() && none_of(Tree.Plugin, isSpace)) {
    Rust.Flags = [=](const Words &) {
      return Words{"-Zllvm-plugins=" + Tree.Plugin};
    };
    Rust.Trials[0].push_back("-Cremark=hotlane-layout");
    return Rust;
  }
  Rust.Flags = [=](const Words &Options) {
    return Tree.rustFlags(For, Options, Linker);
  };
  append_range(Rust.Trials[0],
               Words{("-Clink-arg=-Wl,-mllvm=" + LayoutRemarks).str(),
                     "-Wlinker-messages"});
  return Rust;
}

static Expected<Route> chooseRoute() {
  Expected<Installation> Tree = Installation::find();
  if (!Tree)
    return Tree.takeError();
  Purpose For;
  For.Recordable = Record;
  if (ProfileFolder.getNumOccurrences())
    if (Error Failure = For.useProfile(ProfileFolder))
      return Failure;
  // All three hosts print their LLVM's version for -v with --version.
  Expected<Outcome> Version = runCompiler({"-v", "--version"});
  if (!Version)
    return Version.takeError();
  StringRef Text = Version->Stdout;
  SmallVector<StringRef> Found;
  if (!Regex("(clang version|LLD|LLVM version:) ([0-9]+)").match(Text, &Found))
    return createStringError(
        compilerName() + " is not a clang, an ld.lld or a " +
        "rustc. Hotlane needs LLVM " + OurMajor + ": try " + ourClang());
  if (Found[2] != OurMajor)
    return createStringError("Hotlane needs LLVM " + OurMajor + ", but " +
                             compilerName() + " uses LLVM " + Found[2]);
  bool IsRust = Found[1] == "LLVM version:";
  if (!IsRust && Linker.getNumOccurrences())
    return createStringError("--linker is only for rustc");
  if (Found[1] == "clang version")
    return clangRoute(*Tree, For);
  if (Record ||
      (!For.Folder.empty() && (!IsRust || For.Kind == ProfileKind::Sampled)))
    return createStringError(
        "--record and --profile are for clang, which can also link. rustc "
        "takes a profile from `hotlane tune` only");
  if (IsRust)
    return rustRoute(*Tree, For, Regex("-(nightly|dev)").match(Text));

  std::string Path = Tree->Share + "/hotlane.cfg";
  Expected<std::string> Config = readFile(Path);
  if (!Config)
    return Config.takeError();
  if (!Regex("-mllvm=-hotlane-build-id=[0-9a-f]+").match(*Config, &Found))
    return createStringError(Path + " holds no build id");
  return lldRoute(*Tree, Found[0].str());
}

/// Builds the probe. The remark is wanted only without options, since an
/// option may turn layout off.
static Error tryRoute(const std::string &Folder, const Route &Way,
                      const Words &Options) {
  std::string Input = (Folder + "/" + Way.InputName).str();
  if (Error Failure = writeFile(Input, Way.Input))
    return Failure;
  for (const Words &Trial : Way.Trials) {
    Words Line = {Input, "-o", Folder + "/output"};
    append_range(Line, Way.Flags(Options));
    append_range(Line, Trial);
    Expected<Outcome> Result = runCompiler(Line);
    if (!Result)
      return Result.takeError();
    std::string Said = Result->Stdout + Result->Stderr;
    if (Result->Status != 0)
      return createStringError("a trial build with " + compilerName() +
                               " failed:\n" + StringRef(Said).rtrim());
    if (Options.empty() && !StringRef(Said).contains("hotlane_probe"))
      return createStringError(
          compilerName() +
          " accepted the flags, but Hotlane did not run with `" +
          join(Line, " ") + "`. It supports x86 and AArch64 targets");
  }
  return Error::success();
}

static Error printFlags() {
  if (compiler().empty() || !sys::findProgramByName(compiler().front()))
    return createStringError("cannot find '" + compilerName() +
                             "'. Name a clang, an ld.lld or a rustc");
  ScratchFolder Scratch;
  if (Error Failure = Scratch.create())
    return Failure;

  Words Options;
  for (StringRef Setting : Settings) {
    Setting = Setting.ltrim('-');
    Setting.consume_front("hotlane-");
    Options.push_back(("-hotlane-" + Setting).str());
  }
  Expected<Route> Way = chooseRoute();
  if (!Way)
    return Way.takeError();
  if (Error Failure = tryRoute(Scratch.path(), *Way, {}))
    return Failure;
  if (!Options.empty())
    if (Error Failure = tryRoute(Scratch.path(), *Way, Options))
      return Failure;

  Words All = Way->Flags(Options);
  if (Json)
    outs() << json::Value(All) << '\n';
  else
    outs() << join(map_range(All, shellWord), " ") << '\n';
  return Error::success();
}
