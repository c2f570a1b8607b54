// A profile speaks first, then a hint.

#include "hotlane/Frequency/Temperature.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/Function.h"
#include <cmath>

using namespace llvm;
using namespace hotlane;

static Temperature byProfile(uint64_t Count, const ProfileSummaryInfo *PSI) {
  Temperature::Level Is = Temperature::Unknown;
  if (Count == 0 || (PSI && PSI->isColdCount(Count)))
    Is = Temperature::Cold;
  else if (PSI && PSI->isHotCount(Count))
    Is = Temperature::Hot;
  return {Is, Origin::Profile, Count};
}

static Temperature ofFunction(const Function &F,
                              const ProfileSummaryInfo *PSI) {
  if (auto Entries = F.getEntryCount())
    return byProfile(Entries->getCount(), PSI);
  if (F.hasFnAttribute(Attribute::Cold))
    return {Temperature::Cold, Origin::Hint, {}};
  if (F.hasFnAttribute(Attribute::Hot))
    return {Temperature::Hot, Origin::Hint, {}};
  return {};
}

FunctionTemperature::FunctionTemperature(const Function &F,
                                         const ProfileSummaryInfo *PSI)
    : Temperature(ofFunction(F, PSI)), PSI(PSI) {
  if (std::optional<BranchProbability> Guess = readHeat(F); Guess && !Count)
    Chance = Guess->scale(1000) / 1000.0;
}

Temperature FunctionTemperature::ofBlock(double Frequency,
                                         std::optional<uint64_t> Runs,
                                         bool AgainstHint) const {
  // The exit of a loop is unlikely each time round, yet it runs.
  constexpr double RareInAnyCall = 0.1;
  if (By == Origin::Profile)
    return byProfile(Runs.value_or(0), PSI);
  if (Is == Cold || (AgainstHint && Frequency < RareInAnyCall))
    return {Cold, Origin::Hint, {}};
  return {};
}

bool FunctionTemperature::neverRan(double Frequency) const {
  return Count && PSI && PSI->hasProfileSummary() && !PSI->hasSampleProfile() &&
         Frequency * *Count < 0.5;
}

bool FunctionTemperature::isOutsideHotSet(double Frequency) const {
  // In millionths of all that the program runs.
  constexpr int HotSet = 999900;
  constexpr double RareInAnyCall = 0.02;
  return Count && PSI && Frequency < RareInAnyCall &&
         PSI->isColdCountNthPercentile(HotSet,
                                       std::llround(Frequency * *Count));
}

bool hotlane::goesAgainstHint(Origin From, BranchProbability Arm) {
  // Ten times what __builtin_expect gives, as passes merge and rescale hints.
  return From == Origin::Hint && Arm < BranchProbability(1, 200);
}
