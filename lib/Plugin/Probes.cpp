// The probes of calls are discriminators, which mean nothing without the table.

#include "Probes.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PseudoProbe.h"

using namespace llvm;
using namespace hotlane;

PreservedAnalyses DropProbesPass::run(Module &M, ModuleAnalysisManager &) {
  if (NamedMDNode *Table = M.getNamedMetadata(PseudoProbeDescMetadataName))
    Table->eraseFromParent();
  Function *Probe =
      Intrinsic::getDeclarationIfExists(&M, Intrinsic::pseudoprobe);
  if (!Probe)
    return PreservedAnalyses::all();
  for (User *Call : make_early_inc_range(Probe->users()))
    cast<Instruction>(Call)->eraseFromParent();
  return PreservedAnalyses::none();
}
