// `hotlane-hedge`: shows the register allocator longer inner loops than the
// estimate says. A guess at a trip count is rough, and spill code inside a loop
// that turns out long costs far more than spill code round one that does not.

#ifndef HOTLANE_CODEGEN_HEDGEPASS_H
#define HOTLANE_CODEGEN_HEDGEPASS_H

namespace llvm {
class MachineFunctionPass;
} // namespace llvm

namespace hotlane {

extern char HedgeID;
llvm::MachineFunctionPass *createHedgePass();

} // namespace hotlane

#endif
