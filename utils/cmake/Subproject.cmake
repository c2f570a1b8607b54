# Under FetchContent or add_subdirectory, drops the outer project's settings.
# The plugin runs inside the compiler, where that project's sanitizers, standard
# library, LTO or debug build would break it or slow it down.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release)
  foreach(flags CXX_FLAGS EXE_LINKER_FLAGS MODULE_LINKER_FLAGS)
    set(CMAKE_${flags} "")
  endforeach()
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
  set(CMAKE_UNITY_BUILD OFF)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES LINK_OPTIONS)
    set_property(DIRECTORY PROPERTY ${property} "")
  endforeach()
endif()
