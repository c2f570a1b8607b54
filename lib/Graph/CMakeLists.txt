hotlane_component(HotlaneGraph PLAIN Edits.cpp FlowGraph.cpp)
