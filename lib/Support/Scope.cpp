// The list of targets and functions that Hotlane has been shown to handle.

#include "hotlane/Support/Scope.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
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

static bool namesAny(const InlineAsm &Asm, ArrayRef<StringRef> Registers) {
  return any_of(Registers, [&](StringRef Ending) {
    return Asm.getConstraintString().contains_insensitive(Ending);
  });
}

static bool savesNoRegister(const CallBase &Call) {
  return Call.getCallingConv() == CallingConv::GHC ||
         Call.getCallingConv() == CallingConv::HiPE ||
         Call.hasFnAttr("no_callee_saved_registers");
}

/// LLVM mends unwind tables after a change of order, but only those that give
/// the frame as a register and an offset. On x86 it falls back on expressions
/// when the frame pointer or the base pointer is overwritten.
static const char *unwindsByOrder(const Function &F, const Triple &Target) {
  bool OverwritesBase = false, MovesStack = false;
  for (const Instruction &I : instructions(F)) {
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      MovesStack |= !Slot->isStaticAlloca();
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand());
    if (Asm && Asm->getAsmString().contains(".cfi_"))
      return "its inline assembly has unwind directives";
    if (!Target.isX86())
      continue;
    if (Asm ? namesAny(*Asm, {"bp}", "bpl}"}) : savesNoRegister(*Call))
      return "it overwrites the frame pointer";
    if (!Asm)
      continue;
    MovesStack |= namesAny(*Asm, {"sp}"});
    OverwritesBase |= Target.isArch64Bit()
                          ? namesAny(*Asm, {"bx}", "bl}", "bh}"})
                          : namesAny(*Asm, {"si}"});
  }
  return OverwritesBase && MovesStack ? "it may overwrite the base pointer"
                                      : nullptr;
}

static constexpr StringLiteral Scanned = "hotlane-scanned";

void hotlane::rememberScope(Function &F) {
  F.removeFnAttr(Scanned);
  if (!outOfScope(F))
    F.addFnAttr(Scanned);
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
  // After a call, LLVM's hardening reads the return address from below the
  // stack. The allocator may put `push $2; pop %rdi` first, depending on its
  // weights.
  if (F.hasFnAttribute(Attribute::SpeculativeLoadHardening))
    return "it hardens speculative loads";
  // __morestack finds the function's body by the distance from its call.
  if (F.hasFnAttribute("split-stack"))
    return "it has a split stack";
  // Such a table reaches only the epilogues in the function's last 4 KB.
  if (F.getParent()->getWinX64EHUnwindV2Mode() !=
      WinX64EHUnwindV2Mode::Disabled)
    return "it has Windows unwind information of version 2";
  EHPersonality Kind = F.hasPersonalityFn()
                           ? classifyEHPersonality(F.getPersonalityFn())
                           : EHPersonality::Unknown;
  if (isScopedEHPersonality(Kind))
    return "it handles exceptions with funclets";
  if (Kind == EHPersonality::GNU_C_SjLj || Kind == EHPersonality::GNU_CXX_SjLj)
    return "it handles exceptions with setjmp";
  if (F.hasFnAttribute(Scanned))
    return nullptr;
  return unwindsByOrder(F, F.getParent()->getTargetTriple());
}
