# cmake -DPLUGIN=... -DFOLDER=... -DHOTLANE_LLVM_MAJOR=... -P BuildId.cmake
# Writes the files that hold a hash of the plugin.
file(SHA1 "${PLUGIN}" build_id)
# C89 allows no line number above 32767, so it takes two.
string(SUBSTRING "${build_id}" 0 7 digits)
math(EXPR build_high "(0x${digits} >> 14) + 1")
math(EXPR build_low "(0x${digits} & 0x3fff) + 1")
foreach(name hotlane.cfg build-id.h)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/${name}.in" "${FOLDER}/${name}" @ONLY)
endforeach()
