# Run and Profile hold what the subcommands share. Each subcommand registers itself with hotlane::Command.
add_executable(hotlane
  Main.cpp
  Compare/Compare.cpp
  Compare/Gate.cpp
  Compare/Results.cpp
  Compare/Timing.cpp
  Flags/Flags.cpp
  Flags/Installation.cpp
  Profile/Counted.cpp
  Profile/Folder.cpp
  Profile/Measured.cpp
  Profile/Merge.cpp
  Profile/Sampled.cpp
  Profile/Times.cpp
  Record/Convert.cpp
  Record/Events.cpp
  Record/Finder.cpp
  Record/PerfData.cpp
  Record/Record.cpp
  Record/Recordable.cpp
  Record/Sampler.cpp
  Report/Drawing.cpp
  Report/Explain.cpp
  Report/Guesses.cpp
  Report/Json.cpp
  Report/Measure.cpp
  Report/Read.cpp
  Report/Report.cpp
  Report/Summary.cpp
  Run/Callgrind.cpp
  Run/Code.cpp
  Run/Counts.cpp
  Run/Descendants.cpp
  Run/Disassembler.cpp
  Run/Files.cpp
  Run/Interrupt.cpp
  Run/Process.cpp
  Run/Progress.cpp
  Run/Runner.cpp
  Tune/Build.cpp
  Tune/Match.cpp
  Tune/Tune.cpp
)
target_include_directories(hotlane PRIVATE .)
# A precompiled header needs the flags that it was made with, and so no -fPIE.
set_target_properties(hotlane PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(hotlane PRIVATE -fPIC)
target_precompile_headers(hotlane REUSE_FROM hotlane-plain-headers)
target_link_libraries(hotlane PRIVATE HotlaneSettings HotlaneGraph HotlaneLayout HotlaneProfile HotlaneSupport LLVM)

# The report's page is compiled into the tool.
foreach(part page.html page.css page.js address.js pictures.js findings.js list.js start.js)
  file(READ Report/page/${part} text)
  cmake_path(GET part EXTENSION kind)
  string(APPEND page${kind} "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Report/page/${part})
endforeach()
configure_file(Report/page/Page.inc.in Page.inc @ONLY)
target_include_directories(hotlane PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
