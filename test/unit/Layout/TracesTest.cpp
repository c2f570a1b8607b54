// The trace algorithm: an edge list in, an order out.

#include "hotlane/Layout/Traces.h"
#include "Graphs.h"
#include "gtest/gtest.h"

using namespace hotlane;

static BlockOrder traces(const FlowGraph &Graph, TraceOptions Options = {}) {
  return orderByTraces(Graph, allBlocks(Graph), Options);
}

static FlowGraph diamond(double Side) {
  return graphOf({{0, 1, Side}, {0, 2, 1 - Side}, {1, 3}, {2, 3}});
}

TEST(Traces, FollowTheHotArm) {
  EXPECT_EQ(traces(diamond(0.1)), (BlockOrder{0, 2, 3, 1}));
  EXPECT_EQ(traces(diamond(0.9)), (BlockOrder{0, 1, 3, 2}));
}

TEST(Traces, KeepAFrequentSideArmInLine) {
  EXPECT_EQ(traces(diamond(0.19)), (BlockOrder{0, 2, 3, 1}));
  EXPECT_EQ(traces(diamond(0.2)), (BlockOrder{0, 1, 2, 3}));
  EXPECT_EQ(traces(diamond(0.2), {true, 21}), (BlockOrder{0, 2, 3, 1}));
}

TEST(Traces, SpliceBeforeAJoin) {
  // Block 1 has only a jump table leading to it.
  FlowGraph Graph =
      graphOf({{0, 1, 0.4}, {0, 2, 0.55}, {0, 4, 0.05}, {1, 3}, {2, 3}});
  EXPECT_EQ(traces(Graph), (BlockOrder{0, 2, 1, 3, 4}));
}

TEST(Traces, RotateALoopToEndInItsTest) {
  FlowGraph Graph = graphOf({{0, 1}, {1, 2, 0.9}, {1, 4, 0.1}, {2, 3}, {3, 1}});
  EXPECT_EQ(traces(Graph), (BlockOrder{0, 2, 3, 1, 4}));
  EXPECT_EQ(traces(Graph, {false, 20}), (BlockOrder{0, 1, 2, 3, 4}));
}

TEST(Traces, LeaveABottomTestedLoopAlone) {
  FlowGraph Graph = graphOf({{0, 1}, {1, 2}, {2, 1, 0.9}, {2, 3, 0.1}});
  EXPECT_EQ(traces(Graph), (BlockOrder{0, 1, 2, 3}));
}

TEST(Traces, KeepGlueAgainstTheOdds) {
  FlowGraph Graph = graphOf({{0, 1, 0.01}, {0, 3, 0.99}, {1, 2}, {3, 2}});
  Graph[1].Glued = true;
  EXPECT_EQ(traces(Graph), (BlockOrder{0, 3, 1, 2}));
}

TEST(Traces, OrderUnlinkedTracesByFrequency) {
  EXPECT_EQ(traces(graphOf({{0, 1, 0.1}, {0, 2, 0.3}, {0, 3, 0.6}})),
            (BlockOrder{0, 3, 2, 1}));
}
