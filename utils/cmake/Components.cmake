# The compiler settings that all of Hotlane's targets share.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# A new compiler's headers call functions that the distribution's libstdc++, the
# oldest one here, lacks. Those alone are linked in; the rest is shared with LLVM.
find_library(HOTLANE_LIBSTDCXX libstdc++.so.6 REQUIRED)
file(GLOB runtimes "${HOTLANE_LIBSTDCXX}.*")
list(SORT runtimes COMPARE NATURAL)
list(GET runtimes 0 oldest)
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES
  " \"${oldest}\" -static-libstdc++ -Wl,--exclude-libs,libstdc++.a")

separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
add_library(HotlaneSettings INTERFACE)
target_include_directories(HotlaneSettings INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_include_directories(HotlaneSettings SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(HotlaneSettings INTERFACE
  ${llvm_definitions} HOTLANE_VERSION="${PROJECT_VERSION}")
# rustc's LLVM has no RTTI. Fused arithmetic would make plans depend on the host.
target_compile_options(HotlaneSettings INTERFACE
  -fno-rtti -fno-exceptions -ffp-contract=off -Wall -Wextra -Wno-unused-parameter)

# Parsing LLVM's headers is most of the time that a build or a lint takes.
set(plain_headers <map> <string> <vector> <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>
  <llvm/Support/CommandLine.h> <llvm/Support/Error.h> <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>)
set(compiler_headers <llvm/Analysis/LoopInfo.h> <llvm/Analysis/OptimizationRemarkEmitter.h>
  <llvm/CodeGen/MachineFunctionPass.h> <llvm/CodeGen/TargetInstrInfo.h> <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/IR/PatternMatch.h>)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(kind plain compiler)
  add_library(hotlane-${kind}-headers OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
  target_link_libraries(hotlane-${kind}-headers PRIVATE HotlaneSettings)
  target_precompile_headers(hotlane-${kind}-headers PRIVATE ${${kind}_headers})
endforeach()

# hotlane_component(NAME [PLAIN] SOURCE...) makes one folder of lib/ an object
# library. A plain one works on numbers, and knows no IR.
function(hotlane_component name)
  cmake_parse_arguments(ARG PLAIN "" "" ${ARGN})
  add_library(${name} OBJECT ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC HotlaneSettings)
  if(ARG_PLAIN)
    target_precompile_headers(${name} REUSE_FROM hotlane-plain-headers)
  else()
    target_precompile_headers(${name} REUSE_FROM hotlane-compiler-headers)
  endif()
  set_property(DIRECTORY "${PROJECT_SOURCE_DIR}" APPEND PROPERTY HOTLANE_COMPONENTS ${name})
endfunction()
