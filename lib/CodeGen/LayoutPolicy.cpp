// Chooses the budget and the style of alignment that a function is laid out
// with.

#include "hotlane/CodeGen/LayoutPolicy.h"
#include "hotlane/Frequency/Temperature.h"
#include "hotlane/Layout/Budget.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace hotlane;

/// Instructions are four bytes long, and a branch reaches any block.
static constexpr BranchSizes AArch64Branches = {
    .Short = 4, .LongJump = 4, .LongConditional = 4, .ShortReach = UINT_MAX};
/// What x86 gives loops unless it is told otherwise.
static constexpr unsigned UsualLoopAlignment = 16;

static Budget budgetFor(const Function &F, const FunctionTemperature &Heat,
                        const FlowGraph &Graph, const ProfileSummaryInfo &PSI) {
  if (F.hasOptSize())
    return budgetForSize(F.hasMinSize());
  if (!Heat.Count || !PSI.hasProfileSummary())
    return budgetByEstimate(Graph, Heat.Chance);
  std::unique_ptr<ProfileSummary> Summary(ProfileSummary::getFromMD(
      F.getParent()->getProfileSummary(PSI.hasCSInstrumentationProfile())));
  // In millionths, as LLVM's own hot threshold.
  constexpr uint32_t NearlyAll = 990000;
  ProgramCounts Program{Summary->getNumCounts(), Summary->getTotalCount()};
  Program.Sampled = PSI.hasSampleProfile();
  for (const ProfileSummaryEntry &Entry : Summary->getDetailedSummary())
    if (Entry.Cutoff <= NearlyAll)
      Program.HotCounters = Entry.NumCounts;
  return budgetByProfile(Graph, *Heat.Count, Program);
}

static AlignmentStyle alignmentStyle(const MachineFunction &MF,
                                     const FlowGraph &Graph, bool Refine) {
  const Function &F = MF.getFunction();
  const TargetLowering &Lowering = *MF.getSubtarget().getTargetLowering();
  if (F.hasMinSize() || (F.hasOptSize() && !Lowering.alignLoopsWithOptSize()))
    return AlignmentStyle::None;
  bool UserChose =
      MF.getTarget().Options.LoopAlignment ||
      any_of(Graph.Loops, [](const LoopTraits &L) {
        return L.Alignment > UsualLoopAlignment && !L.AlignmentIsRequired;
      });
  // Padding by size has been timed on x86 alone.
  return Refine && !UserChose && MF.getTarget().getTargetTriple().isX86()
             ? AlignmentStyle::BySize
             : AlignmentStyle::Preferred;
}

/// Whether something counts on the distance from the function's entry to what
/// lies before it: a preamble, or a neighbour in a section of the user's.
static bool hasFixedEntry(const Function &F) {
  return F.getParent()->getModuleFlag("kcfi") || F.hasPrefixData() ||
         F.hasFnAttribute("patchable-function-prefix") ||
         F.hasMetadata(LLVMContext::MD_func_sanitize) || F.hasSection();
}

PlanOptions hotlane::policyFor(const MachineFunction &MF,
                               const FlowGraph &Graph,
                               const ProfileSummaryInfo &PSI,
                               PlanOptions Options) {
  const Function &F = MF.getFunction();
  Options.Model.MayRotate = Options.Traces.RotateLoops;
  if (!MF.getTarget().getTargetTriple().isX86())
    Options.Model.Sizes = AArch64Branches;
  Options.Alignment = alignmentStyle(MF, Graph, Options.Refine);

  FunctionTemperature Heat(F, &PSI);
  Budget Allowed = budgetFor(F, Heat, Graph, PSI);
  Options.Model.PerByte = Allowed.PerByte;
  Options.Copies = Allowed.Copies;
  if (Heat.Count && !F.hasOptSize() && PSI.hasProfileSummary()) {
    if (*Heat.Count == 0)
      Options.Alignment = AlignmentStyle::None;
    else if (Options.Alignment == AlignmentStyle::BySize && !hasFixedEntry(F))
      Options.Alignment = AlignmentStyle::BySizeWithEntry;
  }
  return Options;
}
