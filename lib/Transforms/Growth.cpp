#include "Growth.h"
#include "hotlane/Frequency/Temperature.h"
#include "hotlane/Support/Scope.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

bool hotlane::mayGrow(const Function &F) {
  return !F.isDeclaration() && !F.hasOptSize() && !F.isPresplitCoroutine() &&
         FunctionTemperature(F, nullptr).Is != Temperature::Cold &&
         !outOfScope(F);
}

unsigned hotlane::sizeOf(const BasicBlock &BB) {
  return count_if(BB, [](const Instruction &I) {
    const auto *Jump = dyn_cast<BranchInst>(&I);
    const auto *Marker = dyn_cast<IntrinsicInst>(&I);
    return !isa<PHINode, PseudoProbeInst>(I) &&
           !(Jump && Jump->isUnconditional()) &&
           !(Marker && Marker->isAssumeLikeIntrinsic());
  });
}

bool hotlane::mayCopy(const BasicBlock &BB) {
  return !BB.hasAddressTaken() && none_of(BB, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    // Assembly may define a label.
    return I.getType()->isTokenTy() ||
           isa<AllocaInst, IndirectBrInst, NoAliasScopeDeclInst>(I) ||
           (Call && (Call->isInlineAsm() || Call->cannotDuplicate() ||
                     Call->isConvergent() || Call->isMustTailCall() ||
                     Call->hasFnAttr(Attribute::ReturnsTwice)));
  });
}
