// `hotlane-set-price`: tells the register allocator that saving a register
// costs a push and a pop on every call. Stock takes it to be free on x86, so a
// value that outlives one rare call puts a frame on every path.
//
//   push rbx; mov rbx, rdi           test ...; jz rare
//   test ...; jz rare         =>     ...; ret
//   ...; pop rbx; ret          rare: push rdi; call f; pop rdi

#ifndef HOTLANE_CODEGEN_SAVEPRICE_H
#define HOTLANE_CODEGEN_SAVEPRICE_H

namespace llvm {
class MachineFunctionPass;
} // namespace llvm

namespace hotlane {

/// The first runs right before register allocation, and the second right after.
extern char PriceSavesID, ReleasePriceID;
llvm::MachineFunctionPass *createPriceSavesPass();
llvm::MachineFunctionPass *createReleasePricePass();

/// The option that holds the price. A user's own setting outranks ours.
constexpr char SavePriceOption[] = "regalloc-csr-first-time-cost";

} // namespace hotlane

#endif
