// Refinement, copying and alignment, and what every plan must keep.

#include "hotlane/Layout/Plan.h"
#include "Graphs.h"
#include "hotlane/Layout/Budget.h"
#include "hotlane/Layout/Refine.h"
#include "llvm/Transforms/Utils/CodeLayout.h"
#include "gtest/gtest.h"
#include <set>

using namespace hotlane;

static PlanOptions copying() {
  PlanOptions Options;
  Options.Copies = {4000, 128, 64, 1, 0.001};
  Options.Alignment = AlignmentStyle::BySize;
  return Options;
}

static double taken(const Plan &P) {
  return CostModel().forecast(P.Graph, P.Order).Taken;
}

static BlockOrder traces(const FlowGraph &Graph) {
  return orderByTraces(Graph, allBlocks(Graph), {});
}

TEST(Cost, CountsEachTerm) {
  FlowGraph Graph = graphOf({{0, 1, 0.25}, {0, 2, 0.75}, {1, 3}, {2, 3}});
  Graph[2].Size = 200;
  Forecast Sum = CostModel().forecast(Graph, {0, 2, 3, 1});
  EXPECT_DOUBLE_EQ(Sum.Taken, 0.5);
  EXPECT_DOUBLE_EQ(Sum.Jumps, 0.25);
  EXPECT_EQ(Sum.Bytes, 230U + 6 + 2);
  EXPECT_DOUBLE_EQ(Sum.Distance, 0.25 * (210 + 22) / CostModel::FarBytes);
  EXPECT_DOUBLE_EQ(Sum.Lines, 1 + 0.75 + 0.75 + 1);
  EXPECT_DOUBLE_EQ(takenFloor(Graph), 0.25);
}

TEST(Refine, MatchesBruteForceOnSmallGraphs) {
  CostModel Model;
  for (unsigned Seed = 0; Seed < 300; ++Seed) {
    FlowGraph Graph = randomGraph(3 + Seed % (ExactBlocks - 2), Seed);
    BlockOrder Order = allBlocks(Graph);
    double Least = CostModel::Forbidden;
    do
      Least = std::min(Least, Model.cost(Graph, Order));
    while (std::next_permutation(Order.begin() + 1, Order.end()));
    EXPECT_NEAR(Model.cost(Graph, refineOrder(Graph, traces(Graph), Model)),
                Least, Least * 1e-8)
        << "seed " << Seed;
  }
}

TEST(Refine, LocalSearchComesCloseToTheBestOrder) {
  CostModel Model;
  double Found = 0, Least = 0;
  for (unsigned Seed = 0; Seed < 100; ++Seed) {
    FlowGraph Graph = randomGraph(10, Seed);
    BlockOrder Order = refineOrder(Graph, traces(Graph), Model);
    Found += Model.cost(Graph, Order);
    Least += Model.cost(Graph, searchExhaustively(Graph, Order, Model));
  }
  EXPECT_LT(Found, Least * 1.01);
}

static BlockOrder extTsp(const FlowGraph &Graph) {
  std::vector<uint64_t> Sizes, Counts;
  std::vector<llvm::codelayout::EdgeCount> Edges;
  for (const Block &B : Graph.Blocks) {
    Sizes.push_back(B.Size + 2);
    Counts.push_back(B.Frequency * 1e6);
    for (const Arm &A : B.arms())
      Edges.push_back({B.Source, A.To,
                       static_cast<uint64_t>(Counts.back() * A.Probability)});
  }
  auto Order = llvm::codelayout::computeExtTspLayout(Sizes, Counts, Edges);
  return {Order.begin(), Order.end()};
}

TEST(Refine, BeatsTheTracesAndExtTsp) {
  CostModel Model;
  double Ours = 0, Theirs = 0;
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    FlowGraph Graph = randomGraph(8 + Seed % 60, Seed);
    for (Block &B : Graph.Blocks)
      B.Glued = false;
    BlockOrder Start = traces(Graph), Order = refineOrder(Graph, Start, Model);
    EXPECT_LE(Model.cost(Graph, Order), Model.cost(Graph, Start));
    Ours += Model.forecast(Graph, Order).Taken;
    Theirs += Model.forecast(Graph, extTsp(Graph)).Taken;
  }
  EXPECT_LT(Ours, Theirs);
}

TEST(Refine, MovesAWarmArmOutOfLine) {
  // The traces splice it in, which costs more than it saves.
  FlowGraph Graph = graphOf({{0, 1, 0.22}, {0, 2, 0.78}, {1, 2}});
  EXPECT_EQ(traces(Graph), (BlockOrder{0, 1, 2}));
  EXPECT_EQ(planLayout(Graph, {}).Order, (BlockOrder{0, 2, 1}));
}

