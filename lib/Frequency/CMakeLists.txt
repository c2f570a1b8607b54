hotlane_component(HotlaneFrequency
  Annotate.cpp
  FrequencyPass.cpp
  Metadata.cpp
)
