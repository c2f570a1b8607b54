# Last, because it links every component above.
add_subdirectory(Plugin)
