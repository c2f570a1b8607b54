# Each folder is one subcommand, and registers itself with hotlane::Command.
add_executable(hotlane
  Main.cpp
  Compare/Callgrind.cpp
  Compare/Code.cpp
  Compare/Compare.cpp
  Compare/Counts.cpp
  Compare/Results.cpp
  Compare/Runner.cpp
  Compare/Timing.cpp
  Flags/Flags.cpp
)
target_include_directories(hotlane PRIVATE .)
target_link_libraries(hotlane PRIVATE HotlaneSettings LLVM)
