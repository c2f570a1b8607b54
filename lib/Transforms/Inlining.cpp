// Of the calls that stock leaves, those that run most for each byte of their
// callee have three things in common: they are frequent in their caller, the
// callee has few other callers, and its usual path is short. LLVM's own advisor
// still judges each call, with a threshold that follows from these.

#include "hotlane/Transforms/Inlining.h"
#include "Growth.h"
#include "hotlane/Frequency/Frequencies.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueMap.h"
#include <cmath>
#include <map>

using namespace llvm;
using namespace hotlane;

/// A callee with more callers is called about as seldom from each as any other.
static constexpr unsigned MaxCallers = 48;
/// Bounds the growth of one caller, and so the time for the passes after this.
static constexpr unsigned MaxCallerBlocks = 5000;
/// A callee's stack slots would stay on the stack for all of the caller's run.
static constexpr uint64_t MaxStackBytes = 64;

/// For a call that runs \p Frequency times in its caller, of a function that
/// has
/// \p Callers and runs \p Length instructions.
static int thresholdFor(double Frequency, unsigned Callers, double Length) {
  // It holds the growth of large programs to about 5%.
  constexpr double Scale = 3200;
  // Guesses at loops are poor, and a call itself is about this long.
  constexpr double MostFrequency = 4, LeastLength = 15;
  constexpr int Step = 50, Highest = 1200;
  double Worth = std::min(Frequency, MostFrequency) / Callers /
                 std::max(Length, LeastLength);
  return std::min<int>(Scale * std::sqrt(Worth), Highest) / Step * Step;
}

static bool hasSmallFrame(const Function &F) {
  uint64_t Bytes = 0;
  for (const Instruction &I : F.front())
    if (const auto *Slot = dyn_cast<AllocaInst>(&I)) {
      std::optional<TypeSize> Size = Slot->getAllocationSize(F.getDataLayout());
      Bytes += Size ? Size->getKnownMinValue() : MaxStackBytes + 1;
    }
  return Bytes <= MaxStackBytes;
}

static bool mayRaise(const CallBase &Call) {
  const Function &Caller = *Call.getCaller(),
                 &Callee = *Call.getCalledFunction();
  // In a caller's loop, x86's back end may make a select into a branch.
  return !Caller.hasProfileData() && !Call.isNoInline() && &Caller != &Callee &&
         !Caller.hasFnAttribute("warn-stack-size") &&
         !Callee.hasFnAttribute(KeepSelects) &&
         Caller.getMaxBlockNumber() <= MaxCallerBlocks &&
         !Callee.hasNUsesOrMore(MaxCallers) && hasSmallFrame(Callee);
}

namespace {

class Advisor : public InlineAdvisor {
public:
  Advisor(Module &M, FunctionAnalysisManager &FAM, const InlineParams &Stock,
          InlineContext Context)
      : InlineAdvisor(M, FAM, Context), Stock(Stock), Context(Context) {}

private:
  std::unique_ptr<InlineAdvice> getAdviceImpl(CallBase &Call) override;
  InlineAdvisor &withThreshold(int Threshold);
  double lengthOf(Function &Callee);
  int thresholdOf(CallBase &Call);

  InlineParams Stock;
  InlineContext Context;
  std::map<int, DefaultInlineAdvisor> ByThreshold;
  ValueMap<const Value *, double> Lengths;
};

} // namespace

InlineAdvisor &Advisor::withThreshold(int Threshold) {
  InlineParams Raised = Stock;
  Raised.DefaultThreshold = Threshold;
  return ByThreshold.try_emplace(Threshold, M, FAM, Raised, Context)
      .first->second;
}

/// The instructions that one call is expected to run.
double Advisor::lengthOf(Function &Callee) {
  auto [Entry, IsNew] = Lengths.insert({&Callee, 0});
  if (IsNew) {
    // The rest of the module is changing.
    FunctionFrequencies Known =
        FrequencyAnalysis({}, FrequencyAnalysis::View::Function)
            .of(Callee, FAM.getResult<TargetLibraryAnalysis>(Callee));
    for (auto [BB, Record] : zip_equal(Callee, Known.Blocks))
      Entry->second += Record.timesPerCall() * sizeOf(BB);
  }
  return Entry->second;
}

int Advisor::thresholdOf(CallBase &Call) {
  if (!mayRaise(Call))
    return 0;
  Function &Callee = *Call.getCalledFunction();
  auto &BFI = FAM.getResult<BlockFrequencyAnalysis>(*Call.getCaller());
  double Frequency =
      static_cast<double>(BFI.getBlockFreq(Call.getParent()).getFrequency()) /
      static_cast<double>(BFI.getEntryFreq().getFrequency());
  unsigned Callers = Callee.getNumUses();
  // The estimate is the costly part, so it comes last.
  int Most = thresholdFor(Frequency, Callers, 0);
  if (Most <= Stock.DefaultThreshold ||
      Callee.getInstructionCount() > unsigned(Most) || !mayGrow(Callee) ||
      !mayGrow(*Call.getCaller()))
    return 0;
  return thresholdFor(Frequency, Callers, lengthOf(Callee));
}

std::unique_ptr<InlineAdvice> Advisor::getAdviceImpl(CallBase &Call) {
  auto Advice = withThreshold(Stock.DefaultThreshold).getAdvice(Call);
  int Threshold = Advice->isInliningRecommended() ? 0 : thresholdOf(Call);
  if (Threshold <= Stock.DefaultThreshold)
    return Advice;
  Advice->recordUnattemptedInlining();
  Advice = withThreshold(Threshold).getAdvice(Call);
  if (Advice->isInliningRecommended())
    getCallerORE(Call).emit([&] {
      return OptimizationRemark("hotlane-inline", "Raised", &Call)
             << "inlining " << ore::NV("Callee", Call.getCalledFunction())
             << " into " << ore::NV("Caller", Call.getCaller())
             << " under a threshold of " << ore::NV("Threshold", Threshold);
    });
  return Advice;
}

InlineAdvisor *hotlane::createInlineAdvisor(Module &M,
                                            FunctionAnalysisManager &FAM,
                                            InlineParams Params,
                                            InlineContext Context) {
  // The inliner that runs before instrumentation shapes the flow graphs that
  // profiles are matched against.
  if (Context.Pass != InlinePass::CGSCCInliner)
    return new DefaultInlineAdvisor(M, FAM, Params, Context);
  return new Advisor(M, FAM, Params, Context);
}
