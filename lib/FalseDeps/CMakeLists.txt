# The part that knows no LLVM IR, which the unit tests link by itself.
hotlane_component(HotlaneStalls PLAIN
  Clearance.cpp
  Stalls.cpp
)

hotlane_component(HotlaneFalseDeps
  FalseDepsPass.cpp
  Fixes.cpp
  Hazards.cpp
  X86Model.cpp
)
