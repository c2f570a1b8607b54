// The gate that a code generation pipeline owns, and the pass that feeds it.

#include "Takeover.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace hotlane;

char hotlane::TakeoverID;
char hotlane::TrackID;

namespace {

class Gate : public OptPassGate {
public:
  explicit Gate(std::vector<Replacement> Replacements)
      : Replacements(std::move(Replacements)) {}

  void install(LLVMContext &Context) {
    Previous = &Context.getOptPassGate();
    Context.setOptPassGate(*this);
  }

  void remove(LLVMContext &Context) { Context.setOptPassGate(*Previous); }

  void track(const Function &F) {
    Current = &F;
    Settled.clear();
  }

  bool isEnabled() const override { return true; }

  bool shouldRunPass(StringRef Name, StringRef Description) const override {
    for (auto [Ours, Runs] : Settled)
      if (Ours == Name)
        return Runs;

    bool Allowed = previousAllows(Name, Description);
    for (const Replacement &Pair : Replacements) {
      if (Pair.Stock != Name || !Current || Pair.Refusal(*Current))
        continue;
      bool OursRuns = previousAllows(Pair.Ours, Description);
      Settled.emplace_back(Pair.Ours, OursRuns);
      return Allowed && !OursRuns;
    }
    return Allowed;
  }

private:
  bool previousAllows(StringRef Name, StringRef Description) const {
    return !Previous->isEnabled() || Previous->shouldRunPass(Name, Description);
  }

  std::vector<Replacement> Replacements;
  OptPassGate *Previous = nullptr;
  const Function *Current = nullptr;
  mutable SmallVector<std::pair<StringRef, bool>, 2> Settled;
};

struct TakeoverPass : ImmutablePass {
  explicit TakeoverPass(std::vector<Replacement> Replacements)
      : ImmutablePass(TakeoverID), Owned(std::move(Replacements)) {}

  bool doInitialization(Module &M) override {
    Owned.install(M.getContext());
    return false;
  }

  bool doFinalization(Module &M) override {
    Owned.remove(M.getContext());
    return false;
  }

  Gate Owned;
};

struct TrackPass : FunctionPass {
  TrackPass() : FunctionPass(TrackID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    if (Pass *Takeover = getResolver()->getAnalysisIfAvailable(&TakeoverID))
      static_cast<TakeoverPass *>(Takeover)->Owned.track(F);
    return false;
  }
};

} // namespace

ImmutablePass *
hotlane::createTakeoverPass(std::vector<Replacement> Replacements) {
  return new TakeoverPass(std::move(Replacements));
}

FunctionPass *hotlane::createTrackPass() { return new TrackPass(); }
