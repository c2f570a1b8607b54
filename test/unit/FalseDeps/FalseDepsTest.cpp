// The loop traversal, the clearance fixed point, and the judging of stalls.

#include "hotlane/FalseDeps/Stalls.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"
#include <random>

using namespace hotlane;

namespace {

enum { PH, A, B, C, D, Exit };

/// The sweep as text, with a prime on each second visit.
std::string sweepOf(const SuccessorLists &Graph) {
  const char *Names[] = {"PH", "A", "B", "C", "D", "Exit"};
  std::vector<bool> Seen(Graph.size());
  std::string Text;
  for (unsigned Block : traverseLoops(Graph)) {
    Text += (Text.empty() ? "" : " ") + std::string(Names[Block]) +
            (Seen[Block] ? "'" : "");
    Seen[Block] = true;
  }
  return Text;
}

TEST(Traversal, LoopTwiceAndTheRestOnce) {
  EXPECT_EQ(sweepOf({{A}, {B}, {C}, {A, D}, {}}), "PH A B C A' B' C' D");
}

TEST(Traversal, NoLoopNoSecondVisit) {
  EXPECT_EQ(sweepOf({{A, B}, {C}, {C}, {}}), "PH A B C");
}

TEST(Traversal, BlockThatLoopsToItself) {
  EXPECT_EQ(sweepOf({{A}, {A, B}, {}}), "PH A A' B");
}

TEST(Traversal, InnerLoopWaitsForTheOuter) {
  EXPECT_EQ(sweepOf({{A}, {B}, {B, C}, {A, D}, {}}), "PH A B C A' B' C' D");
}

TEST(Clearance, WriteReachesABlockThatNoBackEdgeEnters) {
  SuccessorLists Graph = {{A}, {B}, {C}, {A, D}, {}};
  std::vector<BlockEffect> Effects(Graph.size(), {3, std::nullopt});
  Effects[B].Written = Clearance{1, 7};
  auto AtStart = solveClearance(Graph, traverseLoops(Graph), Effects);
  EXPECT_TRUE(AtStart[PH].isAmple());
  EXPECT_EQ(AtStart[B].Distance, 7);
  EXPECT_EQ(AtStart[D].Distance, 4);
}

TEST(Clearance, OverlappingLoops) {
  SuccessorLists Graph = {{A}, {B}, {C}, {A, D}, {B, Exit}, {}};
  std::vector<BlockEffect> Effects(Graph.size(), {3, std::nullopt});
  Effects[D].Written = Clearance{1, 7};
  auto AtStart = solveClearance(Graph, traverseLoops(Graph), Effects);
  EXPECT_EQ(AtStart[A].Distance, 7);
  EXPECT_EQ(AtStart[A].Write, 7u);
}

/// Applies every edge until nothing changes, in the plainest arithmetic.
std::vector<int> naiveDistances(const SuccessorLists &Graph,
                                const std::vector<BlockEffect> &Effects) {
  std::vector<int> AtStart(Graph.size(), Clearance::Ample);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (unsigned From = 0; From < Graph.size(); ++From)
      for (unsigned To : Graph[From]) {
        const BlockEffect &Effect = Effects[From];
        int AtEnd = Effect.Written ? Effect.Written->Distance
                                   : AtStart[From] + Effect.Length;
        Changed |= AtEnd < AtStart[To];
        AtStart[To] = std::min(AtStart[To], AtEnd);
      }
  return AtStart;
}

/// Sequences, diamonds and loops inside one another. Returns the last block.
unsigned addNest(SuccessorLists &Graph, unsigned From, unsigned Depth,
                 std::mt19937 &Random) {
  unsigned Head = Graph.size();
  Graph[From].push_back(Head);
  Graph.emplace_back();
  if (!Depth)
    return Head;
  unsigned First = addNest(Graph, Head, Depth - 1, Random);
  unsigned Shape = Random() % 3;
  unsigned Second =
      addNest(Graph, Shape == 0 ? Head : First, Random() % Depth, Random);
  unsigned Join = addNest(Graph, Second, 0, Random);
  if (Shape < 2)
    Shape == 0 ? Graph[First].push_back(Join) : Graph[Second].push_back(Head);
  return Join;
}

/// A nest, to which \p Stray edges add overlapping and irreducible loops.
SuccessorLists randomGraph(std::mt19937 &Random, unsigned Stray) {
  SuccessorLists Graph(1);
  addNest(Graph, 0, 1 + Random() % 5, Random);
  while (Stray--) {
    unsigned From = Random() % Graph.size();
    Graph[From].push_back(Random() % Graph.size());
  }
  return Graph;
}

TEST(Clearance, MatchesTheNaiveFixedPoint) {
  std::mt19937 Random(1);
  for (unsigned Round = 0; Round < 6000; ++Round) {
    SCOPED_TRACE(Round);
    SuccessorLists Graph = randomGraph(Random, Round % 3 * 4);
    std::vector<BlockEffect> Effects(Graph.size());
    for (auto [Block, Effect] : llvm::enumerate(Effects)) {
      Effect.Length = Random() % 12;
      if (Random() % 8 == 0)
        Effect.Written = Clearance{int(Random() % 160) - 100, unsigned(Block)};
    }

    std::vector<unsigned> Sweep = traverseLoops(Graph);
    for (unsigned Block = 0; Block < Graph.size(); ++Block) {
      ASSERT_GE(llvm::count(Sweep, Block), 1);
      ASSERT_LE(llvm::count(Sweep, Block), 2);
    }
    std::vector<int> Distances;
    for (Clearance Found : solveClearance(Graph, Sweep, Effects))
      Distances.push_back(Found.Distance);
    ASSERT_EQ(Distances, naiveDistances(Graph, Effects));
  }
}

constexpr SlotSet R0 = 1, R1 = 2, R2 = 4;
constexpr Operation Site = {R1, R0, R0}, Filler = {};

Operation onR0(uint16_t Latency) { return {R0, R0, 0, Latency}; }

/// One block that holds Before, a site that waits for R0, and After.
struct Example {
  std::vector<Operation> Before, After;
  bool Loops = false;
  int Window = 256;

