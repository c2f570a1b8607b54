find_program(HOTLANE_LIT NAMES lit llvm-lit HINTS "${LLVM_TOOLS_BINARY_DIR}")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-hotlane
  COMMAND "${HOTLANE_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/unit"
  DEPENDS Hotlane hotlane hotlane-config
  USES_TERMINAL)

find_package(GTest QUIET)
if(GTest_FOUND)
  add_subdirectory(unit)
endif()
