// Reads `annotate("hotlane-layout=off")` and the list file.

#include "hotlane/CodeGen/LayoutChoice.h"
#include "hotlane/Support/Names.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SpecialCaseList.h"

using namespace llvm;
using namespace hotlane;

static constexpr StringLiteral Key = "hotlane-layout";

std::optional<bool> hotlane::layoutChoice(const Function &F) {
  Attribute Choice = F.getFnAttribute(Key);
  if (!Choice.isValid())
    return std::nullopt;
  return Choice.getValueAsString() == "on";
}

Error hotlane::checkLayoutList(StringRef Text) {
  auto Buffer = MemoryBuffer::getMemBufferCopy(Text);
  // SpecialCaseList takes any prefix and category, so a typo would do nothing.
  for (line_iterator Line(*Buffer); !Line.is_at_eof(); ++Line) {
    StringRef Entry = Line->trim();
    if (Entry.empty() || Entry.starts_with('#') || Entry.starts_with('['))
      continue;
    if ((!Entry.starts_with("fun:") && !Entry.starts_with("src:")) ||
        !is_contained({"", "on", "off"}, Entry.split('=').second))
      return createStringError("line " + Twine(Line.line_number()) +
                               ": expected fun:GLOB or src:GLOB, then =on or "
                               "=off, but found '" +
                               Entry + "'");
  }
  std::string Message;
  if (!SpecialCaseList::create(Buffer.get(), Message))
    return createStringError(Message);
  return Error::success();
}

static void applyAnnotations(Module &M) {
  GlobalVariable *All = M.getNamedGlobal("llvm.global.annotations");
  if (!All || !All->hasInitializer())
    return;
  for (Value *Item : All->getInitializer()->operands()) {
    auto *Entry = dyn_cast<ConstantStruct>(Item);
    if (!Entry || Entry->getNumOperands() < 2)
      continue;
    auto *F = dyn_cast<Function>(Entry->getOperand(0)->stripPointerCasts());
    StringRef Text;
    if (F && getConstantStringInfo(Entry->getOperand(1), Text) &&
        Text.split('=').first == Key)
      F->addFnAttr(Key, Text.split('=').second);
  }
}

static void applyList(Module &M, StringRef Text) {
  // Parsed for each module: a list caches as it matches, so threads cannot
  // share one.
  std::string Unused;
  auto List = SpecialCaseList::create(
      MemoryBuffer::getMemBufferCopy(Text).get(), Unused);
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasFnAttribute(Key))
      continue;
    // ThinLTO renames the local functions that it exports.
    StringRef Name = F.getName().split(".llvm.").first;
    std::string Demangled = boundedDemangle(Name);
    auto LastLine = [&](StringRef Category) {
      return std::max(
          {List->inSectionBlame(Key, "fun", Name, Category),
           List->inSectionBlame(Key, "fun", Demangled, Category),
           List->inSectionBlame(Key, "src", M.getSourceFileName(), Category)});
    };
    auto On = LastLine("on"), Off = std::max(LastLine("off"), LastLine(""));
    if (On != Off)
      F.addFnAttr(Key, On > Off ? "on" : "off");
  }
}

void hotlane::resolveLayoutChoices(Module &M, StringRef List) {
  applyAnnotations(M);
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
