# The tools behind utils/train. Neither is installed.
add_library(HotlaneCollect MODULE Collect.cpp)
target_link_libraries(HotlaneCollect PRIVATE HotlaneSettings)
set_target_properties(HotlaneCollect PROPERTIES PREFIX "")

add_executable(hotlane-extract Extract.cpp)
target_link_libraries(hotlane-extract PRIVATE HotlaneSettings HotlaneEstimate HotlaneHints HotlaneSupport LLVM)
