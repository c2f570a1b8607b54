#include "Record/Convert.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;
using namespace llvm::sampleprof;
using namespace hotlane;

using Program = std::vector<TimedFunction>;

/// The runs that one count in a profile stands for. Counts have 32 bits.
static constexpr double RunsPerCount = 100;

static void describe(const Recordable &Build, const Observations &Seen,
                     unsigned Function, TimedFunction &F) {
  if (!F.Blocks.empty())
    return;
  F = Build.graphOf(Function);
  for (auto [Placed, B] : zip_equal(Build.blocksOf(Function), F.Blocks))
    for (const auto &I : Build.instructionsOf(Placed)) {
      B.Instructions.push_back({I.Kind, Seen.Samples.lookup(I.Address)});
      if (I.Callee)
        B.Callees.push_back(*I.Callee);
    }
}

static Program fromSamples(const Recordable &Build, const Observations &Seen) {
  Program All(Build.functions());
  std::set<unsigned> Sampled;
  for (uint64_t Address : Seen.Samples.keys())
    for (const auto &B : Build.blocksIn(Address, Address))
      Sampled.insert(B.Function);
  for (unsigned Function : Sampled) {
    describe(Build, Seen, Function, All[Function]);
    for (const TimedBlock &B : All[Function].Blocks)
      for (unsigned Callee : B.Callees)
        describe(Build, Seen, Callee, All[Callee]);
  }
  timeToCounts(All);
  for (TimedFunction &F : All)
    for (TimedBlock &B : F.Blocks)
      B.Runs *= Seen.CyclesPerSample / RunsPerCount;
  return All;
}

/// Branch records are scaled to the time that was sampled, so that profiles of
/// both kinds can be merged.
static double countsPerStretch(const Observations &Seen) {
  constexpr double CyclesPerStretch = 5;
  double Cycles = sum_of(Seen.Samples.values()) * Seen.CyclesPerSample;
  return std::max(1.0, Cycles / CyclesPerStretch / RunsPerCount /
                           sum_of(Seen.Stretches.values()));
}

static Program fromStretches(const Recordable &Build,
                             const Observations &Seen) {
  Program All(Build.functions());
  double Scale = countsPerStretch(Seen);
  for (auto [Stretch, Times] : Seen.Stretches) {
    ArrayRef Blocks = Build.blocksIn(Stretch.first, Stretch.second);
    // An interrupt can leave a gap in the records.
    if (Blocks.empty() || Blocks.front().Function != Blocks.back().Function)
      continue;
    TimedFunction &F = All[Blocks.front().Function];
    if (F.Blocks.empty())
      F = Build.graphOf(Blocks.front().Function);
    // A stretch that starts inside a block is the return from a call.
    for (const auto &B : Blocks)
      if (B.Start >= Stretch.first && B.Function == Blocks.front().Function)
        F.Blocks[B.Index].Runs += Times * Scale;
  }
  return All;
}

namespace {

class ProbeCounter {
public:
  ProbeCounter(const Recordable &Build, const Observations &Seen,
               SampledProfile &Profile)
      : Build(Build), Profile(Profile) {
    double Scale = Seen.Branches.empty() ? 0 : countsPerStretch(Seen);
    for (auto [Branch, Times] : Seen.Branches)
      if (auto Callee = Build.functionAt(Branch.second))
        Targets[Branch.first][*Callee] = std::llround(Times * Scale);
  }

  void count(const Recordable::Block &B, uint64_t Runs) {
    for (const auto &I : Build.instructionsOf(B))
      if (I.Callee)
        Targets[I.Address][*I.Callee] = Runs;
    for (auto [Address, Probe] :
         make_range(Build.ProbesAt.lower_bound(B.Start),
                    Build.ProbesAt.lower_bound(B.End))) {
      FunctionSamples *Own = samplesOf(*Probe->getInlineTreeNode(), Runs);
      if (!Own)
        continue;
      Own->addBodySamples(Probe->getIndex(), Probe->getDiscriminator(), Runs);
      if (Probe->isEntry() && Probe->getInlineTreeNode()->isTopLevelFunc())
        Own->addHeadSamples(Runs);
      if (Probe->isCall())
        for (auto [Callee, Calls] : Targets[Address])
          Own->addCalledTargetSamples(
              Probe->getIndex(), 0, Profile.keep(Build.nameOf(Callee)), Calls);
    }
  }

private:
  /// Adds \p Runs to the totals of the inlined function and all around it.
  FunctionSamples *samplesOf(const MCDecodedPseudoProbeInlineTree &Node,
                             uint64_t Runs) {
    const auto &All = Build.Probes.getGUID2FuncDescMap();
    auto Described = partition_point(
        All, [&](const auto &Each) { return Each.FuncGUID < Node.Guid; });
    if (Described == All.end() || Described->FuncGUID != Node.Guid)
      return nullptr;
    FunctionId Name = Profile.keep(Described->FuncName);
    FunctionSamples *Own = nullptr;
    if (Node.isTopLevelFunc())
      Own = &Profile.Functions.create(SampleContext(Name));
    else if (auto *Caller =
                 samplesOf(static_cast<const MCDecodedPseudoProbeInlineTree &>(
                               *Node.Parent),
                           Runs))
      Own = &Caller->functionSamplesAt(
          {std::get<1>(Node.getInlineSite()), 0})[Name];
    else
      return nullptr;
    Own->setFunction(Name);
    Own->setFunctionHash(Described->FuncHash);
    Own->addTotalSamples(Runs);
    return Own;
  }

  const Recordable &Build;
  SampledProfile &Profile;
  /// By the address of a call, how often it went to each function.
  std::map<uint64_t, std::map<unsigned, uint64_t>> Targets;
};

} // namespace

unsigned hotlane::addCounts(const Recordable &Build, const Observations &Seen,
                            SampledProfile &Profile, raw_ostream &Blocks) {
  // Where a fit of a loop with no way out may end up.
  constexpr double MostCounts = 1e15;
  Program All = Seen.Stretches.empty() ? fromSamples(Build, Seen)
                                       : fromStretches(Build, Seen);
  SampledProfile Own;
  ProbeCounter Counter(Build, Seen, Own);
  unsigned Counted = 0;
  for (auto [Function, F] : enumerate(All)) {
    if (none_of(F.Blocks, [](const TimedBlock &B) { return B.Runs > 0; }))
      continue;
    ++Counted;
    for (auto [Placed, B] : zip_equal(Build.blocksOf(Function), F.Blocks)) {
      if (Placed.End > Placed.Start)
        Blocks << formatv(
            "{0:x} {1:e} {2} {3}\n", Placed.Start, B.Runs * RunsPerCount,
            B.Instructions.size(),
            sum_of(map_range(B.Instructions,
                             [](TimedInstruction I) { return I.Samples; })));
      Counter.count(Placed, std::llround(std::min(B.Runs, MostCounts)));
    }
  }
  Profile.merge(Own.Functions);
  return Counted;
}
