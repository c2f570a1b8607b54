// LLVM reads the price from an option, which all threads share. So threads
// allocate at the same time only while their functions want the same price.

#include "hotlane/CodeGen/SavePrice.h"
#include "hotlane/CodeGen/LayoutChoice.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"
#include <condition_variable>
#include <mutex>

using namespace llvm;
using namespace hotlane;

char hotlane::PriceSavesID;
char hotlane::ReleasePriceID;

namespace {

/// Holds the option at one value for as long as it lives.
class Lease {
public:
  explicit Lease(unsigned Price) {
    std::unique_lock Lock(Guard);
    AllEnded.wait(Lock, [&] { return !Holders || option() == Price; });
    if (Holders++ == 0)
      option() = Price;
  }

  Lease(const Lease &) = delete;
  Lease &operator=(const Lease &) = delete;

  ~Lease() {
    std::scoped_lock Lock(Guard);
    if (--Holders)
      return;
    option() = 0;
    AllEnded.notify_all();
  }

private:
  static unsigned &option() {
    static auto *Option = static_cast<cl::opt<unsigned> *>(
        cl::getRegisteredOptions().lookup(SavePriceOption));
    return Option->getValue();
  }

  static inline std::mutex Guard;
  static inline std::condition_variable AllEnded;
  static inline unsigned Holders = 0;
};

} // namespace

/// The lease of the function that this thread is compiling.
static thread_local std::optional<Lease> Current;

static bool trustsFrequencies(MachineFunction &MF,
                              const MachineLoopInfo &Loops) {
  if (MF.getFunction().hasProfileData())
    return true;
  // A longer function saves every register anyway, and would only spill more.
  constexpr unsigned MostBlocks = 50;
  if (MF.size() > MostBlocks)
    return false;
  // A guess gives too little to a loop with several entries, and its values
  // would be spilled to spare one push.
  ReversePostOrderTraversal<MachineBasicBlock *> Order(&MF.front());
  return !containsIrreducibleCFG<MachineBasicBlock *>(Order, Loops);
}

namespace {

struct PriceSavesPass : MachineFunctionPass {
  PriceSavesPass() : MachineFunctionPass(PriceSavesID) {}
  // A pipeline may be cut short before the second pass.
  ~PriceSavesPass() override { Current.reset(); }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    // LLVM's unit is 2^-14 of the frequency of the function's entry.
    constexpr unsigned PushAndPop = 2 << 14;
    const Function &F = MF.getFunction();
    // A spill takes more bytes than a push, of code and perhaps of stack.
    bool Priced = takesFrequencies(F) && !F.hasOptSize() &&
                  !F.hasFnAttribute("warn-stack-size") &&
                  trustsFrequencies(
                      MF, getAnalysis<MachineLoopInfoWrapperPass>().getLI()) &&
                  !skipFunction(F);
    Current.emplace(Priced ? PushAndPop : 0);
    return false;
  }
};

struct ReleasePricePass : MachineFunctionPass {
  ReleasePricePass() : MachineFunctionPass(ReleasePriceID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &) override {
    Current.reset();
    return false;
  }
};

} // namespace

MachineFunctionPass *hotlane::createPriceSavesPass() {
  return new PriceSavesPass;
}

MachineFunctionPass *hotlane::createReleasePricePass() {
  return new ReleasePricePass;
}
