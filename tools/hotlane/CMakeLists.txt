# Each folder but Run is one subcommand, and registers itself with hotlane::Command.
add_executable(hotlane
  Main.cpp
  Compare/Compare.cpp
  Compare/Results.cpp
  Compare/Timing.cpp
  Flags/Flags.cpp
  Report/Drawing.cpp
  Report/Explain.cpp
  Report/Json.cpp
  Report/Read.cpp
  Report/Report.cpp
  Report/Summary.cpp
  Run/Callgrind.cpp
  Run/Code.cpp
  Run/Counts.cpp
  Run/Descendants.cpp
  Run/Files.cpp
  Run/Interrupt.cpp
  Run/Process.cpp
  Run/Progress.cpp
  Run/Runner.cpp
)
target_include_directories(hotlane PRIVATE .)
target_link_libraries(hotlane PRIVATE HotlaneSettings HotlaneGraph HotlaneLayout HotlaneSupport LLVM)

# The report's page is compiled into the tool.
foreach(part html css js)
  file(READ Report/page/page.${part} page_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Report/page/page.${part})
endforeach()
configure_file(Report/page/Page.inc.in Page.inc @ONLY)
target_include_directories(hotlane PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
