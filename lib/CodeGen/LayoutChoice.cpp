// Reads `annotate("hotlane-layout=off")` and the list file.

#include "hotlane/CodeGen/LayoutChoice.h"
#include "hotlane/Support/Annotations.h"
#include "hotlane/Support/Names.h"
#include "hotlane/Support/Scope.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SpecialCaseList.h"

using namespace llvm;
using namespace hotlane;

static constexpr StringLiteral Key = "hotlane-layout";
static constexpr StringLiteral SourceKey = "hotlane-source-file";
/// Of one {a,b} pattern, as in SpecialCaseList.
static constexpr size_t MaxAlternatives = 1024;

std::optional<bool> hotlane::layoutChoice(const Function &F) {
  Attribute Choice = F.getFnAttribute(Key);
  if (!Choice.isValid())
    return std::nullopt;
  return Choice.getValueAsString() == "on";
}

bool hotlane::takesFrequencies(const Function &F) {
  return !outOfScope(F) && layoutChoice(F) != false;
}

/// One line as SpecialCaseList wants it. That class takes any prefix, category
/// and section, so it would pass over a slip without a word.
static std::optional<std::string> tidyLine(StringRef Line) {
  Line = Line.split(" #").first.split("\t#").first.trim();
  if (Line.empty() || Line.starts_with('#'))
    return "";
  if (Line.starts_with('[') && Line.ends_with(']')) {
    auto Section = expectedToOptional(
        GlobPattern::create(Line.drop_front().drop_back(), MaxAlternatives));
    return Section && Section->match(Key) ? std::optional("") : std::nullopt;
  }
  auto [Kind, Rest] = Line.split(':');
  auto [Glob, Value] = Rest.split('=');
  if (!is_contained({"fun", "src"}, Kind.trim()) || Glob.trim().empty() ||
      !is_contained({"", "on", "off"}, Value.trim()))
    return std::nullopt;
  Glob = Glob.trim();
  while (Glob.consume_front("./")) {
  }
  return (Kind.trim() + ":" + Glob + (Value.trim() == "on" ? "=on" : "=off"))
      .str();
}

Expected<std::string> hotlane::readLayoutList(StringRef Text) {
  Text.consume_front("\xef\xbb\xbf");
  std::string List;
  unsigned Number = 0;
  for (StringRef Line : split(Text, '\n')) {
    ++Number;
    std::optional<std::string> Entry = tidyLine(Line);
    if (!Entry)
      return createStringError("line " + Twine(Number) +
                               ": expected fun:GLOB or src:GLOB, then =on or "
                               "=off, but found '" +
                               Line.trim() + "'");
    List += *Entry + '\n';
  }
  std::string Message;
  if (!SpecialCaseList::create(MemoryBuffer::getMemBuffer(List).get(), Message))
    return createStringError(Message);
  return List;
}

void hotlane::rememberSourceFile(Module &M) {
  for (Function &F : M)
    if (!outOfScope(F) && !F.hasFnAttribute(SourceKey))
      F.addFnAttr(SourceKey, M.getSourceFileName());
}

/// The names that a list may give a file: as the compiler got it, from the
/// root, and from each folder on the way.
static std::vector<std::string> namesOfFile(StringRef Given) {
  SmallString<128> Whole = Given;
  sys::fs::make_absolute(Whole);
  sys::path::remove_dots(Whole, /*remove_dot_dot=*/true);
  std::vector<std::string> Names = {Given.str()};
  for (StringRef Rest = Whole; !Rest.empty(); Rest = Rest.split('/').second)
    Names.push_back(Rest.str());
  return Names;
}

static void applyList(Module &M, StringRef Text) {
  // Parsed for each module: a list caches as it matches, so threads cannot
  // share one.
  std::string Unused;
  auto List = SpecialCaseList::create(
      MemoryBuffer::getMemBufferCopy(Text).get(), Unused);
  StringMap<std::vector<std::string>> Files;
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasFnAttribute(Key))
      continue;
    // ThinLTO renames the local functions that it exports.
    StringRef Name = F.getName().split(".llvm.").first;
    std::string Demangled = boundedDemangle(Name);
    Attribute Source = F.getFnAttribute(SourceKey);
    StringRef File =
        Source.isValid() ? Source.getValueAsString() : M.getSourceFileName();
    auto [Known, IsNew] = Files.try_emplace(File);
    if (IsNew)
      Known->second = namesOfFile(File);
    auto LastLine = [&](StringRef Category) {
      auto Last =
          std::max(List->inSectionBlame(Key, "fun", Name, Category),
                   List->inSectionBlame(Key, "fun", Demangled, Category));
      for (StringRef Path : Known->second)
        Last = std::max(Last, List->inSectionBlame(Key, "src", Path, Category));
      return Last;
    };
    auto On = LastLine("on"), Off = LastLine("off");
    if (On != Off)
      F.addFnAttr(Key, On > Off ? "on" : "off");
  }
}

void hotlane::resolveLayoutChoices(Module &M, StringRef List) {
  for (auto [F, Value] : annotatedWith(M, Key))
    F->addFnAttr(Key, Value);
  if (!List.empty())
    applyList(M, List);
  for (const Function &F : M) {
    Attribute Choice = F.getFnAttribute(Key);
    if (Choice.isValid() &&
        !is_contained({"on", "off"}, Choice.getValueAsString()))
      M.getContext().emitError("hotlane-layout must be 'on' or 'off', but '" +
                               F.getName() + "' has '" +
                               Choice.getValueAsString() + "'");
  }
}