TEST(Refine, DoesNotRotateALoopThatSeldomRepeats) {
  FlowGraph Graph = graphOf({{0, 1}, {1, 2, 0.2}, {1, 3, 0.8}, {2, 1}});
  EXPECT_EQ(planLayout(Graph, {}).Order, (BlockOrder{0, 1, 3, 2}));
}

TEST(Refine, HonoursABanOnRotation) {
  FlowGraph Graph = graphOf({{0, 1}, {1, 2, 0.9}, {1, 3, 0.1}, {2, 1}});
  PlanOptions Options;
  EXPECT_EQ(planLayout(Graph, Options).Order, (BlockOrder{0, 2, 1, 3}));
  Options.Traces.RotateLoops = Options.Model.MayRotate = false;
  EXPECT_EQ(planLayout(Graph, Options).Order, (BlockOrder{0, 1, 2, 3}));
}

TEST(Arrange, PutsHotArmsNearTheirDispatchAndColdOnesLast) {
  FlowGraph Graph =
      graphOf({{0, 1, 0.001}, {0, 2, 0.099}, {0, 3, 0.3}, {0, 4, 0.6}});
  EXPECT_EQ(arrangeRuns(Graph, allBlocks(Graph), {}),
            (BlockOrder{0, 4, 3, 2, 1}));
}

TEST(Copying, GivesEachArmItsOwnReturn) {
  Plan P = planLayout(graphOf({{0, 1, 0.4}, {0, 2, 0.6}, {1, 3}, {2, 3}}),
                      copying());
  EXPECT_EQ(P.Order, (BlockOrder{0, 2, 3, 1, 4}));
  EXPECT_EQ(P.Graph[4].Source, 3U);
  EXPECT_NEAR(taken(P), takenFloor(P.Graph), 1e-9);
}

TEST(Copying, ThreadsADispatchThroughItsHandlers) {
  Plan P = planLayout(graphOf({{0, 1},
                               {1, 2, 0.3},
                               {1, 3, 0.3},
                               {1, 4, 0.3},
                               {1, 5, 0.1},
                               {2, 1},
                               {3, 1},
                               {4, 1}}),
                      copying());
  EXPECT_NEAR(taken(P), 10, 1e-6);
}

TEST(Copying, UnrollsAShortLoopUnlessForbidden) {
  FlowGraph Graph = graphOf({{0, 1}, {1, 1, 0.99}, {1, 2, 0.01}});
  EXPECT_LT(taken(planLayout(Graph, copying())), 30);
  Graph.Loops[0].MayUnroll = false;
  EXPECT_NEAR(taken(planLayout(Graph, copying())), 99, 1e-6);
}

TEST(Copying, SpendsASmallBudgetOnTheHottestArm) {
  FlowGraph Graph =
      graphOf({{0, 1, 0.2}, {0, 2, 0.3}, {0, 3, 0.5}, {1, 4}, {2, 4}, {3, 4}});
  PlanOptions Options = copying();
  Options.Copies.Bytes = 12;
  Plan P = planLayout(Graph, Options);
  ASSERT_EQ(P.Graph.size(), 6U);
  EXPECT_EQ(P.Graph[2].Direct[0].To, 5U);
}

TEST(Alignment, PadsALoopByNoMoreThanItsSize) {
  FlowGraph Graph = graphOf({{0, 1}, {1, 1, 0.99}, {1, 2, 0.01}});
  auto Paddings = choosePadding(Graph, {0, 1, 2}, {}, AlignmentStyle::BySize);
  ASSERT_EQ(Paddings.size(), 1U);
  EXPECT_EQ(Paddings[0].Before, 1U);
  EXPECT_EQ(Paddings[0].Alignment, 32U);
  EXPECT_EQ(Paddings[0].MaxBytes, 12U - 1 + 2);
  Graph[1].KnownCold = true;
  EXPECT_TRUE(
      choosePadding(Graph, {0, 1, 2}, {}, AlignmentStyle::BySize).empty());
}

TEST(Alignment, StartsALineWithAFunctionOnlyIfBytesAreCheap) {
  FlowGraph Graph = graphOf({{0, 1}});
  CostModel Model;
  Model.PerByte = 0.001;
  auto Paddings =
      choosePadding(Graph, {0, 1}, Model, AlignmentStyle::BySizeWithEntry);
  ASSERT_EQ(Paddings.size(), 1U);
  EXPECT_EQ(Paddings[0].Before, EntryBlock);
  Model.PerByte = 0.1;
  EXPECT_TRUE(
      choosePadding(Graph, {0, 1}, Model, AlignmentStyle::BySizeWithEntry)
          .empty());
}

