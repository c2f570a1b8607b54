hotlane_component(HotlaneCodeGen
  CarryPass.cpp
  LayoutChoice.cpp
  Origins.cpp
  PreparePass.cpp
  Takeover.cpp
)
