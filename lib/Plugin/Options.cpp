// Declares every option. docs/options.md describes them for users.

#include "Options.h"
#include "hotlane/CodeGen/LayoutChoice.h"
#include "hotlane/CodeGen/SavePrice.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace hotlane;

namespace {

struct PercentParser : cl::parser<unsigned> {
  using parser::parser;

  bool parse(cl::Option &Option, StringRef, StringRef Text, unsigned &Value) {
    if (Text.getAsInteger(10, Value) || Value > 100)
      return Option.error("'" + Text + "' is not a percentage from 0 to 100");
    return false;
  }
};

/// Turns a path into the file's contents.
struct FileParser : cl::parser<std::string> {
  using parser::parser;

  bool parse(cl::Option &Option, StringRef, StringRef Path,
             std::string &Contents) {
    auto File = MemoryBuffer::getFile(Path);
    if (!File)
      return Option.error("cannot read '" + Path +
                          "': " + File.getError().message());
    Contents = (*File)->getBuffer();
    return false;
  }
};

/// Reads the list at once, so that a bad one stops the build early.
struct ListParser : FileParser {
  using FileParser::FileParser;

  bool parse(cl::Option &Option, StringRef Name, StringRef Path,
             std::string &Text) {
    if (FileParser::parse(Option, Name, Path, Text))
      return true;
    if (Error Failure = readLayoutList(Text).moveInto(Text))
      return Option.error(Path + ": " + toString(std::move(Failure)));
    return false;
  }
};

struct UnknownParser : cl::parser<std::string> {
  using parser::parser;

  bool parse(cl::Option &Option, StringRef, StringRef Rest, std::string &) {
    return Option.error("Hotlane has no option '" + Rest.split('=').first +
                        "'");
  }
};

// LLVM would read a misspelt option as -h: print help, compile nothing, exit 0.
cl::opt<std::string, false, UnknownParser> Unknown("hotlane-", cl::AlwaysPrefix,
                                                   cl::ReallyHidden);

// Never read. They are passed because caches are keyed by options.
cl::opt<std::string> BuildId("hotlane-build-id", cl::ReallyHidden);
cl::opt<std::string> ProfileId("hotlane-profile-id", cl::ReallyHidden);

// These come from `hotlane flags` and `hotlane tune`.
cl::opt<ProbeMode> Probes("hotlane-probes", cl::ReallyHidden,
                          cl::init(ProbeMode::Leave),
                          cl::values(clEnumValN(ProbeMode::Keep, "keep", ""),
                                     clEnumValN(ProbeMode::Drop, "drop", "")));
cl::opt<std::string> Training("hotlane-training", cl::ReallyHidden);
cl::opt<std::string> MeasureInto("hotlane-measure", cl::ReallyHidden);
cl::opt<std::string, false, FileParser> Measured("hotlane-conditions",
                                                 cl::ReallyHidden);

cl::OptionCategory Category("Hotlane options");

cl::opt<bool> EnableEstimate(
    "hotlane-enable-estimate", cl::init(true), cl::cat(Category),
    cl::desc("Estimate branches that have no profile or hint (default on)"));

cl::opt<bool>
    EnableLayout("hotlane-enable-layout", cl::init(true), cl::cat(Category),
                 cl::desc("Replace stock block placement (default on)"));

cl::opt<bool> EnableFalseDeps(
    "hotlane-enable-false-deps", cl::init(true), cl::cat(Category),
    cl::desc("Replace stock's x86 false-dependency pass (default on)"));

cl::opt<bool>
    PrintCarried("hotlane-print-carried", cl::cat(Category),
                 cl::desc("Print each machine block's frequency and origin"));

cl::opt<bool> Verify(
    "hotlane-verify", cl::cat(Category),
    cl::desc("Prove that each pass kept the behaviour of each function"));

cl::opt<bool>
    PrintVerified("hotlane-print-verified", cl::cat(Category),
                  cl::desc("Print each proof that -hotlane-verify makes"));

cl::opt<bool> RotateLoops(
    "hotlane-rotate-loops", cl::init(true), cl::cat(Category),
    cl::desc("Let a loop start at a block other than its header (default on)"));

cl::opt<unsigned, false, PercentParser> MinDiamondPercent(
    "hotlane-min-diamond-percent", cl::init(20), cl::value_desc("0-100"),
    cl::cat(Category),
    cl::desc("Least share of the flow for which a side arm stays in line "
             "(default 20)"));

cl::opt<bool> Refine(
    "hotlane-refine", cl::init(true), cl::cat(Category),
    cl::desc("Improve the traces by search, copying and alignment by size "
             "(default on)"));

cl::opt<bool> Split(
    "hotlane-split", cl::init(true), cl::cat(Category),
    cl::desc(
        "With a profile, move rare code out of its function (default on)"));

cl::opt<bool> OrderFunctions(
    "hotlane-order-functions", cl::init(true), cl::cat(Category),
    cl::desc("With a profile, let lld order the functions (default on)"));

cl::opt<bool> Inline(
    "hotlane-inline", cl::init(true), cl::cat(Category),
    cl::desc("With no profile, inline more where it should pay (default on)"));

cl::opt<bool>
    RarePaths("hotlane-rare-paths", cl::init(true), cl::cat(Category),
              cl::desc("Move rare calls out of short functions (default on)"));

cl::opt<bool> ThreadStates(
    "hotlane-thread-states", cl::init(true), cl::cat(Category),
    cl::desc("Jump straight to a constant next state (default on)"));

cl::opt<bool> PriceSaves(
    "hotlane-price-saves", cl::init(true), cl::cat(Category),
    cl::desc("Weigh saving a register against spilling it (default on)"));

cl::opt<bool>
    KeepSize("hotlane-keep-size", cl::cat(Category),
             cl::desc("Turn off -hotlane-inline, -hotlane-rare-paths and "
                      "-hotlane-thread-states"));

cl::opt<bool> KeepSelects(
    "hotlane-keep-selects", cl::cat(Category),
    cl::desc("Make no select into a branch, for constant-time code"));

cl::opt<unsigned> RandomConditions(
    "hotlane-random-conditions", cl::value_desc("seed"), cl::cat(Category),
    cl::desc("For testing: give each condition random figures (0 is off)"));

cl::opt<unsigned> ShuffleSeed(
    "hotlane-shuffle", cl::value_desc("seed"), cl::cat(Category),
    cl::desc("For testing: copy and order blocks at random (0 is off)"));

cl::opt<std::string, false, ListParser> LayoutList(
    "hotlane-layout-list", cl::value_desc("file"), cl::cat(Category),
    cl::desc("Turn layout on or off for the functions that this file lists"));

cl::opt<unsigned> FalseDepsWindow(
    "hotlane-false-deps-window", cl::value_desc("instructions"),
    cl::cat(Category),
    cl::desc("How far back a write can stall an instruction (default: the "
             "CPU's window)"));

} // namespace

