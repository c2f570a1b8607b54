// Prices are in taken branches per call. docs/layout.md has the resulting
// limits.

#include "hotlane/Layout/Budget.h"
#include <cmath>

using namespace llvm;
using namespace hotlane;

/// Past this price, layout would put up with any branch to save a byte.
static constexpr double DearestByte = 0.25;

static unsigned bodyBytes(const FlowGraph &Graph) {
  return sum_of(map_range(Graph.Blocks, [](const Block &B) { return B.Size; }));
}

Budget hotlane::budgetForSize(bool Smallest) {
  // More than any loop that layout could shorten is likely to run.
  constexpr double AboveAnyBranch = 1000;
  return {.PerByte = Smallest ? AboveAnyBranch : DearestByte, .Copies = {}};
}

/// A profile tells how often the function runs, so a byte has one price across
/// the program.
Budget hotlane::budgetByProfile(const FlowGraph &Graph, uint64_t Entries,
                                const ProgramCounts &Program) {
  // Tying the price to the mean counter makes growth follow the program's size.
  constexpr double ShareOfMeanCounter = 0.05;
  // The mean of a tiny program is so high that it would never copy.
  constexpr uint64_t FewestCounters = 500;
  // Four lines: longer stretches no longer gain from one branch fewer.
  constexpr unsigned LongestPath = 4 * LineBytes;
  // A small function may hold the program's one hot loop.
  constexpr unsigned FreeBytes = 2 * LongestPath;
  // Samples do not show the counters that never ran, which raises their mean.
  constexpr double ShareOfMeanHotCounter = 0.005;
  // Hot code of about this many counters fills the first-level cache. Beyond
  // that a copy's lines miss, each about as often as a hot counter runs.
  constexpr double CountersInCache = 400, ProbesPerCounter = 2.5;
  constexpr double MissesPerByte = 0.02;

  double Hot = std::max<uint64_t>(Program.HotCounters, 1);
  double Fit = CountersInCache * (Program.Sampled ? ProbesPerCounter : 1);
  double Whole = static_cast<double>(Program.Total) /
                 static_cast<double>(std::max<uint64_t>(Entries, 1));
  double Price =
      Whole *
      std::min(ShareOfMeanCounter / std::max(Program.Counters, FewestCounters),
               ShareOfMeanHotCounter / Hot);
  double Crowding = Whole / Hot * MissesPerByte * std::max(0.0, 1 - Fit / Hot);
  Budget Result{.PerByte = std::min(Price, DearestByte), .Copies = {}};
  if (Entries)
    Result.Copies = {.Bytes = bodyBytes(Graph) / 2 + FreeBytes,
                     .PathBytes = LongestPath,
                     .LoopBytes = LongestPath,
                     .MinGainPerByte = Price + Crowding};
  return Result;
}

/// Without a profile, a byte is cheaper in a function that is likelier to be
/// hot. Its loops count for less than they seem: the more one call does, the
/// fewer calls there tend to be.
Budget hotlane::budgetByEstimate(const FlowGraph &Graph,
                                 std::optional<double> Guess) {
  // The model is too weak to rule any function out.
  constexpr double LeastChance = 0.09, UsualChance = 0.2;
  // In a function that is surely hot and has no loop. It holds the growth of
  // the benchmark's text to about 4%.
  constexpr double CheapestByte = 0.008;
  // A wrong guess must not leave a hot function ordered for size.
  constexpr double DearestByteOnGuess = 0.06;
  // The growth of a function that is surely hot, and what any may add to that.
  constexpr double Growth = 1.0 / 8;
  constexpr unsigned FreeBytes = 2 * LineBytes;
  // A loop round a jump table is usually an interpreter's, and far hotter than
  // it looks.
  constexpr double InterpreterHeat = 5;

  double Chance = std::max(LeastChance, Guess.value_or(UsualChance));
  double Runs = 0;
  for (const Block &B : Graph.Blocks)
    Runs += B.Frequency;
  double Price = CheapestByte * std::sqrt(Runs / Graph.size()) / Chance;
  return {.PerByte = std::min(Price, DearestByteOnGuess),
          .Copies = {.Bytes = static_cast<unsigned>(bodyBytes(Graph) * Chance *
                                                    Growth) +
                              FreeBytes,
                     .PathBytes = LineBytes,
                     .LoopBytes = LineBytes,
                     .DispatchDiscount = InterpreterHeat,
                     .MinGainPerByte = Price}};
}
