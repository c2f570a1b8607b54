hotlane_component(HotlaneSupport Names.cpp Scope.cpp)
