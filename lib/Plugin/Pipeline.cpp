// Puts Hotlane's passes into the host's optimizer and code generator.

#include "Hooks.h"
#include "Ident.h"
#include "LTOGuard.h"
#include "Options.h"
#include "Takeover.h"
#include "Training.h"
#include "hotlane/CodeGen/FunctionOrder.h"
#include "hotlane/CodeGen/HedgePass.h"
#include "hotlane/CodeGen/LayoutChoice.h"
#include "hotlane/CodeGen/MergePass.h"
#include "hotlane/CodeGen/Parts.h"
#include "hotlane/CodeGen/SavePrice.h"
#include "hotlane/Frequency/FrequencyPass.h"
#include "hotlane/Hints/KeepSelects.h"
#include "hotlane/Hints/SourcePass.h"
#include "hotlane/Transforms/Inlining.h"
#include "hotlane/Transforms/RarePaths.h"
#include "hotlane/Transforms/StateMachines.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace hotlane;

static constexpr StringLiteral SourceName = "hotlane-source";
static constexpr StringLiteral FrequencyName = "hotlane-freq";
static constexpr StringLiteral PrinterName = "print<hotlane-freq>";

namespace {

struct RememberSourcePass : PassInfoMixin<RememberSourcePass> {
  static StringRef name() { return "HotlaneRememberSourcePass"; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    rememberSourceFile(M);
    return PreservedAnalyses::all();
  }
};

} // namespace

template <typename PassManager>
static bool parsePass(StringRef Name, PassManager &PM,
                      ArrayRef<PassBuilder::PipelineElement>) {
  if (Name == FrequencyName) {
    PM.addPass(FrequencyPass(frequencyOptions()));
    return true;
  }
  if constexpr (std::is_same_v<PassManager, ModulePassManager>) {
    if (Name == SourceName) {
      PM.addPass(SourcePass(/*SpreadHints=*/true));
      return true;
    }
    if (Name == "hotlane-rare") {
      PM.addPass(RarePathsPass());
      return true;
    }
  } else if (Name == "hotlane-thread") {
    PM.addPass(ThreadStatesPass());
    return true;
  }
  if (Name != PrinterName)
    return false;
  PM.addPass(FrequencyPrinter(frequencyOptions(), errs()));
  return true;
}

/// Whether the build runs a pass whose name starts with one of \p Names. The
/// builder keeps its options to itself, but its pipeline shows them.
static bool runsAny(PassBuilder &Builder, OptimizationLevel Level,
                    ArrayRef<StringRef> Names) {
  bool Found = false;
  raw_null_ostream Nowhere;
  Builder.buildModuleSimplificationPipeline(Level, ThinOrFullLTOPhase::None)
      .printPipeline(Nowhere, [&](StringRef Pass) {
        Found |= any_of(Names,
                        [&](StringRef Name) { return Pass.starts_with(Name); });
        return Pass;
      });
  return Found;
}

static bool isPreLink(ThinOrFullLTOPhase Phase) {
  return Phase == ThinOrFullLTOPhase::ThinLTOPreLink ||
         Phase == ThinOrFullLTOPhase::FullLTOPreLink;
}

static void manageProbes(PassBuilder &Builder) {
  // clang adds none to a build that reads exact counts.
  Builder.registerPipelineStartEPCallback(
      [&Builder](ModulePassManager &PM, OptimizationLevel Level) {
        if (probeMode() == ProbeMode::Keep && Level != OptimizationLevel::O0 &&
            !runsAny(Builder, Level, {"SampleProfileProbe"}))
          cantFail(Builder.parsePassPipeline(PM, "pseudo-probe"));
      });
  // The linker loads the profile again.
  Builder.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &PM, OptimizationLevel, ThinOrFullLTOPhase Phase) {
        if (probeMode() == ProbeMode::Drop && !isPreLink(Phase))
          PM.addPass(DropProbesPass());
      });
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      [](ModulePassManager &PM, OptimizationLevel) {
        if (probeMode() == ProbeMode::Drop)
          PM.addPass(DropProbesPass());
      });
}

static void addLastPasses(ModulePassManager &PM, OptimizationLevel Level) {
  if (!anyStepEnabled() || Level == OptimizationLevel::O0)
    return;
  if (Level.getSpeedupLevel() > 1) {
    if (growthOptions().ThreadStates)
      PM.addPass(createModuleToFunctionPassAdaptor(ThreadStatesPass()));
    // A probe names the function that it was put in.
    if (growthOptions().RarePaths && probeMode() != ProbeMode::Keep)
      PM.addPass(RarePathsPass());
  }
  if (selectOptions().any())
    PM.addPass(SelectPass(selectOptions()));
  PM.addPass(FrequencyPass(frequencyOptions()));
}

static void keepSelects(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &PM, OptimizationLevel Level) {
        if (frequencyOptions().Estimate && Level != OptimizationLevel::O0)
          PM.addPass(ConstantTimePass(keepsAllSelects()));
      });
  Builder.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &PM, OptimizationLevel, ThinOrFullLTOPhase Phase) {
        if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          PM.addPass(ShareMarkPass());
      });
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      [](ModulePassManager &PM, OptimizationLevel) {
        PM.addPass(ShareMarkPass());
      });
  auto Add = [](FunctionPassManager &PM, OptimizationLevel) {
    if (frequencyOptions().Estimate)
      PM.addPass(KeepSelectsPass());
  };
  Builder.registerPeepholeEPCallback(Add);
  Builder.registerVectorizerEndEPCallback(Add);
}

