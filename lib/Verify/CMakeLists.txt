hotlane_component(HotlaneVerify
  Effects.cpp
  Flow.cpp
  Unwind.cpp
  Values.cpp
  Verify.cpp
)
