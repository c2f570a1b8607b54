#include "hotlane/Support/Annotations.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

std::vector<std::pair<Function *, StringRef>>
hotlane::annotatedWith(Module &M, StringRef Key) {
  std::vector<std::pair<Function *, StringRef>> Found;
  GlobalVariable *All = M.getNamedGlobal("llvm.global.annotations");
  if (!All || !All->hasInitializer())
    return Found;
  for (Value *Item : All->getInitializer()->operands()) {
    auto *Entry = dyn_cast<ConstantStruct>(Item);
    if (!Entry || Entry->getNumOperands() < 2)
      continue;
    auto *F = dyn_cast<Function>(Entry->getOperand(0)->stripPointerCasts());
    StringRef Text;
    if (F && getConstantStringInfo(Entry->getOperand(1), Text) &&
        Text.split('=').first == Key)
      Found.emplace_back(F, Text.split('=').second);
  }
  return Found;
}
