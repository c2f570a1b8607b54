// The model scores each arm, and an arm's odds double with each bit of score.
// What is certain overrules it: a constant trip count, and an arm that halts or
// calls a function that is declared cold.

#include "hotlane/Estimate/Estimate.h"
#include "hotlane/Estimate/Features.h"
#include "hotlane/Estimate/Forest.h"
#include "hotlane/Estimate/FunctionFacts.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace hotlane;

/// A third for each viewpoint.
static constexpr Forest::Tree BranchTrees[] = {
#include "Models/Branches.inc"
};
static constexpr Forest::Tree SwitchTrees[] = {
#include "Models/Switches.inc"
};
static constexpr size_t TreesPerView =
    std::size(BranchTrees) / std::size(Viewpoints);
static_assert(TreesPerView % Forest::Batch == 0 &&
              std::size(SwitchTrees) % Forest::Batch == 0);

static StringRef describe(Evidence Kind) {
  static constexpr StringLiteral Texts[] = {
#define EVIDENCE(Name, Text) Text,
#include "hotlane/Estimate/Features.def"
  };
  return Texts[static_cast<int>(Kind)];
}

/// How far behind the best arm one is at least, by what it runs into.
static int leastDeficit(const SiteFeatures &Site, const ArmFeatures &Arm) {
  auto End = static_cast<Fate>(Arm.Halts.Value);
  if (End < Fate::ColdCall || Arm.Halts.Value <= Site.Doomed.Value)
    return 0;
  // In bits of odds, as LLVM's own heuristics roughly have them.
  constexpr int Halting = 20, CallingCold = 8;
  return (End == Fate::Halts ? Halting : CallingCold) * Score::One;
}

/// The evidence that does most to put \p Best ahead of \p Next.
static Evidence strongest(const Score &Best, const Score &Next) {
  size_t Kind = 0;
  for (size_t I = 1; I < Best.Parts.size(); ++I)
    if (Best.Parts[I] - Next.Parts[I] > Best.Parts[Kind] - Next.Parts[Kind])
      Kind = I;
  return static_cast<Evidence>(Kind);
}

static void scoreArms(const BranchFeatures &Branch, ArrayRef<unsigned> Open,
                      MutableArrayRef<Score> Scores) {
  auto Add = [&](unsigned Arm, ArrayRef<Forest::Tree> Trees) {
    FeatureRow Row = Branch.row(Arm);
    Forest{Trees}.add(&Row, Scores[Arm]);
  };
  if (Branch.IsSwitch)
    for (unsigned Arm : Open)
      Add(Arm, SwitchTrees);
  else
    for (auto [Index, View] : enumerate(Viewpoints))
      Add(Branch.armFrom(View),
          ArrayRef(BranchTrees).slice(Index * TreesPerView, TreesPerView));
}

static Evidence weighArms(const BranchFeatures &Branch,
                          MutableArrayRef<uint64_t> Odds) {
  if (Branch.Trips) {
    Odds[Branch.Trips->Stays] =
        std::min<uint64_t>(Branch.Trips->Count - 1, 1 << 20);
    Odds[!Branch.Trips->Stays] = 1;
    return Evidence::TripCount;
  }

  SmallVector<Score, 2> Scores(Odds.size());
  SmallVector<unsigned, 2> Open;
  for (auto [Index, Arm] : enumerate(Branch.Arms))
    if (!leastDeficit(Branch.Site, Arm))
      Open.push_back(Index);
  if (Open.size() > 1)
    scoreArms(Branch, Open, Scores);
  sort(Open, [&](unsigned A, unsigned B) {
    return std::tie(Scores[B].Total, A) < std::tie(Scores[A].Total, B);
  });

  // No guess is as sure as a hint.
  constexpr int MaxDeficit = 10 * Score::One;
  for (auto [Arm, Own, Out] : zip_equal(Branch.Arms, Scores, Odds)) {
    int Deficit = leastDeficit(Branch.Site, Arm);
    if (!Deficit)
      Deficit = std::min(Scores[Open[0]].Total - Own.Total, MaxDeficit);
    Out = Score::odds(alignTo(Deficit, Score::Grain));
  }
  return Open.size() > 1 ? strongest(Scores[Open[0]], Scores[Open[1]])
                         : Evidence::Halt;
}

BranchEstimate hotlane::estimateBranch(const BranchFeatures &Branch) {
  SmallVector<uint64_t, 2> Odds(Branch.Arms.size());
  BranchEstimate Result;
  Result.Reason = describe(weighArms(Branch, Odds));

  SmallVector<unsigned, 2> Sharers(Odds.size());
  for (unsigned Arm : Branch.ArmOfSuccessor)
    ++Sharers[Arm];
  uint64_t Sum = sum_of(Odds);
  for (unsigned Arm : Branch.ArmOfSuccessor)
    Result.Successors.push_back(std::max(
        BranchProbability::getBranchProbability(Odds[Arm], Sum) / Sharers[Arm],
        BranchProbability::getRaw(2)));
  BranchProbability::normalizeProbabilities(Result.Successors.begin(),
                                            Result.Successors.end());
  return Result;
}
