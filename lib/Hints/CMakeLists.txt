hotlane_component(HotlaneHints Hints.cpp SourcePass.cpp SourceShape.cpp)
