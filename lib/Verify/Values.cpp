// Proves that a rewrite inside blocks changed no value that anything uses, by
// running the old and the new code side by side on symbols.
//
//     old                 new                 old rax     new rax
//     mov  al, [p]        movzx eax, [p]      x x x A     0 0 0 A
//     mov  [q], al        mov   [q], al       both store A: fine
//     ret  eax            ret   eax           x is not 0: a fault
//
// Opaque instructions must come in the same order and get the same inputs.
// Between blocks, all that is kept of a lane is whether its two values agree,
// and that is iterated to a fixed point. Liveness is never computed: a lane was
// dead if its difference reaches no input.

#include "Effects.h"
#include "hotlane/Verify/Verify.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;
using namespace hotlane;

namespace {

/// How a lane's new value stands to its old one. Where paths meet, the greatest
/// holds.
enum class Relation : uint8_t { WasUndefined, Same, Differs };
using Relations = std::vector<Relation>;

/// Below 256, the byte itself.
using Symbol = uint64_t;
constexpr Symbol Undefined = 256;

Relation relate(Symbol Old, Symbol New) {
  if (Old == Undefined)
    return Relation::WasUndefined;
  return Old == New ? Relation::Same : Relation::Differs;
}

/// One version of a block, part of the way through.
struct Side {
  ArrayRef<Effect> Rest;
  std::vector<Symbol> Values;

  Symbol read(Source From, Symbol FirstResult = 0) const {
    if (From.Kind == Source::Undefined)
      return Undefined;
    if (From.Kind == Source::Copy)
      return Values[From.Number];
    return From.Number + (From.Kind == Source::Result ? FirstResult : 0);
  }

  void step(Symbol FirstResult = 0) {
    const Effect &E = Rest.consume_front();
    SmallVector<Symbol, 16> Written;
    for (auto [To, From] : E.Writes)
      Written.push_back(read(From, FirstResult));
    for (auto [Write, Value] : zip_equal(E.Writes, Written))
      Values[Write.first] = Value;
  }

  /// Runs up to the next opaque instruction, if there is one.
  const Effect *nextOpaque() {
    while (!Rest.empty() && !Rest.front().Operation)
      step();
    return Rest.empty() ? nullptr : &Rest.front();
  }
};

class Prover {
public:
  Prover(const FunctionEffects &Before, const FunctionEffects &After)
      : Before(Before), After(After), AtEntry(Before.Blocks.size()) {}

  Error run() {
    AtEntry[Before.Entry].assign(Before.LaneNames.size(), Relation::Same);
    Work.insert(Before.Entry);
    while (!Work.empty()) {
      unsigned Block = Work.extract(Work.begin()).value();
      if (Error Failure = runBlock(Block))
        return createStringError("in bb." + Twine(Block) + ", " +
                                 toString(std::move(Failure)));
    }
    return Error::success();
  }

private:
  Error runBlock(unsigned Block) {
    const BlockEffects &Was = Before.Blocks[Block], &Is = After.Blocks[Block];
    if (Was.Successors != Is.Successors || Was.Pads != Is.Pads)
      return createStringError("the successors changed");
    Old = {Was.Effects, {}};
    New = {Is.Effects, {}};
    Symbol Fresh = Undefined + 1;
    for (Relation Known : AtEntry[Block]) {
      Old.Values.push_back(Known == Relation::WasUndefined ? Undefined : Fresh);
      New.Values.push_back(Known == Relation::Same ? Fresh : Fresh + 1);
      Fresh += 2;
    }

    while (true) {
      const Effect *A = Old.nextOpaque(), *B = New.nextOpaque();
      if (!A && !B)
        break;
      if (Error Failure = match(A, B))
        return Failure;
      Old.step(Fresh);
      New.step(Fresh);
      Fresh += std::max(A->Writes.size(), B->Writes.size());
      if (A == Was.Effects.data() + Was.LastCall)
        flowInto(Was.Pads);
    }
    flowInto(Was.Successors);
    return Error::success();
  }

  Error match(const Effect *A, const Effect *B) const {
    if (!A || !B || A->Operation != B->Operation ||
        A->Inputs.size() != B->Inputs.size())
      return createStringError((B ? B->Name : "nothing") + " stands where " +
                               (A ? A->Name : "nothing") + " stood");
    for (auto [Was, Is] : zip_equal(A->Inputs, B->Inputs))
      if (relate(Old.read(Was), New.read(Is)) == Relation::Differs)
        return createStringError(B->Name + " sees a changed value in " +
                                 (Is.Kind == Source::Copy
                                      ? After.LaneNames[Is.Number]
                                      : "an operand"));
    return Error::success();
  }

  void flowInto(ArrayRef<unsigned> Blocks) {
    for (unsigned Block : Blocks) {
      Relations Merged = AtEntry[Block];
      Merged.resize(Old.Values.size(), Relation::WasUndefined);
      for (auto [Known, Was, Is] : zip_equal(Merged, Old.Values, New.Values))
        Known = std::max(Known, relate(Was, Is));
      if (Merged != AtEntry[Block]) {
        AtEntry[Block] = std::move(Merged);
        Work.insert(Block);
      }
    }
  }

  const FunctionEffects &Before, &After;
  /// Empty for a block that has not been reached.
  std::vector<Relations> AtEntry;
  std::set<unsigned> Work;
  Side Old, New;
};

class ValueSnapshot : public Snapshot {
public:
  explicit ValueSnapshot(const MachineFunction &MF)
      : Before(describeEffects(MF)) {}

  Expected<std::string> compare(const MachineFunction &MF) const override {
    FunctionEffects After = describeEffects(MF);
    if (After.Blocks.size() != Before.Blocks.size() ||
        After.Entry != Before.Entry)
      return createStringError("the blocks changed");
    if (Error Failure = Prover(Before, After).run())
      return Failure;

    auto Alike = [](const Effect &A, const Effect &B) {
      return A.Inputs == B.Inputs && A.Writes == B.Writes;
    };
    unsigned Rewritten = 0;
    for (auto [Was, Is] : zip_equal(Before.Blocks, After.Blocks))
      Rewritten += !std::equal(Was.Effects.begin(), Was.Effects.end(),
                               Is.Effects.begin(), Is.Effects.end(), Alike);
    return "same values, " + std::to_string(Rewritten) + " blocks rewritten";
  }

private:
  FunctionEffects Before;
};

} // namespace

std::unique_ptr<Snapshot> hotlane::snapshotValues(const MachineFunction &MF) {
  return std::make_unique<ValueSnapshot>(MF);
}
