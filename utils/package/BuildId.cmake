# cmake -DPLUGIN=... -DFOLDER=... -DHOTLANE_LLVM_MAJOR=... -P BuildId.cmake
# Writes the files that hold a hash of the plugin.
file(SHA1 "${PLUGIN}" build_id)
string(SUBSTRING "${build_id}" 0 7 digits)
math(EXPR build_number "0x${digits} + 1")
foreach(name hotlane.cfg build-id.h)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/${name}.in" "${FOLDER}/${name}" @ONLY)
endforeach()
