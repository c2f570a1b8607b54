// The command-line options, as the structs that the passes take.

#ifndef HOTLANE_PLUGIN_OPTIONS_H
#define HOTLANE_PLUGIN_OPTIONS_H

#include "Probes.h"
#include "hotlane/CodeGen/CarryPass.h"
#include "hotlane/CodeGen/LayoutPass.h"
#include "hotlane/CodeGen/PreparePass.h"
#include "hotlane/FalseDeps/FalseDepsPass.h"
#include "hotlane/Transforms/SelectPass.h"
#include "hotlane/Verify/Verify.h"

namespace hotlane {

/// False when all three switches are off: then nothing joins any pipeline.
bool anyStepEnabled();
bool falseDepsEnabled();

FrequencyOptions frequencyOptions();
PrepareOptions prepareOptions();
CarryOptions carryOptions();
VerifyOptions verifyOptions();
LayoutOptions layoutOptions();
FalseDepsOptions falseDepsOptions();

/// The IR changes that trade size for speed.
struct GrowthOptions {
  bool Inline = false, RarePaths = false, ThreadStates = false;
};

GrowthOptions growthOptions();
SelectOptions selectOptions();
bool keepsAllSelects();
bool ordersFunctions();
bool pricesSaves();
ProbeMode probeMode();
/// Where a training build leaves its counts, or empty.
std::string trainingFolder();

} // namespace hotlane

#endif
