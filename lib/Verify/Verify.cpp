// Runs the checks and reports what they find.

#include "hotlane/Verify/Verify.h"
#include "hotlane/Support/Scope.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace hotlane;

char hotlane::VerifyUnwindID;

static void report(const MachineFunction &MF, Expected<std::string> Outcome,
                   VerifyOptions Options) {
  std::string Prefix = ("hotlane-verify: '" + MF.getName() + "': ").str();
  if (!Outcome)
    MF.getFunction().getContext().emitError(Prefix +
                                            toString(Outcome.takeError()));
  else if (Options.Print)
    errs() << Prefix + *Outcome + '\n'; // One write: threads share the stream.
}

ScopedCheck::ScopedCheck(const MachineFunction &MF, Taker &Take,
                         VerifyOptions Options)
    : MF(MF), Options(Options), Before(Options.Enabled ? Take(MF) : nullptr) {}

ScopedCheck::~ScopedCheck() {
  if (Before)
    report(MF, Before->compare(MF), Options);
}

namespace {

class VerifyUnwindPass : public MachineFunctionPass {
public:
  explicit VerifyUnwindPass(VerifyOptions Options)
      : MachineFunctionPass(VerifyUnwindID), Options(Options) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    // Code for 32-bit Windows holds directives that are never written out.
    bool Written = MF.getContext().getAsmInfo()->getExceptionHandlingType() ==
                   ExceptionHandling::DwarfCFI;
    if (Written && MF.needsFrameMoves() && !outOfScope(MF.getFunction()))
      report(MF, checkUnwinding(MF), Options);
    return false;
  }

private:
  VerifyOptions Options;
};

} // namespace

FunctionPass *hotlane::createVerifyUnwindPass(VerifyOptions Options) {
  return new VerifyUnwindPass(Options);
}
