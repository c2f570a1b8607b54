# Each folder is one subcommand, and registers itself with hotlane::Command.
add_executable(hotlane
  Main.cpp
)
target_include_directories(hotlane PRIVATE .)
target_link_libraries(hotlane PRIVATE HotlaneSettings LLVM)
