// The edits on a flow graph.

#include "Graphs.h"
#include "hotlane/Graph/Edits.h"
#include "gtest/gtest.h"

using namespace hotlane;

TEST(ColdPaths, WalkBackToTheBranch) {
  FlowGraph Graph = graphOf({{0, 1, 0.6}, {0, 4, 0.4}, {1, 2}, {2, 3}});
  Graph[3].Rare = true;
  EXPECT_EQ(lowerColdPaths(Graph), BlockOrder{0});
  EXPECT_DOUBLE_EQ(Graph[0].Direct[0].Probability, 0.0005);
  EXPECT_DOUBLE_EQ(Graph[0].Direct[1].Probability, 0.9995);
}

TEST(ColdPaths, SpareATrustedBranch) {
  FlowGraph Graph = graphOf({{0, 1, 0.6}, {0, 2, 0.4}});
  Graph[1].Rare = Graph[0].Trusted = true;
  EXPECT_TRUE(lowerColdPaths(Graph).empty());
  EXPECT_EQ(Graph[0].Direct[0].Probability, 0.6);
}

TEST(ColdPaths, PassABranchWhoseArmsAreAllRare) {
  FlowGraph Graph =
      graphOf({{0, 1, 0.5}, {0, 4, 0.5}, {1, 2, 0.5}, {1, 3, 0.5}});
  Graph[2].Rare = Graph[3].Rare = true;
  EXPECT_EQ(lowerColdPaths(Graph), BlockOrder{0});
}

TEST(EmptyBlocks, AreLookedThroughAndDropped) {
  FlowGraph Graph = graphOf({{0, 1, 0.3}, {0, 3, 0.7}, {1, 2}, {2, 4}, {3, 4}});
  Graph[1].Empty = Graph[2].Empty = true;
  EXPECT_EQ(bypassEmptyBlocks(Graph), (BlockOrder{0, 3, 4}));
  EXPECT_EQ(Graph[0].Direct[0].To, 4U);
}

TEST(EmptyBlocks, MergeArmsThatMeet) {
  FlowGraph Graph = graphOf({{0, 1, 0.25}, {0, 2, 0.75}, {1, 2}});
  Graph[1].Empty = true;
  bypassEmptyBlocks(Graph);
  ASSERT_EQ(Graph[0].Direct.size(), 1U);
  EXPECT_EQ(Graph[0].Direct[0].Probability, 1);
}

TEST(EmptyBlocks, StayWhenPinnedOrInATable) {
  FlowGraph Graph = graphOf(
      {{0, 1, 0.5}, {0, 2, 0.25}, {0, 4, 0.25}, {1, 4}, {2, 3}, {3, 4}});
  Graph[1].Empty = Graph[3].Empty = Graph[3].Pinned = true;
  EXPECT_EQ(bypassEmptyBlocks(Graph), allBlocks(Graph));
  EXPECT_EQ(Graph[2].Direct[0].To, 4U);
}

TEST(EmptyBlocks, ACycleKeepsOne) {
  FlowGraph Graph = graphOf({{0, 1}, {1, 2}});
  Graph[2].Direct.push_back({1, 1, true});
  Graph[1].Empty = Graph[2].Empty = true;
  EXPECT_EQ(bypassEmptyBlocks(Graph), (BlockOrder{0, 1}));
  EXPECT_EQ(Graph[1].Direct[0].To, 1U);
}

TEST(CopyPath, SplitsALoopsFlowBetweenOriginalAndCopy) {
  FlowGraph Graph = graphOf({{0, 1}, {1, 1, 0.75}, {1, 2, 0.25}});
  BlockId Copy = copyPath(Graph, 1, {1});
  EXPECT_EQ(Graph[1].Direct[0].To, Copy);
  EXPECT_EQ(Graph[Copy].Direct[0].To, 1U);
  EXPECT_NEAR(Graph[1].Frequency, 16.0 / 7, 1e-6);
  EXPECT_NEAR(Graph[Copy].Frequency, 12.0 / 7, 1e-6);
}
