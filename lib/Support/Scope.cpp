// The list of targets and functions that Hotlane has been shown to handle.

#include "hotlane/Support/Scope.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static bool isTested(const Triple &Target) {
  // IR with no triple reaches only opt; a code generator always sets one.
  return Target.str().empty() || Target.isX86() ||
         (Target.getArch() == Triple::aarch64 && !Target.isOSWindows());
}

const char *hotlane::outOfScope(const Function &F) {
  if (F.isDeclaration())
    return "it has no body";
  if (!isTested(F.getParent()->getTargetTriple()))
    return "the target is not supported";
  if (F.hasOptNone())
    return "it is marked optnone";
  if (F.hasFnAttribute(Attribute::Naked))
    return "it is naked";
  if (F.hasGC())
    return "it uses a garbage collector";
  if (F.hasPersonalityFn() &&
      isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn())))
    return "it handles exceptions with funclets";
  return nullptr;
}
