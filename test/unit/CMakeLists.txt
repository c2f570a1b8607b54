# The unit tests run with assertions on, so they get their own copy of each
# component that they use. Without optimization it is quick to build.
add_library(HotlaneAssertions INTERFACE)
target_link_libraries(HotlaneAssertions INTERFACE HotlaneSettings)
target_compile_options(HotlaneAssertions INTERFACE -O0 -UNDEBUG)
function(hotlane_checked_copy component)
  if(TARGET ${component}Checked)
    return()
  endif()
  get_target_property(folder ${component} SOURCE_DIR)
  get_target_property(sources ${component} SOURCES)
  list(TRANSFORM sources PREPEND "${folder}/" REGEX "^[^/]")
  add_library(${component}Checked OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${component}Checked PUBLIC HotlaneAssertions)
  # Or clang-tidy would read each file twice.
  set_target_properties(${component}Checked PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${component}Checked PUBLIC
    $<TARGET_PROPERTY:${component},INCLUDE_DIRECTORIES>)
endfunction()

# hotlane_unit_test(NAME SOURCES ... COMPONENTS ...); lit runs NAMETests.
add_custom_target(hotlane-unit-tests)
add_dependencies(check-hotlane hotlane-unit-tests)
function(hotlane_unit_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;COMPONENTS" ${ARGN})
  add_executable(${name}Tests EXCLUDE_FROM_ALL ${ARG_SOURCES})
  target_link_libraries(${name}Tests PRIVATE HotlaneAssertions LLVM GTest::gtest_main)
  foreach(component IN LISTS ARG_COMPONENTS)
    hotlane_checked_copy(${component})
    target_link_libraries(${name}Tests PRIVATE ${component}Checked)
  endforeach()
  target_include_directories(${name}Tests PRIVATE "${PROJECT_SOURCE_DIR}/test/unit")
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/unit")
  add_dependencies(hotlane-unit-tests ${name}Tests)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

configure_file(../lit.site.cfg.py.in lit.site.cfg.py @ONLY)
