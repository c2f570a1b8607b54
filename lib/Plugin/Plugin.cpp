// The entry point that opt, llc, clang, lld and rustc look up.

#include "Hooks.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;

// Runs on loading, because `-load` never calls the entry point and lld calls no
// code generation callback of its own.
static const RegisterTargetPassConfigCallback CodeGenHook = [] {
  hotlane::registerCodeGenPasses();
  return RegisterTargetPassConfigCallback(hotlane::extendCodeGenerator);
}();

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Hotlane", HOTLANE_VERSION,
          hotlane::extendOptimizer};
}
