// Sets the price of a byte, the limits on copying and the style of alignment.

#include "hotlane/CodeGen/LayoutPolicy.h"
#include "hotlane/Frequency/Heat.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include <cmath>

using namespace llvm;
using namespace hotlane;

/// Past this price, layout would put up with any branch to save a byte.
static constexpr double DearestByte = 0.25;

static unsigned bodyBytes(const FlowGraph &Graph) {
  unsigned Bytes = 0;
  for (const Block &B : Graph.Blocks)
    Bytes += B.Size;
  return Bytes;
}

/// A profile tells how often the function runs, so a byte has one price across
/// the program. Tying it to the mean counter makes growth follow the program's
/// size, and the ceiling lets a tiny one copy at all.
static void spendByProfile(uint64_t Entries, const ProfileSummary &Summary,
                           unsigned Bytes, PlanOptions &Options) {
  double Share = 0.05 / std::max(Summary.getNumCounts(), 500U);
  double Price = Share * static_cast<double>(Summary.getTotalCount()) /
                 static_cast<double>(std::max<uint64_t>(Entries, 1));
  Options.Model.PerByte = std::min(Price, DearestByte);
  if (Entries == 0) {
    Options.Alignment = AlignmentStyle::None;
    return;
  }
  Options.Copies = {Bytes / 2 + 512, 256, 256, 1, Price};
  if (Options.Alignment == AlignmentStyle::BySize)
    Options.Alignment = AlignmentStyle::BySizeWithEntry;
}

/// Without a profile, a byte is cheaper in a function that is likelier to be
/// hot. Its loops count for less than they seem: the more one call does, the
/// fewer calls there tend to be.
static void spendByEstimate(const Function &F, const FlowGraph &Graph,
                            PlanOptions &Options) {
  double Chance = 0.2;
  if (std::optional<BranchProbability> Guess = chanceOfBeingHot(F))
    Chance = std::max(0.09, Guess->scale(1000) / 1000.0);
  double Runs = 0;
  for (const Block &B : Graph.Blocks)
    Runs += B.Frequency;
  double Price = 0.008 * std::sqrt(Runs / Graph.size()) / Chance;
  // A wrong guess must not leave a hot function ordered for size.
  Options.Model.PerByte = std::min(Price, 0.06);
  Options.Copies = {static_cast<unsigned>(bodyBytes(Graph) * Chance / 8) + 128,
                    64, 64, 5, Price};
}

static AlignmentStyle alignmentStyle(const MachineFunction &MF,
                                     const FlowGraph &Graph, bool Refine) {
  const Function &F = MF.getFunction();
  const TargetLowering &Lowering = *MF.getSubtarget().getTargetLowering();
  if (F.hasMinSize() || (F.hasOptSize() && !Lowering.alignLoopsWithOptSize()))
    return AlignmentStyle::None;
  bool UserChose = MF.getTarget().Options.LoopAlignment ||
                   any_of(Graph.Loops, [](const LoopTraits &L) {
                     return L.Alignment > 16 && !L.AlignmentIsRequired;
                   });
  // Padding by size has been timed on x86 alone.
  return Refine && !UserChose && MF.getTarget().getTargetTriple().isX86()
             ? AlignmentStyle::BySize
             : AlignmentStyle::Preferred;
}

PlanOptions hotlane::policyFor(const MachineFunction &MF,
                               const FlowGraph &Graph,
                               const ProfileSummaryInfo &PSI,
                               PlanOptions Options) {
  const Function &F = MF.getFunction();
  Options.Model.MayRotate = Options.Traces.RotateLoops;
  if (!MF.getTarget().getTargetTriple().isX86())
    Options.Model.Sizes = {4, 4, 4, UINT_MAX};
  Options.Alignment = alignmentStyle(MF, Graph, Options.Refine);

  if (F.hasOptSize()) {
    Options.Model.PerByte = F.hasMinSize() ? 1000 : DearestByte;
  } else if (F.hasProfileData() && PSI.hasProfileSummary()) {
    std::unique_ptr<ProfileSummary> Summary(ProfileSummary::getFromMD(
        F.getParent()->getProfileSummary(PSI.hasCSInstrumentationProfile())));
    spendByProfile(F.getEntryCount()->getCount(), *Summary, bodyBytes(Graph),
                   Options);
  } else {
    spendByEstimate(F, Graph, Options);
  }
  return Options;
}
