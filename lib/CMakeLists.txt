add_subdirectory(Support)
add_subdirectory(Verify)
add_subdirectory(Graph)
add_subdirectory(Layout)
add_subdirectory(Profile)
add_subdirectory(Hints)
add_subdirectory(Estimate)
add_subdirectory(Frequency)
add_subdirectory(Transforms)
add_subdirectory(CodeGen)
add_subdirectory(FalseDeps)

# Last, because it links every component above.
add_subdirectory(Plugin)
