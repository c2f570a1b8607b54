#include "hotlane/CodeGen/FunctionOrder.h"
#include "hotlane/Frequency/Temperature.h"
#include "hotlane/Support/Scope.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace hotlane;

static constexpr StringLiteral CallsFlag = "CG Profile";

namespace {

struct FunctionOrderPass : ModulePass {
  static char ID;

  explicit FunctionOrderPass(TargetMachine &TM) : ModulePass(ID), TM(TM) {}

  StringRef getPassName() const override { return "Hotlane Function Order"; }

  bool runOnModule(Module &M) override {
    if (!M.getTargetTriple().isOSBinFormatELF() ||
        TM.Options.DisableIntegratedAS || skipModule(M))
      return false;
    LLVMContext &Context = M.getContext();
    Metadata *Once = MDBuilder(Context).createConstant(
        ConstantInt::get(Type::getInt64Ty(Context), 1));
    SmallVector<Metadata *> Calls;
    for (Function &F : M)
      if (!F.isDeclarationForLinker() && !F.hasSection() &&
          FunctionTemperature(F, nullptr).Count.value_or(0) && !outOfScope(F))
        Calls.push_back(MDNode::get(Context, {ValueAsMetadata::get(&F),
                                              ValueAsMetadata::get(&F), Once}));
    if (Calls.empty())
      return false;
    if (const auto *Known = cast_or_null<MDNode>(M.getModuleFlag(CallsFlag)))
      Calls.insert(Calls.begin(), Known->op_begin(), Known->op_end());
    M.setModuleFlag(Module::Append, CallsFlag,
                    MDTuple::getDistinct(Context, Calls));

    // The sections keep the names that a linker script may ask for.
    if (!TM.Options.FunctionSections && !TM.Options.DataSections)
      TM.Options.UniqueSectionNames = false;
    TM.Options.FunctionSections = true;
    return true;
  }

  TargetMachine &TM;
};

char FunctionOrderPass::ID;

} // namespace

ModulePass *hotlane::createFunctionOrderPass(TargetMachine &TM) {
  return new FunctionOrderPass(TM);
}
