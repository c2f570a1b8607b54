# hotlane_unit_test(NAME SOURCES ... COMPONENTS ...); lit runs NAMETests.
add_custom_target(hotlane-unit-tests)
add_dependencies(check-hotlane hotlane-unit-tests)
function(hotlane_unit_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;COMPONENTS" ${ARGN})
  add_executable(${name}Tests EXCLUDE_FROM_ALL ${ARG_SOURCES})
  target_link_libraries(${name}Tests PRIVATE
    HotlaneSettings ${ARG_COMPONENTS} LLVM GTest::gtest_main)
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
