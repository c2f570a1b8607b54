hotlane_component(HotlaneLayout PLAIN
  Alignment.cpp
  Arrange.cpp
  Budget.cpp
  Copying.cpp
  Cost.cpp
  FallThroughs.cpp
  Plan.cpp
  Record.cpp
  Refine.cpp
  Shuffle.cpp
  Splitting.cpp
  Traces.cpp
)
