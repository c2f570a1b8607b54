// Each value votes for the arm that it would take.

#include "hotlane/Estimate/Votes.h"
#include "hotlane/Estimate/FunctionFacts.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hotlane;

namespace {

/// Maps a value of the variable behind a test to the arm that it takes.
class Ballot {
public:
  Ballot(const Instruction &End, const Term &Test, const BranchFeatures &Out);

  std::optional<unsigned> armFor(uint64_t Number) const;
  std::optional<unsigned> armFor(const Constant &Known) const;

  /// The tested value, less its casts and one step of constant arithmetic.
  const Value *Variable;

private:
  const Term &Test;
  unsigned Width;
  uint64_t Mask = -1, Added = 0;
  /// For a switch, sorted. The default is arm 0.
  SmallVector<std::pair<uint64_t, unsigned>> Cases;
};

using Tally = SmallVector<unsigned, 2>;

} // namespace

Ballot::Ballot(const Instruction &End, const Term &Test,
               const BranchFeatures &Out)
    : Variable(bare(Test.Left)), Test(Test),
      Width(Test.Left->getType()->getScalarSizeInBits()) {
  const Value *Inner;
  const APInt *Number;
  if (match(Variable, m_Add(m_Value(Inner), m_APInt(Number)))) {
    Added = Number->sextOrTrunc(64).getZExtValue();
    Variable = bare(Inner);
  }
  if (match(Variable, m_And(m_Value(Inner), m_APInt(Number)))) {
    Mask = Number->getLimitedValue();
    Variable = bare(Inner);
  }
  if (const auto *Switch = dyn_cast<SwitchInst>(&End))
    for (const auto &Case : Switch->cases())
      Cases.emplace_back(Case.getCaseValue()->getLimitedValue(),
                         Out.ArmOfSuccessor[Case.getSuccessorIndex()]);
  sort(Cases);
}

std::optional<unsigned> Ballot::armFor(uint64_t Number) const {
  if (!Test.Left->getType()->isIntegerTy() || Width > 64)
    return std::nullopt;
  Number = ((Number & Mask) + Added) & maskTrailingOnes<uint64_t>(Width);
  if (!Test.Right) {
    const auto *Case = lower_bound(Cases, std::pair(Number, 0U));
    return Case != Cases.end() && Case->first == Number ? Case->second : 0;
  }
  if (const auto *Bound = dyn_cast<ConstantInt>(Test.Right))
    return !ICmpInst::compare(APInt(Width, Number), Bound->getValue(),
                              Test.Predicate);
  return std::nullopt;
}

std::optional<unsigned> Ballot::armFor(const Constant &Known) const {
  if (const auto *Number = dyn_cast<ConstantInt>(&Known))
    return armFor(Number->getValue().sextOrTrunc(64).getZExtValue());
  if (isa_and_present<Constant>(Test.Right) &&
      Known.getType() == Test.Right->getType() &&
      ICmpInst::isEquality(Test.Predicate))
    return (&Known == Test.Right) != (Test.Predicate == CmpInst::ICMP_EQ);
  return std::nullopt;
}

static Tally count(const Ballot &Test, const Choices &Values, unsigned Arms) {
  Tally Votes(Arms);
  for (const Constant *Known : Values.Constants)
    if (std::optional<unsigned> Arm = Test.armFor(*Known))
      ++Votes[*Arm];
  return Votes;
}

/// Roughly how often a character occurs in prose, source code and markup.
static unsigned weightInText(char C) {
  if (isLower(C))
    return StringRef("etaoinsr").contains(C) ? 160 : 50;
  if (C == ' ')
    return 600;
  if (isDigit(C) || StringRef("\n\t\",.;()=_").contains(C))
    return isDigit(C) ? 20 : 40;
  return isPrint(C) ? 8 : C == 0 ? 16 : 0;
}

/// Gives each arm 1, plus two for each halving of its share of a text.
static void describeText(const Ballot &Test, BranchFeatures &Out) {
  static const std::array<uint16_t, 127> Weights = [] {
    std::array<uint16_t, 127> Result;
    for (auto [Code, Weight] : enumerate(Result))
      Weight = weightInText(Code);
    return Result;
  }();
  Tally Votes(Out.Arms.size());
  for (auto [Code, Weight] : enumerate(Weights))
    if (std::optional<unsigned> Arm = Test.armFor(Code))
      Votes[*Arm] += Weight;
  if (unsigned Sum = sum_of(Votes))
    for (auto [Own, Arm] : zip_equal(Votes, Out.Arms))
      Arm.TextRarity = Own ? logScale(4 * Sum / Own) - 3 : Feature::Limit;
}

/// A phi's input counts for less, the more tests it takes to get there.
static void describeMerge(const Ballot &Test, const PHINode &Phi,
                          const FunctionFacts &Facts, BranchFeatures &Out) {
  if (Phi.getNumOperands() > 24)
    return;
  Tally Votes(Out.Arms.size());
  unsigned Sum = 0, Base = Facts.block(Phi.getParent()).Nesting;
  for (auto [From, V] : zip(Phi.blocks(), Phi.incoming_values())) {
    const BlockFacts &Block = Facts.block(From);
    unsigned Halvings = std::max(Block.Nesting, Base) - Base +
                        (From->getTerminator()->getNumSuccessors() > 1) +
                        4 * (Block.Own.Alarms + Block.Own.Grows > 0);
    unsigned Weight = 1024 >> std::min(Halvings, 10U);
    Sum += Weight;
    if (const auto *Known = dyn_cast<Constant>(V))
      if (std::optional<unsigned> Arm = Test.armFor(*Known))
        Votes[*Arm] += Weight;
  }
  for (auto [Own, Arm] : zip_equal(Votes, Out.Arms))
    Arm.MergeShare = share(Own, Sum);
}

void hotlane::describeVotes(const Instruction &End, const Term &Test,
                            const FunctionFacts &Facts, BranchFeatures &Out) {
  Ballot Box(End, Test, Out);
  auto Note = [&](const Choices &Values, Feature ArmFeatures::*Field) {
    Tally Votes = count(Box, Values, Out.Arms.size());
    for (auto [Own, Arm] : zip_equal(Votes, Out.Arms))
      Arm.*Field = share(Own, Values.Constants.size() + Values.Unknown);
  };

  Choices Merged;
  const auto *Call = dyn_cast<CallBase>(Box.Variable);
  if (Call && Call->getCalledFunction()) {
    Note(Facts.Module.callee(*Call->getCalledFunction()).Returned,
         &ArmFeatures::VoteShare);
  } else if (const auto *Passed = dyn_cast<Argument>(Box.Variable)) {
    Note(Facts.Module.passed(*Passed), &ArmFeatures::VoteShare);
  } else if (isa<PHINode, SelectInst>(Box.Variable)) {
    Merged.add(*Box.Variable);
    Note(Merged, &ArmFeatures::VoteShare);
    if (const auto *Phi = dyn_cast<PHINode>(Box.Variable))
      describeMerge(Box, *Phi, Facts, Out);
  } else if (const auto *Load = dyn_cast<LoadInst>(Box.Variable)) {

    if (const PlaceFacts *Place = Facts.Module.place(Load)) {
      Note(Place->Stored, &ArmFeatures::StoreVotes);
      Note(Place->Initial, &ArmFeatures::InitialVotes);
    }
  }

  const auto *Bound = dyn_cast_or_null<ConstantInt>(Test.Right);
  if (!Test.Right || Box.Variable->getType()->isIntegerTy(8) ||
      (Bound && Bound->getValue().uge(9) && Bound->getValue().ult(128)))
    describeText(Box, Out);
}