bool hotlane::anyStepEnabled() {
  return EnableEstimate || EnableLayout || EnableFalseDeps;
}

SelectOptions hotlane::selectOptions() {
  return EnableEstimate ? SelectOptions{MeasureInto, Measured, RandomConditions}
                        : SelectOptions();
}

bool hotlane::keepsAllSelects() { return KeepSelects; }

bool hotlane::ordersFunctions() { return EnableLayout && OrderFunctions; }

ProbeMode hotlane::probeMode() { return Probes; }

std::string hotlane::trainingFolder() { return Training; }

VerifyOptions hotlane::verifyOptions() { return {Verify, PrintVerified}; }

bool hotlane::falseDepsEnabled() { return EnableFalseDeps; }

FrequencyOptions hotlane::frequencyOptions() { return {EnableEstimate}; }

PrepareOptions hotlane::prepareOptions() {
  return {frequencyOptions(), EnableEstimate || EnableLayout, LayoutList};
}

FalseDepsOptions hotlane::falseDepsOptions() {
  return {FalseDepsWindow, verifyOptions()};
}

CarryOptions hotlane::carryOptions() { return {PrintCarried, EnableEstimate}; }

/// The value of one of LLVM's own unsigned options, if the user set it.
static std::optional<unsigned> stockOption(StringRef Name) {
  auto *Option =
      static_cast<cl::opt<unsigned> *>(cl::getRegisteredOptions().lookup(Name));
  if (!Option || !Option->getNumOccurrences())
    return std::nullopt;
  return Option->getValue();
}

static bool isGiven(StringRef Name) {
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  return Option && Option->getNumOccurrences();
}

bool hotlane::pricesSaves() {
  return EnableEstimate && PriceSaves && !isGiven(SavePriceOption);
}

GrowthOptions hotlane::growthOptions() {
  if (!EnableEstimate || KeepSize)
    return {};
  // Our advisor would take the place of the one that these ask for.
  static constexpr StringLiteral Own[] = {
      "inline-threshold", "inlinedefault-threshold", "enable-ml-inliner",
      "cgscc-inline-replay", "enable-module-inliner"};
  return {Inline && none_of(Own, isGiven), RarePaths, ThreadStates};
}

LayoutOptions hotlane::layoutOptions() {
  LayoutOptions Options;
  Options.Enabled = EnableLayout;
  Options.Traces = {RotateLoops, MinDiamondPercent};
  Options.Refine = Refine;
  // Stock's splitter would start from our sections.
  Options.Split = Split && !isGiven("enable-split-machine-functions");
  Options.ShuffleSeed = ShuffleSeed;
  Options.Verify = verifyOptions();
  Options.Alignment = {stockOption("align-all-blocks").value_or(0),
                       stockOption("align-all-nofallthru-blocks").value_or(0),
                       stockOption("max-bytes-for-alignment")};
  return Options;
}
