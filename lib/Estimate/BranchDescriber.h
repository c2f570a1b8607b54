// Fills in one branch's features: Features.cpp those of the whole branch, and
// Arms.cpp those of each arm.

#ifndef HOTLANE_ESTIMATE_BRANCHDESCRIBER_H
#define HOTLANE_ESTIMATE_BRANCHDESCRIBER_H

#include "hotlane/Estimate/Features.h"
#include "hotlane/Estimate/FunctionFacts.h"
#include "hotlane/Estimate/Terms.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace hotlane {

/// The straight code of an arm: its blocks up to the first test or join.
struct Run {
  llvm::SmallVector<const llvm::BasicBlock *, 4> Blocks;
  Work Done;
  const BlockFacts *Caller = nullptr;
  const llvm::StoreInst *Store = nullptr;
  /// The block with that test, or that join.
  const llvm::BasicBlock *Stop;
  bool Joins = false;
};

class BranchDescriber {
public:
  BranchDescriber(const llvm::Instruction &End, const FunctionFacts &Facts)
      : End(End), BB(*End.getParent()), Facts(Facts), Here(Facts.block(&BB)),
        L(Facts.LI.getLoopFor(&BB)), Test(End) {}

  std::optional<BranchFeatures> describe();

private:
  /// How far any walk goes, so that a branch takes constant time.
  static constexpr unsigned MaxSteps = 6;

  void describeSurroundings(SiteFeatures &Site) const;
  void describeLoop(SiteFeatures &Site) const;
  void describeCases(const llvm::SwitchInst &Switch, BranchFeatures &Out) const;
  void describeSource(const llvm::BranchInst &Branch,
                      BranchFeatures &Out) const;

  Run follow(const llvm::BasicBlock *Target) const;
  bool owns(const llvm::BasicBlock *Target) const;
  uint8_t edgeKind(const llvm::BasicBlock *Target, const Run &Code) const;
  uint8_t useOf(const llvm::Value *V, const llvm::BasicBlock *Target) const;
  uint8_t useOfObject(const llvm::BasicBlock &Target) const;
  uint8_t rewrites(const Run &Code) const;
  void describeArm(const llvm::BasicBlock *Target, const Run &Code,
                   ArmFeatures &Arm) const;
  void describeCall(const BlockFacts &Caller, ArmFeatures &Arm) const;
  void describeEnding(const Run &Code, ArmFeatures &Arm) const;
  void describeBeyond(const llvm::BasicBlock *Target, ArmFeatures &Arm) const;
  void describeGuard(const llvm::Loop &Entered, ArmFeatures &Arm) const;
  void describeEcho(BranchFeatures &Out) const;
  void describeResult(const llvm::BasicBlock *Target, ArmFeatures &Arm) const;
  void compareArms(llvm::ArrayRef<Run> Code, BranchFeatures &Out) const;

  const llvm::Instruction &End;
  const llvm::BasicBlock &BB;
  const FunctionFacts &Facts;
  const BlockFacts &Here;
  const llvm::Loop *L;
  Condition Test;
  llvm::SmallVector<const llvm::BasicBlock *, 2> Targets;
};

} // namespace hotlane

#endif
