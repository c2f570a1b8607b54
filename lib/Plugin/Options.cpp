// Declares every option. docs/options.md describes them for users.

#include "Options.h"
#include "hotlane/CodeGen/LayoutChoice.h"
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

/// Turns a path into the file's text, so that a bad list stops the build early.
struct ListParser : cl::parser<std::string> {
  using parser::parser;

  bool parse(cl::Option &Option, StringRef, StringRef Path, std::string &Text) {
    auto File = MemoryBuffer::getFile(Path);
    if (!File)
      return Option.error("cannot read '" + Path +
                          "': " + File.getError().message());
    if (Error Failure = readLayoutList((*File)->getBuffer()).moveInto(Text))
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

// These two come from `hotlane flags` and `hotlane tune`.
cl::opt<ProbeMode> Probes("hotlane-probes", cl::ReallyHidden,
                          cl::init(ProbeMode::Leave),
                          cl::values(clEnumValN(ProbeMode::Keep, "keep", ""),
                                     clEnumValN(ProbeMode::Drop, "drop", "")));
cl::opt<std::string> Training("hotlane-training", cl::ReallyHidden);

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

CarryOptions hotlane::carryOptions() { return {PrintCarried}; }

/// The value of one of LLVM's own unsigned options, if the user set it.
static std::optional<unsigned> stockOption(StringRef Name) {
  auto *Option =
      static_cast<cl::opt<unsigned> *>(cl::getRegisteredOptions().lookup(Name));
  if (!Option || !Option->getNumOccurrences())
    return std::nullopt;
  return Option->getValue();
}

LayoutOptions hotlane::layoutOptions() {
  LayoutOptions Options;
  Options.Enabled = EnableLayout;
  Options.Traces = {RotateLoops, MinDiamondPercent};
  Options.Refine = Refine;
  Options.ShuffleSeed = ShuffleSeed;
  Options.Verify = verifyOptions();
  Options.Alignment = {stockOption("align-all-blocks").value_or(0),
                       stockOption("align-all-nofallthru-blocks").value_or(0),
                       stockOption("max-bytes-for-alignment")};
  return Options;
}
