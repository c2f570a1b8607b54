get_property(components DIRECTORY "${PROJECT_SOURCE_DIR}" PROPERTY HOTLANE_COMPONENTS)

# libLLVM is not linked: the host supplies it, and rustc's has another name.
add_library(Hotlane MODULE
  Options.cpp
  Passes.cpp
  Pipeline.cpp
  Plugin.cpp
)
target_link_libraries(Hotlane PRIVATE HotlaneSettings ${components})
set_target_properties(Hotlane PROPERTIES PREFIX "")
