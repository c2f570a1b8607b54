// Adds and removes the function that warns of a link without Hotlane.

#include "LTOGuard.h"
#include "hotlane/Support/Scope.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hotlane;

// The dots keep it out of the symbol lists that libtool turns into C.
static constexpr StringLiteral GuardName = "hotlane.lto.guard";

PreservedAnalyses AddGuardPass::run(Module &M, ModuleAnalysisManager &) {
  if (!M.getTargetTriple().isOSBinFormatELF() || M.getNamedValue(GuardName) ||
      all_of(M, outOfScope))
    return PreservedAnalyses::all();

  // The linker keeps one copy, so a link warns once. A local in the used list
  // would also stop ThinLTO from importing any function with inline assembly.
  LLVMContext &Context = M.getContext();
  auto *Type = FunctionType::get(Type::getVoidTy(Context), /*isVarArg=*/false);
  Function *Guard =
      Function::Create(Type, GlobalValue::LinkOnceODRLinkage, GuardName, M);
  Guard->setVisibility(GlobalValue::HiddenVisibility);
  // Naked keeps instrumentation, and Hotlane's own steps, away from it.
  for (auto Kind : {Attribute::Naked, Attribute::NoInline, Attribute::NoProfile,
                    Attribute::NoUnwind})
    Guard->addFnAttr(Kind);

  BasicBlock *Body = BasicBlock::Create(Context, "", Guard);
  auto *Warning = InlineAsm::get(
      Type,
      ".warning \"Hotlane did not run: LTO generates code in the linker, so "
      "link with lld and --config=hotlane.cfg too\"",
      "", /*hasSideEffects=*/true);
  CallInst::Create(Warning, "", Body);
  new UnreachableInst(Context, Body);
  appendToCompilerUsed(M, Guard);
  return PreservedAnalyses::none();
}

namespace {

struct RemoveGuardPass : ModulePass {
  static char ID;

  RemoveGuardPass() : ModulePass(ID) {}

  StringRef getPassName() const override { return "Hotlane Remove LTO Guard"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    // Instrumentation may rename the guard or wrap it, as DataFlowSanitizer
    // does, and a link may hold each of those forms.
    SmallVector<Function *> Guards;
    for (Function &F : M)
      if (F.getName().contains(GuardName))
        Guards.push_back(&F);
    if (Guards.empty())
      return false;
    removeFromUsedLists(
        M, [&](Constant *Used) { return is_contained(Guards, Used); });
    for (Function *Guard : Guards)
      Guard->deleteBody();
    for (Function *Guard : Guards) {
      Guard->removeDeadConstantUsers();
      // Instrumentation's own tables may still list it.
      Guard->replaceAllUsesWith(Constant::getNullValue(Guard->getType()));
      Guard->eraseFromParent();
    }
    return true;
  }
};

char RemoveGuardPass::ID;

} // namespace

ModulePass *hotlane::createRemoveGuardPass() { return new RemoveGuardPass; }
