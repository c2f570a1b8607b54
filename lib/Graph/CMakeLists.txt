hotlane_component(HotlaneGraph Edits.cpp FlowGraph.cpp)
