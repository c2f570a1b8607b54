hotlane_unit_test(Layout
  SOURCES GraphTest.cpp PlanTest.cpp TracesTest.cpp
  COMPONENTS HotlaneGraph HotlaneLayout)
