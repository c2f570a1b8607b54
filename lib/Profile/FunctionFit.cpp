// Node 0 is the source, block B is node B + 1, and shared dispatches follow.

#include "FunctionFit.h"
#include "hotlane/Profile/Minimize.h"
#include <cmath>
#include <map>

using namespace llvm;
using namespace hotlane;

void FunctionFit::addFork(unsigned From, ArrayRef<TimedArm> Arms) {
  // A profile of another load may have called an arm impossible.
  constexpr double LeastProbability = 1e-4;
  Forks.push_back({unsigned(Arcs.size()), unsigned(Arms.size())});
  for (TimedArm Arm : Arms) {
    Arcs.push_back({From, Arm.To + 1});
    Prior.push_back(std::max(Arm.Probability, LeastProbability / Arms.size()));
  }
}

FunctionFit::FunctionFit(const TimedFunction &F) : Blocks(F.Blocks.size()) {
  addFork(0, TimedArm{0, 1});
  // Samples cannot tell which copy of an interpreter's dispatch went where.
  std::map<std::vector<unsigned>, unsigned> Dispatches;
  for (auto [Index, B] : enumerate(F.Blocks)) {
    if (!B.JumpsIndirectly) {
      addFork(Index + 1, B.Arms);
      continue;
    }
    std::vector<unsigned> Targets;
    for (TimedArm Arm : B.Arms)
      Targets.push_back(Arm.To);
    llvm::sort(Targets);
    auto [Shared, IsNew] =
        Dispatches.try_emplace(Targets, Blocks + Dispatches.size());
    if (IsNew)
      addFork(Shared->second + 1, B.Arms);
    addFork(Index + 1, TimedArm{Shared->second, 1});
  }
  Solver.emplace(1 + Blocks + Dispatches.size(), Arcs);
}

std::vector<double> FunctionFit::probabilities(ArrayRef<double> At) const {
  std::vector<double> Shares(Arcs.size(), 1);
  for (auto [First, Count] : Forks) {
    if (Count < 2)
      continue;
    double Sum = 0;
    for (unsigned Arc = First; Arc < First + Count; ++Arc)
      Sum += Shares[Arc] = Prior[Arc] * std::exp(At[Arc]);
    for (unsigned Arc = First; Arc < First + Count; ++Arc)
      Shares[Arc] /= Sum;
  }
  return Shares;
}

std::vector<double> FunctionFit::priorRuns() {
  auto Runs = Solver->solve(probabilities(std::vector<double>(Arcs.size())));
  return {Runs.begin() + 1, Runs.begin() + 1 + Blocks};
}

/// How unlikely the reading is if \p Due samples were due, as for a negative
/// binomial, and the slope of that.
static std::pair<double, double> surprise(const Reading &R, double Due) {
  // The surprise beyond which too many samples are put down to a stall.
  constexpr double Pile = 8;
  double Loss =
      (R.Seen + R.Trust) * std::log((Due + R.Trust) / (R.Seen + R.Trust));
  if (R.Seen > 0)
    Loss -= R.Seen * std::log(Due / R.Seen);
  double Slope = (R.Seen + R.Trust) / (Due + R.Trust) - R.Seen / Due;
  if (Due >= R.Seen)
    return {Loss, Slope};
  // A cache miss can multiply a block's time, so a pile of samples proves less.
  return {Pile * std::log1p(Loss / Pile), Slope / (1 + Loss / Pile)};
}

double FunctionFit::misfit(ArrayRef<Reading> Readings, ArrayRef<double> At,
                           std::vector<double> &Slopes) {
  // Keeps a block that nothing reaches from having an infinite misfit.
  constexpr double LeastDue = 1e-9;
  // The usual error in the logarithm of an arm's odds.
  constexpr double Spread = 2;
  std::vector<double> Shares = probabilities(At), Runs = Solver->solve(Shares);
  double Entries = std::exp(At[0]), Sum = 0;
  std::vector<double> Costs(Runs.size());
  for (const Reading &R : Readings) {
    auto [Loss, Slope] =
        surprise(R, Entries * Runs[R.Block + 1] * R.Rate + LeastDue);
    Sum += Loss;
    Costs[R.Block + 1] += Slope * R.Rate * Entries;
  }

  Costs = Solver->costsAhead(std::move(Costs));
  Slopes[0] = Costs[0];
  for (auto [First, Count] : Forks) {
    if (Count < 2)
      continue;
    double Mean = 0;
    for (unsigned Arc = First; Arc < First + Count; ++Arc)
      Mean += Shares[Arc] * Costs[Arcs[Arc].To];
    for (unsigned Arc = First; Arc < First + Count; ++Arc) {
      // Grows like a square near the prior and like a line far from it, since
      // a guess that is wrong is often very wrong.
      double Off = At[Arc] / Spread, Root = std::sqrt(1 + Off * Off);
      Sum += Root;
      Slopes[Arc] =
          Runs[Arcs[Arc].From] * Shares[Arc] * (Costs[Arcs[Arc].To] - Mean) +
          Off / Root / Spread;
    }
  }
  return Sum;
}

std::vector<double> FunctionFit::fit(ArrayRef<Reading> Readings) {
  // About a second for the largest function.
  constexpr size_t MostSteps = 100'000'000;
  constexpr size_t MostCalls = 80;
  if (Point.empty()) {
    std::vector<double> Runs = priorRuns();
    double Seen = 0, Due = 0;
    for (const Reading &R : Readings) {
      Seen += R.Seen;
      Due += Runs[R.Block] * R.Rate;
    }
    Point.resize(Arcs.size());
    Point[0] = std::log(Seen / std::max(Due, 1.0));
  }
  minimize(
      Point,
      [&](ArrayRef<double> At, std::vector<double> &Slopes) {
        return misfit(Readings, At, Slopes);
      },
      std::min(MostCalls, MostSteps / Solver->steps()));
  std::vector<double> Runs = Solver->solve(probabilities(Point));
  for (double &Each : Runs)
    Each *= std::exp(Point[0]);
  return {Runs.begin() + 1, Runs.begin() + 1 + Blocks};
}
