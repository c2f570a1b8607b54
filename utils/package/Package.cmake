# Everything that users take: the config files, the CMake and pkg-config
# packages, the install rules and the .deb. The build tree has the layout of the
# installed one, and no file names a path outside it, so either can be moved.
include(CMakePackageConfigHelpers)
set(templates "${CMAKE_CURRENT_LIST_DIR}")
set(tree "${PROJECT_BINARY_DIR}")

set(hashed "${tree}/share/hotlane/hotlane.cfg" "${tree}/share/hotlane/build-id.h")
add_custom_command(OUTPUT ${hashed}
  COMMAND "${CMAKE_COMMAND}" -DPLUGIN=$<TARGET_FILE:Hotlane> "-DFOLDER=${tree}/share/hotlane"
          -DHOTLANE_LLVM_MAJOR=${HOTLANE_LLVM_MAJOR} -P "${templates}/BuildId.cmake"
  DEPENDS Hotlane "${templates}/BuildId.cmake" "${templates}/hotlane.cfg.in" "${templates}/build-id.h.in"
  VERBATIM)
add_custom_target(hotlane-config ALL DEPENDS ${hashed})
# The tool hands out these files, so neither is of use without the other.
add_dependencies(hotlane hotlane-config)
configure_file("${templates}/run-linker" "${tree}/share/hotlane/linkers/ld.lld" COPYONLY)
foreach(linker ld64.lld lld-link wasm-ld ld.bfd ld.gold ld.mold)
  file(CREATE_LINK ld.lld "${tree}/share/hotlane/linkers/${linker}" SYMBOLIC)
endforeach()
foreach(config hotlane-compile counted optimize record sampled)
  configure_file("${templates}/${config}.cfg" "${tree}/share/hotlane/${config}.cfg" COPYONLY)
endforeach()
configure_file("${templates}/hotlane.1.in" "${tree}/share/man/man1/hotlane.1" @ONLY)
configure_file("${templates}/hotlane.pc.in" "${tree}/lib/pkgconfig/hotlane.pc" @ONLY)
configure_file("${templates}/HotlaneConfig.cmake.in" "${tree}/lib/cmake/Hotlane/HotlaneConfig.cmake" @ONLY)
write_basic_package_version_file("${tree}/lib/cmake/Hotlane/HotlaneConfigVersion.cmake"
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

if(NOT PROJECT_IS_TOP_LEVEL)
  include("${tree}/lib/cmake/Hotlane/HotlaneConfig.cmake")
  if(NOT TARGET Hotlane::Plugin)
    message(FATAL_ERROR "${Hotlane_NOT_FOUND_MESSAGE}")
  endif()
  add_dependencies(Hotlane::Plugin hotlane-config)
  return()
endif()

# The tool must find a libLLVM that is outside the system's folders.
set_target_properties(hotlane PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS hotlane Hotlane RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY "${tree}/lib/cmake" "${tree}/lib/pkgconfig" DESTINATION lib)
install(DIRECTORY "${tree}/share/hotlane" "${tree}/share/man" DESTINATION share USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs/ DESTINATION share/doc/hotlane)
install(FILES LICENSE DESTINATION share/doc/hotlane RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME hotlane)
set(CPACK_PACKAGE_CONTACT "The Hotlane project" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION "A plugin for clang, llc, lld and rustc, and a tool that measures and explains it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps names libLLVM's package on some runs and not on others.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "clang-${HOTLANE_LLVM_MAJOR}, lld-${HOTLANE_LLVM_MAJOR}, libllvm${HOTLANE_LLVM_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, valgrind")
include(CPack)
