hotlane_component(HotlaneSupport Annotations.cpp Names.cpp Scope.cpp)