/// Whether \p Builder knows our pass: a host may be given the plugin twice.
static bool isExtended(PassBuilder &Builder) {
  ModulePassManager Scratch;
  return !errorToBool(Builder.parsePassPipeline(Scratch, FrequencyName));
}

void hotlane::extendOptimizer(PassBuilder &Builder) {
  if (isExtended(Builder))
    return;
  Builder.registerPipelineParsingCallback(parsePass<ModulePassManager>);
  Builder.registerPipelineParsingCallback(parsePass<FunctionPassManager>);
  if (auto *Callbacks = Builder.getPassInstrumentationCallbacks()) {
    Callbacks->addClassToPassName(SourcePass::name(), SourceName);
    Callbacks->addClassToPassName(FrequencyPass::name(), FrequencyName);
    Callbacks->addClassToPassName(FrequencyPrinter::name(), PrinterName);
  }

  Builder.registerPipelineStartEPCallback(
      [&Builder](ModulePassManager &PM, OptimizationLevel Level) {
        // New weights would change the flow graphs that a profile's hashes
        // describe, and the profile outranks them anyway.
        if (frequencyOptions().Estimate && Level != OptimizationLevel::O0)
          PM.addPass(SourcePass(!runsAny(
              Builder, Level, {"PGOInstrumentation", "SampleProfileLoader"})));
      });
  Builder.registerAnalysisRegistrationCallback([](ModuleAnalysisManager &AM) {
    if (growthOptions().Inline)
      AM.registerPass(
          [] { return PluginInlineAdvisorAnalysis(createInlineAdvisor); });
  });
  keepSelects(Builder);
  manageProbes(Builder);
  addWitness(Builder);
  Builder.registerOptimizerLastEPCallback([](ModulePassManager &PM,
                                             OptimizationLevel Level,
                                             ThinOrFullLTOPhase Phase) {
    // Inlining at link time would outdate the figures.
    if (!isPreLink(Phase))
      addLastPasses(PM, Level);
    else if (anyStepEnabled())
      PM.addPass(AddGuardPass());
    if (anyStepEnabled() && Phase == ThinOrFullLTOPhase::FullLTOPreLink)
      PM.addPass(RememberSourcePass());
    if (isPreLink(Phase) && !trainingFolder().empty())
      PM.addPass(DefineBiasPass());
  });
  Builder.registerFullLinkTimeOptimizationLastEPCallback(addLastPasses);
}

// Passes are inserted by ID: an instance would leak if its anchor never ran.
void hotlane::extendCodeGenerator(TargetMachine &TM,
                                  legacy::PassManagerBase &PM,
                                  TargetPassConfig *Config) {
  if (anyStepEnabled())
    PM.add(createRemoveGuardPass());
  if (!trainingFolder().empty())
    PM.add(createSaveValuesPass(trainingFolder()));
  if (!anyStepEnabled() || TM.getOptLevel() == CodeGenOptLevel::None)
    return;

  PM.add(createIdentPass());
  PM.add(createPreparePass(prepareOptions()));
  if (ordersFunctions())
    PM.add(createFunctionOrderPass(TM));
  Config->insertPass(&LiveDebugValuesID, &SplitID);
  Config->insertPass(&FinalizeISelID, &CarryID);
  if (frequencyOptions().Estimate)
    Config->insertPass(&MachineSchedulerID, &HedgeID);
  // Other targets have a price of their own, or have not been measured.
  if (const Triple &Target = TM.getTargetTriple();
      pricesSaves() && Target.isX86_64() && !Target.isOSWindows()) {
    Config->insertPass(&MachineSchedulerID, &PriceSavesID);
    Config->insertPass(&VirtRegRewriterID, &ReleasePriceID);
  }
  if (verifyOptions().Enabled)
    Config->insertPass(&UnpackMachineBundlesID, &VerifyUnwindID);
  Config->insertPass(&BranchFolderPassID, &MergeID);
  Config->insertPass(&GCMachineCodeAnalysisID, &TrackID);
  // -start-before=block-placement cuts out the tracker above.
  if (TargetPassConfig::hasLimitedCodeGenPipeline())
    PM.add(createTrackPass());

  std::vector<Replacement> Replacements;
  Config->insertPass(&MachineBlockPlacementID, &LayoutID);
  Replacements.push_back({"block-placement", "hotlane-layout",
                          [Options = layoutOptions()](const Function &F) {
                            return layoutRefusal(F, Options);
                          }});
  if (falseDepsEnabled() && TM.getTargetTriple().isX86()) {
    constexpr StringLiteral Stock = "break-false-deps";
    Config->insertPass(
        PassRegistry::getPassRegistry()->getPassInfo(Stock)->getTypeInfo(),
        &FalseDepsID);
    Replacements.push_back({Stock, "hotlane-false-deps", falseDepsRefusal});
  }
  PM.add(createTakeoverPass(std::move(Replacements)));
}
