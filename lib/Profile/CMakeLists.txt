# Only the tool uses it, so it is no component of the plugin.
add_library(HotlaneProfile OBJECT
  FlowSolver.cpp
  FunctionFit.cpp
  Minimize.cpp
  TimeToCounts.cpp
)
target_link_libraries(HotlaneProfile PUBLIC HotlaneSettings)
target_precompile_headers(HotlaneProfile REUSE_FROM hotlane-plain-headers)