TEST(Copying, LeavesAnErraticLoopAlone) {
  FlowGraph Graph = graphOf({{0, 1},
                             {1, 2, 0.5},
                             {1, 3, 0.5},
                             {2, 4},
                             {3, 4},
                             {4, 5, 0.4},
                             {4, 6, 0.6},
                             {5, 6},
                             {6, 1, 0.99},
                             {6, 7, 0.01}});
  // A copy for the entry's arm lies outside the loop, and runs once a call.
  auto CopiesInLoop = [&] {
    Plan P = planLayout(Graph, copying());
    return llvm::count_if(llvm::drop_begin(P.Graph.Blocks, Graph.size()),
                          [](const Block &B) { return B.Frequency > 1.01; });
  };
  EXPECT_EQ(CopiesInLoop(), 0);
  Graph[4].Calls = true;
  EXPECT_GT(CopiesInLoop(), 0);
}

TEST(Prologue, IsMovedAheadOfWhatItLeadsTo) {
  FlowGraph Graph = graphOf({{0, 1, 0.1}, {0, 3, 0.9}, {1, 2}});
  Graph[1].Prologue = true;
  BlockOrder Order = {0, 3, 2, 1};
  keepPrologueAhead(Graph, Order);
  EXPECT_EQ(Order, (BlockOrder{0, 3, 1, 2}));
}

static BlockId pastEmpty(const FlowGraph &Graph, BlockId Id) {
  while (Graph[Id].Empty)
    Id = Graph[Id].Direct[0].To;
  return Id;
}

static void expectSound(const FlowGraph &Input, const Plan &P) {
  std::vector<BlockId> Position = positionsIn(P.Graph, P.Order);
  ASSERT_EQ(P.Order.front(), EntryBlock);
  ASSERT_EQ(std::set<BlockId>(P.Order.begin(), P.Order.end()).size(),
            P.Order.size());
  std::vector<double> Solved = solveFrequencies(P.Graph);
  for (BlockId Id : P.Order) {
    const Block &B = P.Graph[Id], &Source = Input[B.Source];
    EXPECT_TRUE(Id == B.Source || Source.Copyable);
    if (!B.Empty) {
      EXPECT_NEAR(B.Frequency, Solved[Id], 1e-6 * (1 + Solved[Id]));
    }
    if (B.Glued) {
      EXPECT_EQ(Position[Source.Direct[0].To], Position[Id] + 1);
    }
    // Each arm must still lead to the same code; two that meet become one.
    std::vector<BlockId> Wanted, Found;
    for (const Arm &A : Source.arms())
      Wanted.push_back(pastEmpty(Input, A.To));
    for (const Arm &A : B.arms()) {
      EXPECT_NE(Position[A.To], NoBlock);
      Found.push_back(pastEmpty(Input, P.Graph[A.To].Source));
    }
    if (Found.size() == 1)
      Wanted.erase(llvm::unique(Wanted), Wanted.end());
    EXPECT_EQ(Found, Wanted);
  }
}

TEST(Plans, AreSoundOnRandomGraphs) {
  size_t Copies = 0;
  for (unsigned Seed = 0; Seed < 1500 && !HasFailure(); ++Seed) {
    SCOPED_TRACE(Seed);
    FlowGraph Graph = randomGraph(2 + Seed % 40, Seed);
    PlanOptions Options = copying();
    Options.Refine = Seed % 5 != 0;
    Options.Traces = {Seed % 7 != 0, Seed % 101};
    Options.Model.MayRotate = Options.Traces.RotateLoops;
    Plan P = planLayout(Graph, Options);
    expectSound(Graph, P);
    expectSound(Graph, planShuffle(Graph, Seed));
    Copies += P.Graph.size() - Graph.size();
  }
  EXPECT_GT(Copies, 1000U);
}

TEST(Plans, GiveAHugeFunctionTheTracesAlone) {
  std::vector<Link> Links;
  for (BlockId Id = 0; Id < MaxRefinedBlocks; Id += 2)
    Links.insert(Links.end(),
                 {{Id, Id + 1, 0.22}, {Id, Id + 2, 0.78}, {Id + 1, Id + 2}});
  FlowGraph Graph = graphOf(Links);
  Plan P = planLayout(Graph, copying());
  EXPECT_TRUE(P.TooLarge);
  EXPECT_EQ(P.Order, traces(Graph));
}

TEST(Budget, ALargeHotSetMakesCopiesDearButNotTheOrder) {
  FlowGraph Graph;
  Graph.Blocks.resize(1);
  // A server that runs each hot counter once for each of 10,000 requests.
  auto For = [&](uint64_t Hot, uint64_t Counters, bool Sampled) {
    return budgetByProfile(Graph, 10000, {Counters, Hot * 10000, Hot, Sampled});
  };
  Budget Small = For(100, 50000, false);
  EXPECT_EQ(Small.Copies.MinGainPerByte, Small.PerByte);
  for (Budget Large : {For(3000, 50000, false), For(8000, 12000, true)}) {
    EXPECT_LT(Large.PerByte, 0.01);
    EXPECT_GT(Large.Copies.MinGainPerByte, 3 * Large.PerByte);
  }
}