  std::optional<Stall> judge(Suspicion Level) const {
    PlainCode Code;
    Code.Successors.resize(1);
    if (Loops)
      Code.Successors[0].push_back(0);
    Code.Operations = Before;
    Code.Operations.push_back(Site);
    llvm::append_range(Code.Operations, After);
    Code.Starts = {0, unsigned(Code.Operations.size())};
    Code.Window = Window;
    return StallAnalysis(Code).judge({0, unsigned(Before.size())}, 0, Level);
  }
};

std::vector<Operation> padded(Operation First, unsigned Fillers) {
  std::vector<Operation> Operations(Fillers + 1, Filler);
  Operations[0] = First;
  return Operations;
}

TEST(Stalls, ReachGrowsWithLatency) {
  EXPECT_FALSE((Example{padded(onR0(1), 100), {}}.judge(Suspicion::Eager)));
  EXPECT_TRUE((Example{padded(onR0(20), 100), {}}.judge(Suspicion::Eager)));
}

TEST(Stalls, ReachEndsAtTheWindow) {
  Example Far{padded(onR0(200), 300), {}};
  EXPECT_FALSE(Far.judge(Suspicion::Eager));
  Far.Window = 512;
  EXPECT_TRUE(Far.judge(Suspicion::Eager));
}

TEST(Stalls, ConstantsAreReady) {
  Operation Zero = {0, R0, 0, 1, Timing::Constant};
  EXPECT_FALSE((Example{{onR0(20), Zero}, {}}.judge(Suspicion::Eager)));
}

TEST(Stalls, NoneIfTheInputWaitsForTheRegisterToo) {
  EXPECT_FALSE((Example{{onR0(20), {R0, R1}}, {}}.judge(Suspicion::Eager)));
  EXPECT_TRUE((Example{{onR0(20), {R2, R1}}, {}}.judge(Suspicion::Eager)));
}

TEST(Stalls, FrugalNeedsALongWaitAndALongChain) {
  EXPECT_TRUE((Example{{onR0(20)}, {onR0(20)}}.judge(Suspicion::Frugal)));
  EXPECT_FALSE((Example{{onR0(20)}, {onR0(1)}}.judge(Suspicion::Frugal)));
  EXPECT_FALSE((Example{{onR0(2)}, {onR0(20)}}.judge(Suspicion::Frugal)));
}

TEST(Stalls, ARowOfWaitsIsNoChainButPassesOneOn) {
  Example Row{{onR0(20)}, std::vector<Operation>(10, Site)};
  EXPECT_FALSE(Row.judge(Suspicion::Frugal));
  Row.After.push_back(onR0(20));
  EXPECT_TRUE(Row.judge(Suspicion::Frugal));
}

TEST(Stalls, FrugalFixesACycleThatSlowsItsLoop) {
  auto Found = Example{{}, {onR0(3)}, true}.judge(Suspicion::Frugal);
  ASSERT_TRUE(Found);
  EXPECT_EQ(Found->CycleLatency, 4u);
  EXPECT_FALSE(
      (Example{{}, padded(onR0(3), 20), true}.judge(Suspicion::Frugal)));
}

TEST(Stalls, AFreshValueBreaksTheCycle) {
  auto Found =
      Example{{}, {onR0(9), {R2, R0, 0, 9}}, true}.judge(Suspicion::Eager);
  ASSERT_TRUE(Found);
  EXPECT_EQ(Found->CycleLatency, 0u);
}

} // namespace
