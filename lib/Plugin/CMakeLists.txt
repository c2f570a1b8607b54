get_property(components DIRECTORY "${PROJECT_SOURCE_DIR}" PROPERTY HOTLANE_COMPONENTS)

add_library(HotlanePlugin STATIC
  HostCheck.cpp
  Ident.cpp
  LTOGuard.cpp
  Options.cpp
  Passes.cpp
  Pipeline.cpp
  Plugin.cpp
  Probes.cpp
  Takeover.cpp
  Training.cpp
)
target_link_libraries(HotlanePlugin PRIVATE HotlaneSettings ${components})
target_precompile_headers(HotlanePlugin REUSE_FROM hotlane-compiler-headers)

# Weak references let any host load the plugin, and HostCheck.cpp then speak.
find_program(HOTLANE_OBJCOPY llvm-objcopy HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)
set(weakened "${CMAKE_CURRENT_BINARY_DIR}/weakened.a")
add_custom_command(OUTPUT "${weakened}"
  COMMAND "${HOTLANE_OBJCOPY}" --regex "--weaken-symbol=_Z[A-Z]*4llvm.*"
          $<TARGET_FILE:HotlanePlugin> "${weakened}"
  DEPENDS HotlanePlugin VERBATIM)

# libLLVM is not linked: the host supplies it, and rustc's has another name.
add_library(Hotlane MODULE "${weakened}")
target_link_libraries(Hotlane PRIVATE HotlaneSettings ${CMAKE_DL_LIBS}
  -Wl,--whole-archive "${weakened}" -Wl,--no-whole-archive)
set_target_properties(Hotlane PROPERTIES PREFIX "" LINKER_LANGUAGE CXX)
