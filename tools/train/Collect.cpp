// A plugin that turns an ordinary build into training data. It saves each
// optimized module in $HOTLANE_MODULES, then has LLVM instrument that same IR,
// so that the counts of a run belong to the very branches that were saved.

#include "Saved.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace {

/// Holds the path of the source module between the two passes.
constexpr StringLiteral PathKey = "hotlane.saved";
constexpr StringLiteral Failure =
    "cannot save the module in $HOTLANE_MODULES: ";

struct SaveSourcePass : PassInfoMixin<SaveSourcePass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    LLVMContext &Context = M.getContext();
    unsigned Number = 0;
    for (Function &F : M)
      for (BasicBlock &BB : F)
        if (BB.getTerminator()->getNumSuccessors() > 1)
          BB.getTerminator()->setMetadata(
              hotlane::BranchNumberKind,
              MDNode::get(Context, ConstantAsMetadata::get(ConstantInt::get(
                                       Type::getInt32Ty(Context), Number++))));

    std::string Folder = sys::Process::GetEnv("HOTLANE_MODULES").value_or(".");
    int File;
    SmallString<128> Path;
    ExitOnError(Failure.str())(errorCodeToError(sys::fs::createUniqueFile(
        Folder + "/%%%%%%%%." + hotlane::SourceExtension, File, Path)));
    raw_fd_ostream Out(File, /*shouldClose=*/true);
    WriteBitcodeToFile(M, Out);
    M.addModuleFlag(Module::Warning, PathKey, MDString::get(Context, Path));
    return PreservedAnalyses::all();
  }
};

struct SavePass : PassInfoMixin<SavePass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    SmallString<128> Path =
        cast<MDString>(M.getModuleFlag(PathKey))->getString();
    sys::path::replace_extension(Path, "bc");
    std::error_code Code;
    raw_fd_ostream Out(Path, Code);
    ExitOnError(Failure.str())(errorCodeToError(Code));
    WriteBitcodeToFile(M, Out);
    return PreservedAnalyses::all();
  }
};

/// The program runs once, so quick code generation beats good code.
struct HurryPass : PassInfoMixin<HurryPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    for (Function &F : M) {
      if (F.isDeclaration())
        continue;
      for (auto Kind : {Attribute::AlwaysInline, Attribute::OptimizeForSize,
                        Attribute::MinSize})
        F.removeFnAttr(Kind);
      F.addFnAttr(Attribute::NoInline);
      F.addFnAttr(Attribute::OptimizeNone);
    }
    return PreservedAnalyses::none();
  }
};

void extend(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &PM, OptimizationLevel) {
        PM.addPass(SaveSourcePass());
      });
  Builder.registerOptimizerLastEPCallback(
      [&Builder](ModulePassManager &PM, OptimizationLevel, ThinOrFullLTOPhase) {
        cantFail(Builder.parsePassPipeline(PM, "globaldce"));
        PM.addPass(SavePass());
        cantFail(Builder.parsePassPipeline(PM, "pgo-instr-gen,instrprof"));
        PM.addPass(HurryPass());
      });
}

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "HotlaneCollect", HOTLANE_VERSION, extend};
}
