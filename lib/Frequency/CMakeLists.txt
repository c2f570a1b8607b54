hotlane_component(HotlaneFrequency
  Frequencies.cpp
  FrequencyPass.cpp
  Metadata.cpp
  Publish.cpp
  Temperature.cpp
)
