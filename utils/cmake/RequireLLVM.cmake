# Finds the LLVM of utils/llvm-major, or stops. A plugin loads only into the
# major it was built for.
set(major_file "${PROJECT_SOURCE_DIR}/utils/llvm-major")
file(STRINGS "${major_file}" HOTLANE_LLVM_MAJOR)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${major_file}")

# No version is passed to find_package: it would pass over an LLVM_DIR of
# another major in silence and pick a different installation.
if(NOT LLVM_DIR)
  find_program(HOTLANE_LLVM_CONFIG NAMES llvm-config-${HOTLANE_LLVM_MAJOR} llvm-config)
  if(HOTLANE_LLVM_CONFIG)
    execute_process(COMMAND "${HOTLANE_LLVM_CONFIG}" --cmakedir
      OUTPUT_VARIABLE llvm_hint OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
elseif(NOT EXISTS "${LLVM_DIR}/LLVMConfig.cmake")
  message(FATAL_ERROR "LLVM_DIR is ${LLVM_DIR}, which holds no LLVMConfig.cmake.")
endif()
find_package(LLVM CONFIG QUIET HINTS "${llvm_hint}")

if(NOT LLVM_VERSION_MAJOR EQUAL HOTLANE_LLVM_MAJOR)
  set(found "none")
  if(LLVM_FOUND)
    set(found "LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}")
  endif()
  unset(LLVM_DIR CACHE)
  unset(HOTLANE_LLVM_CONFIG CACHE)
  message(FATAL_ERROR
    "Hotlane needs LLVM ${HOTLANE_LLVM_MAJOR}, but found ${found}. Install "
    "llvm-${HOTLANE_LLVM_MAJOR}-dev, or set LLVM_DIR to the lib/cmake/llvm "
    "folder of an LLVM ${HOTLANE_LLVM_MAJOR}.")
endif()
message(STATUS "Hotlane: using LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}")
