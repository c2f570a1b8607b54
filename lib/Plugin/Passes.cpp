// Names the code generator's passes, and builds each from the options.

#include "Hooks.h"
#include "Options.h"
#include "Takeover.h"
#include "hotlane/CodeGen/HedgePass.h"
#include "hotlane/CodeGen/MergePass.h"
#include "hotlane/CodeGen/Parts.h"
#include "hotlane/CodeGen/SavePrice.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;
using namespace hotlane;

void hotlane::registerCodeGenPasses() {
  auto Describe = [](StringRef Argument, StringRef Name, const char &ID,
                     PassInfo::NormalCtor_t Create) {
    return PassInfo(Name, Argument, &ID, Create, /*isCFGOnly=*/false,
                    /*is_analysis=*/false);
  };
  static const PassInfo Passes[] = {
      Describe("hotlane-prepare", "Hotlane Prepare Frequencies", PrepareID,
               []() -> Pass * { return createPreparePass(prepareOptions()); }),
      Describe("hotlane-takeover", "Hotlane Takeover Gate", TakeoverID,
               []() -> Pass * { return createTakeoverPass({}); }),
      Describe("hotlane-track", "Hotlane Track Function", TrackID,
               []() -> Pass * { return createTrackPass(); }),
      Describe(
          "hotlane-verify-unwind", "Hotlane Verify Unwinding", VerifyUnwindID,
          []() -> Pass * { return createVerifyUnwindPass(verifyOptions()); }),
      Describe("hotlane-carry", "Hotlane Carry Frequencies", CarryID,
               []() -> Pass * { return createCarryPass(carryOptions()); }),
      Describe("hotlane-hedge", "Hotlane Hedge Frequencies", HedgeID,
               []() -> Pass * { return createHedgePass(); }),
      Describe("hotlane-set-price", "Hotlane Price Saved Registers",
               PriceSavesID, []() -> Pass * { return createPriceSavesPass(); }),
      Describe("hotlane-release-price", "Hotlane Release Price", ReleasePriceID,
               []() -> Pass * { return createReleasePricePass(); }),
      Describe("hotlane-merge", "Hotlane Merge Tails", MergeID,
               []() -> Pass * { return createMergePass(layoutOptions()); }),
      Describe("hotlane-parts", "Hotlane Split Function", SplitID,
               []() -> Pass * { return createSplitPass(); }),
      Describe("hotlane-layout", "Hotlane Block Layout", LayoutID,
               []() -> Pass * { return createLayoutPass(layoutOptions()); }),
      Describe(
          "hotlane-false-deps", "Hotlane Clear False Dependencies", FalseDepsID,
          []() -> Pass * { return createFalseDepsPass(falseDepsOptions()); }),
  };
  for (const PassInfo &Info : Passes)
    PassRegistry::getPassRegistry()->registerPass(Info);
}
