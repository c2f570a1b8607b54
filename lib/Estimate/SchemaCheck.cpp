// Stops the build if a model was trained on other features. It is no part of
// the tools that utils/train builds in order to mend that.

#include "hotlane/Estimate/Schema.h"

#define SCHEMA(Hash)                                                           \
  static_assert(Hash == hotlane::SchemaHash,                                   \
                "the features have changed: run utils/train/train");
#include "Models/Branches.inc"
#include "Models/Functions.inc"
#include "Models/Switches.inc"
