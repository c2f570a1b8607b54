// Adds Hotlane to llvm.ident, which the code generator prints as .comment.

#include "Ident.h"
#include "hotlane/Support/Scope.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace hotlane;

static constexpr StringLiteral IdentList = "llvm.ident";

/// Whether clang got -fno-ident. Each of its modules has this flag.
static bool refusesIdents(const Module &M) {
  return !M.getNamedMetadata(IdentList) && M.getModuleFlag("wchar_size");
}

static bool isGeneratedByHotlane(const Function &F) {
  return !F.isDeclarationForLinker() && !outOfScope(F);
}

namespace {

struct IdentPass : ModulePass {
  static char ID;

  IdentPass() : ModulePass(ID) {}

  StringRef getPassName() const override { return "Hotlane Identify"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    if (refusesIdents(M) || none_of(M, isGeneratedByHotlane) || skipModule(M))
      return false;
    LLVMContext &Context = M.getContext();
    MDNode *Ours = MDNode::get(
        Context, MDString::get(Context, "Hotlane " HOTLANE_VERSION));
    NamedMDNode *Idents = M.getOrInsertNamedMetadata(IdentList);
    // A module that comes back from MIR has it already.
    if (!is_contained(Idents->operands(), Ours))
      Idents->addOperand(Ours);
    return true;
  }
};

char IdentPass::ID;

} // namespace

ModulePass *hotlane::createIdentPass() { return new IdentPass; }
