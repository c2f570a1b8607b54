// LLVM's structural hash, with each callee's shape in place of its name.

#include "hotlane/Estimate/Twins.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/StructuralHash.h"

using namespace llvm;
using namespace hotlane;

stable_hash BodyHasher::ofCallee(const Function &Callee) {
  auto [Known, IsNew] = Callees.try_emplace(&Callee);
  if (IsNew)
    Known->second = stable_hash_combine(Callee.isDeclaration()
                                            ? stable_hash_name(Callee.getName())
                                            : StructuralHash(Callee),
                                        Callee.hasFnAttribute(Attribute::Cold));
  return Known->second;
}

stable_hash BodyHasher::of(const Function &F) {
  SmallVector<stable_hash, 64> Parts;
  auto IsCallee = [&](const Instruction *I, unsigned Operand) {
    const auto *Callee = dyn_cast<Function>(I->getOperand(Operand));
    if (!Callee || !isa<CallBase>(I))
      return false;
    Parts.push_back(ofCallee(*Callee));
    return true;
  };
  stable_hash Body = StructuralHashWithDifferences(F, IsCallee).FunctionHash;
  Parts.push_back(Body);
  // That hash is blind to the order of the blocks.
  SmallVector<unsigned> Position(F.getMaxBlockNumber());
  for (auto [At, BB] : enumerate(F))
    Position[BB.getNumber()] = At;
  for (const BasicBlock &BB : F) {
    Parts.push_back(succ_size(&BB));
    for (const BasicBlock *Next : successors(&BB))
      Parts.push_back(Position[Next->getNumber()]);
  }
  return stable_hash_combine(Parts);
}
