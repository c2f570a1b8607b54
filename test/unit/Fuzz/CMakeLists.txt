# With clang, the unit tests' build compiles the fuzzers. utils/sanitize links and runs them. With GCC the
# targets serve clang-tidy.
include(CheckIncludeFileCXX)
check_include_file_cxx(fuzzer/FuzzedDataProvider.h HOTLANE_HAS_LIBFUZZER)

get_property(components DIRECTORY "${PROJECT_SOURCE_DIR}" PROPERTY HOTLANE_COMPONENTS)
set(tool "$<FILTER:$<TARGET_OBJECTS:hotlane>,EXCLUDE,/(Main|Callgrind|Compare|Flags|Match|Merge|Report|Tune)[.]cpp|/Record/Record[.]cpp>")

foreach(name Callgrind LayoutList Metadata Report)
  add_library(${name}Fuzzer OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(${name}Fuzzer PRIVATE HotlaneSettings)
  target_include_directories(${name}Fuzzer PRIVATE "${PROJECT_SOURCE_DIR}/tools/hotlane")
  if(HOTLANE_HAS_LIBFUZZER)
    add_dependencies(hotlane-unit-tests ${name}Fuzzer)
  endif()

  add_executable(fuzz-${name} EXCLUDE_FROM_ALL)
  target_link_libraries(fuzz-${name} PRIVATE ${name}Fuzzer ${components} HotlaneProfile LLVM)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()
target_sources(fuzz-Report PRIVATE "${tool}")
target_sources(fuzz-Callgrind PRIVATE "${tool}")
