#include "Training.h"
#include "hotlane/Support/Witness.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PseudoProbe.h"
#include "llvm/Pass.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hotlane;

/// One write, since many compilers share the log.
static void append(const std::string &Log, StringRef Lines) {
  std::error_code Code;
  // A compiler server may outlive the log.
  raw_fd_ostream OS(Log, Code, sys::fs::CD_OpenExisting, sys::fs::FA_Write,
                    sys::fs::OF_Append);
  OS.SetUnbuffered();
  if (!Code && sys::fs::exists(Log))
    OS << Lines;
  OS.clear_error();
}

static std::string profiledFunctions(const Module &M, bool ByProbes) {
  std::string Lines;
  raw_string_ostream OS(Lines);
  const NamedMDNode *Table = M.getNamedMetadata(PseudoProbeDescMetadataName);
  if (ByProbes && Table)
    for (const MDNode *Entry : Table->operands())
      OS << witness::Function << ' '
         << mdconst::extract<ConstantInt>(Entry->getOperand(1))->getZExtValue()
         << ' ' << cast<MDString>(Entry->getOperand(2))->getString() << '\n';
  for (const Function &F : M)
    if (!ByProbes && F.hasProfileData())
      OS << witness::Function << " 0 " << getIRPGOFuncName(F) << '\n';
  return Lines;
}

namespace {

struct WitnessPass : PassInfoMixin<WitnessPass> {
  WitnessPass(std::string Log, bool Optimizes)
      : Log(std::move(Log)), Optimizes(Optimizes) {}

  static StringRef name() { return "HotlaneWitnessPass"; }
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    SmallVector<StringRef> Lines = {witness::Module};
    if (Optimizes)
      Lines.push_back(witness::Optimized);
    if (M.getModuleFlag("wchar_size"))
      Lines.push_back(witness::FromClang);
    append(Log, join(Lines, "\n") + '\n');
    return PreservedAnalyses::all();
  }

  std::string Log;
  bool Optimizes;
};

struct SaveValuesPass : ModulePass {
  static char ID;

  explicit SaveValuesPass(std::string Folder)
      : ModulePass(ID), Folder(std::move(Folder)) {}

  StringRef getPassName() const override { return "Hotlane Save Values"; }

  bool runOnModule(Module &M) override {
    constexpr StringLiteral Name = "hotlane.save.values";
    if (!M.getFunction(getInstrProfValueProfFuncName()) &&
        !M.getFunction(getInstrProfValueProfMemOpFuncName()))
      return false;
    IRBuilder<> Code(M.getContext());
    Function *Save =
        Function::Create(FunctionType::get(Code.getVoidTy(), false),
                         GlobalValue::LinkOnceODRLinkage, Name, M);
    Save->setVisibility(GlobalValue::HiddenVisibility);
    Save->setComdat(M.getOrInsertComdat(Name));
    Code.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Save));
    // The counters in memory have stayed at zero, so this file adds only
    // values.
    Code.CreateCall(M.getOrInsertFunction(
        "__llvm_profile_disable_continuous_mode", Code.getVoidTy()));
    Code.CreateCall(M.getOrInsertFunction("__llvm_profile_set_filename",
                                          Code.getVoidTy(), Code.getPtrTy()),
                    Code.CreateGlobalString(Folder + "/values_%m.profraw"));
    Code.CreateCall(
        M.getOrInsertFunction("__llvm_profile_dump", Code.getInt32Ty()));
    Code.CreateRetVoid();
    constexpr int UsualPriority = 65535;
    appendToGlobalDtors(M, Save, UsualPriority, Save);
    return true;
  }

  std::string Folder;
};

char SaveValuesPass::ID;

} // namespace

PreservedAnalyses DefineBiasPass::run(Module &M, ModuleAnalysisManager &) {
  StringRef Name = getInstrProfCounterBiasVarName();
  if (M.getNamedValue(Name))
    return PreservedAnalyses::all();
  Type *Word = Type::getInt64Ty(M.getContext());
  auto *Bias = new GlobalVariable(M, Word, /*isConstant=*/false,
                                  GlobalValue::WeakAnyLinkage,
                                  Constant::getNullValue(Word), Name);
  Bias->setVisibility(GlobalValue::HiddenVisibility);
  appendToCompilerUsed(M, Bias);
  return PreservedAnalyses::none();
}

ModulePass *hotlane::createSaveValuesPass(std::string Folder) {
  return new SaveValuesPass(std::move(Folder));
}

void hotlane::addWitness(PassBuilder &Builder) {
  std::optional<std::string> Log = sys::Process::GetEnv(witness::Variable);
  if (!Log)
    return;
  Builder.registerOptimizerLastEPCallback([Log](ModulePassManager &PM,
                                                OptimizationLevel Level,
                                                ThinOrFullLTOPhase) {
    PM.addPass(WitnessPass(*Log, Level != OptimizationLevel::O0));
  });
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      [Log](ModulePassManager &PM, OptimizationLevel Level) {
        PM.addPass(WitnessPass(*Log, Level != OptimizationLevel::O0));
      });
  // No extension point lies between loading counts and inlining.
  if (auto *Callbacks = Builder.getPassInstrumentationCallbacks())
    Callbacks->registerAfterPassCallback(
        [Log](StringRef Pass, Any Unit, const PreservedAnalyses &) {
          bool ByProbes = Pass == "SampleProfileLoaderPass";
          if (const auto *M = any_cast<const Module *>(&Unit);
              M && (ByProbes || Pass == "PGOInstrumentationUse"))
            append(*Log, profiledFunctions(**M, ByProbes));
        });
}
