# Stops at once on a compiler that is too old, rather than deep in a header.
block()
  set(oldest_GNU 16)
  set(oldest_Clang 22)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_CXX_COMPILER_ID}}")
    message(FATAL_ERROR
      "Hotlane needs GCC ${oldest_GNU} or clang ${oldest_Clang} to build, but "
      "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}. Configure "
      "a new build folder with CXX set to a newer compiler.")
  endif()
endblock()
