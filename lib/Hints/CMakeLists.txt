hotlane_component(HotlaneHints Hints.cpp KeepSelects.cpp SourcePass.cpp SourceShape.cpp)
