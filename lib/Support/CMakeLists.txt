hotlane_component(HotlaneSupport Scope.cpp)
