cmake_minimum_required(VERSION 4.4)
project(Hotlane VERSION 0.3.0 LANGUAGES C CXX
  DESCRIPTION "Block layout and false-dependency removal for stock LLVM")

include(utils/cmake/RequireCompiler.cmake)
include(utils/cmake/RequireLLVM.cmake)
include(utils/cmake/Subproject.cmake)
include(utils/cmake/Components.cmake)

add_subdirectory(lib)
add_subdirectory(tools/hotlane)
add_subdirectory(tools/train EXCLUDE_FROM_ALL)
include(utils/package/Package.cmake)

option(HOTLANE_TESTS "Add the check-hotlane target" ${PROJECT_IS_TOP_LEVEL})
if(HOTLANE_TESTS)
  add_subdirectory(test)
endif()
