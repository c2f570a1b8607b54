hotlane_component(HotlaneEstimate
  Arms.cpp
  Conditions.cpp
  Estimate.cpp
  Features.cpp
  Forest.cpp
  FunctionFacts.cpp
  Heat.cpp
  ModuleFacts.cpp
  Operands.cpp
  Rules.cpp
  Terms.cpp
  Trips.cpp
  Twins.cpp
  Votes.cpp
  Words.cpp
)
hotlane_component(HotlaneSchemaCheck SchemaCheck.cpp)
