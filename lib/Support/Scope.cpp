// The list of targets and functions that Hotlane has been shown to handle.

#include "hotlane/Support/Scope.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static bool isTested(const Triple &Target) {
  bool ELF = Target.isOSBinFormatELF(), MachO = Target.isOSBinFormatMachO();
  switch (Target.getArch()) {
  case Triple::x86_64:
    return !Target.isX32() && (ELF || MachO || Target.isOSWindows());
  case Triple::x86:
    return Target.getEnvironment() != Triple::CODE16 &&
           (ELF || Target.isOSWindows());
  case Triple::aarch64:
    return Target.getEnvironment() != Triple::GNUILP32 && !Target.isArm64e() &&
           (ELF || MachO);
  default:
    // IR with no triple reaches only opt; a code generator always sets one.
    return Target.str().empty();
  }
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
  // __morestack finds the function's body by the distance from its call.
  if (F.hasFnAttribute("split-stack"))
    return "it has a split stack";
  if (!F.hasPersonalityFn())
    return nullptr;
  EHPersonality Kind = classifyEHPersonality(F.getPersonalityFn());
  if (isScopedEHPersonality(Kind))
    return "it handles exceptions with funclets";
  if (Kind == EHPersonality::GNU_C_SjLj || Kind == EHPersonality::GNU_CXX_SjLj)
    return "it handles exceptions with setjmp";
  return nullptr;
}
