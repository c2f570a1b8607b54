// Encodes, decodes and validates `hotlane.freq` and `hotlane.heat`.

#include "hotlane/Frequency/Metadata.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hotlane;

namespace {

constexpr StringLiteral KindName = "hotlane.freq";
constexpr uint64_t Version = 1;
constexpr StringLiteral HeatName = "hotlane.heat";
constexpr uint32_t HeatVersion = 2, HeatParts = 1000;
constexpr StringLiteral EstimatedWeights = "hotlane-estimated-weights";
constexpr StringLiteral MissesName = "hotlane.misses";
constexpr uint32_t MissesVersion = 1, MissesParts = 1000;
enum Field { VersionAt, OriginAt, ReasonAt, FiguresAt };

/// FNV-1a over words. Stored bitcode holds the result, so it cannot depend on
/// LLVM's hashes, which change from run to run and release to release.
struct Hasher {
  uint64_t Value = 0xcbf29ce484222325;

  void add(uint64_t Word) { Value = (Value ^ Word) * 0x100000001b3; }

  void addShape(const llvm::Value &V) {
    add(V.getValueID());
    if (const auto *Number = dyn_cast<ConstantInt>(&V))
      add(Number->getValue().getLimitedValue());
    else if (const auto *Arg = dyn_cast<Argument>(&V))
      add(Arg->getArgNo());
    else if (const auto *Compare = dyn_cast<CmpInst>(&V))
      add(Compare->getPredicate());
  }

  void addCondition(const llvm::Value &Condition) {
    addShape(Condition);
    if (isa<CmpInst, BinaryOperator, SelectInst, CastInst>(Condition))
      for (const llvm::Value *Operand : cast<User>(Condition).operands())
        addShape(*Operand);
  }
};

} // namespace

StringRef hotlane::originName(Origin From) {
  static constexpr StringLiteral Names[] = {"profile", "hint", "estimate"};
  return Names[static_cast<int>(From)];
}

std::string hotlane::percent(BranchProbability Arm) {
  return formatv("{0:P}", 1.0 * Arm.getNumerator() / Arm.getDenominator());
}

StringRef hotlane::faultName(RecordFault Fault) {
  static constexpr StringLiteral Names[] = {
      "missing", "malformed", "of an unknown version", "out of date"};
  return Names[static_cast<int>(Fault)];
}

bool hotlane::sameArms(ArrayRef<BranchProbability> A,
                       ArrayRef<BranchProbability> B) {
  return std::equal(A.begin(), A.end(), B.begin(), B.end(),
                    [](BranchProbability X, BranchProbability Y) {
                      return std::max(X, Y) - std::min(X, Y) <
                             BranchProbability(1, 1 << 20);
                    });
}

SmallVector<BranchProbability, 2>
hotlane::armsOfWeights(ArrayRef<uint32_t> Weights) {
  uint64_t Sum = sum_of(Weights, uint64_t(0));
  return map_to_vector<2>(Weights, [&](uint32_t Weight) {
    return Sum ? BranchProbability::getBranchProbability(Weight, Sum)
               : BranchProbability(1, Weights.size());
  });
}

bool hotlane::weightsSay(const Instruction &End,
                         ArrayRef<BranchProbability> Arms) {
  SmallVector<uint32_t> Weights;
  if (!hasValidBranchWeightMD(End) || !extractBranchWeights(End, Weights))
    return false;
  return sum_of(Weights, uint64_t(0)) == 0 ||
         sameArms(Arms, armsOfWeights(Weights));
}

static std::optional<uint64_t> versionIn(const MDNode &Node) {
  if (Node.getNumOperands() > VersionAt)
    if (const auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(
            Node.getOperand(VersionAt)))
      return Number->getLimitedValue();
  return std::nullopt;
}

static Metadata *numberField(LLVMContext &Context, uint32_t Number) {
  return ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt32Ty(Context), Number));
}

static const MDString *textAt(const MDNode &Node, unsigned At) {
  return At < Node.getNumOperands()
             ? dyn_cast_or_null<MDString>(Node.getOperand(At))
             : nullptr;
}

static std::optional<Origin> originIn(const MDNode &Node) {
  if (const MDString *Name = textAt(Node, OriginAt))
    for (Origin From : {Origin::Profile, Origin::Hint, Origin::Estimate})
      if (Name->getString() == originName(From))
        return From;
  return std::nullopt;
}

static bool readFigures(StringRef Text, uint64_t &Print, BlockRecord &Record) {
  if (Text.consumeInteger(16, Print) || !Text.consume_front(" ") ||
      Text.consumeInteger(10, Record.Frequency))
    return false;
  SmallVector<uint32_t, 2> Weights;
  while (!Text.empty())
    if (!Text.consume_front(" ") ||
        Text.consumeInteger(10, Weights.emplace_back()))
      return false;
  if (!Weights.empty() && sum_of(Weights, uint64_t(0)) == 0)
    return false;
  Record.Arms = armsOfWeights(Weights);
  return true;
}

/// Rounds to three digits, so that blocks with no branch share their records.
static uint64_t rounded(uint64_t Number) {
  uint64_t Unit = 1;
  while (Number / Unit >= 1000)
    Unit *= 10;
  return divideNearest(Number, Unit) * Unit;
}

RecordStore::RecordStore(const Function &F)
    : Kind(F.getContext().getMDKindID(KindName)) {
  for (const BasicBlock &BB : F)
    Position.try_emplace(&BB, Position.size());
}

uint64_t RecordStore::fingerprint(const BasicBlock &BB,
                                  bool WithWeights) const {
  const Instruction &End = *BB.getTerminator();
  if (End.getNumSuccessors() < 2)
    return 0;

  Hasher Hash;
  Hash.add(End.getOpcode());
  if (const auto *Branch = dyn_cast<BranchInst>(&End)) {
    Hash.addCondition(*Branch->getCondition());
  } else if (const auto *Switch = dyn_cast<SwitchInst>(&End)) {
    Hash.addCondition(*Switch->getCondition());
    for (const auto &Case : Switch->cases())
      Hash.addShape(*Case.getCaseValue());
  }
  // Only the arms' relative places: blocks come and go elsewhere.
  for (unsigned Arm = 1; Arm < End.getNumSuccessors(); ++Arm)
    Hash.add(Position.lookup(End.getSuccessor(Arm - 1)) <
             Position.lookup(End.getSuccessor(Arm)));
  // A profile that is loaded later must outdate the record.
  SmallVector<uint32_t> Weights;
  if (WithWeights && hasValidBranchWeightMD(End) &&
      extractBranchWeights(End, Weights))
    for (uint32_t Weight : Weights)
      Hash.add(Weight);
  return Hash.Value;
}

std::variant<BlockRecord, RecordFault>
RecordStore::read(const BasicBlock &BB) const {
  const Instruction &End = *BB.getTerminator();
  const MDNode *Node = End.getMetadata(Kind);
  if (!Node)
    return RecordFault::Missing;
  std::optional<uint64_t> Written = versionIn(*Node);
  if (!Written)
    return RecordFault::Malformed;
  if (*Written != Version)
    return RecordFault::UnknownVersion;

  BlockRecord Record;
  uint64_t Print = 0;
  std::optional<Origin> From = originIn(*Node);
  const MDString *Reason = textAt(*Node, ReasonAt),
                 *Figures = textAt(*Node, FiguresAt);
  if (!From || !Reason || !Figures ||
      !readFigures(Figures->getString(), Print, Record))
    return RecordFault::Malformed;
  // Weights that only repeat the record, as published ones do, leave it valid.
  if (Record.Arms.size() != End.getNumSuccessors() ||
      (Print != fingerprint(BB, true) &&
       (Print != fingerprint(BB, false) || !weightsSay(End, Record.Arms))))
    return RecordFault::OutOfDate;
  Record.From = *From;
  Record.Reason = Reason->getString();
  return Record;
}

void RecordStore::write(BasicBlock &BB, const BlockRecord &Record) const {
  LLVMContext &Context = BB.getContext();
  // As text, because each distinct constant costs LLVM some 300 bytes.
  SmallString<64> Figures;
  raw_svector_ostream OS(Figures);
  OS.write_hex(fingerprint(BB, true)) << ' ' << rounded(Record.Frequency);
  for (BranchProbability Arm : Record.Arms)
    OS << ' ' << Arm.getNumerator();
  Metadata *Fields[] = {numberField(Context, Version),
                        MDString::get(Context, originName(Record.From)),
                        MDString::get(Context, Record.Reason),
                        MDString::get(Context, Figures)};
  BB.getTerminator()->setMetadata(Kind, MDNode::get(Context, Fields));
}

std::optional<BranchProbability> hotlane::readHeat(const Function &F) {
  const MDNode *Node = F.getMetadata(HeatName);
  // Version 1 is the figure alone.
  if (!Node ||
      !(Node->getNumOperands() == 1 ||
        (Node->getNumOperands() == 2 && versionIn(*Node) == HeatVersion)))
    return std::nullopt;
  if (auto *Parts =
          mdconst::dyn_extract_or_null<ConstantInt>(Node->operands().back()))
    return BranchProbability(Parts->getLimitedValue(HeatParts), HeatParts);
  return std::nullopt;
}

void hotlane::writeHeat(Function &F, std::optional<BranchProbability> Chance) {
  // Rounding would wear down a figure that is read and written again.
  if (Chance && Chance == readHeat(F))
    return;
  LLVMContext &Context = F.getContext();
  F.setMetadata(
      HeatName,
      Chance ? MDNode::get(Context,
                           {numberField(Context, HeatVersion),
                            numberField(Context, Chance->scale(HeatParts))})
             : nullptr);
}

std::optional<float> hotlane::readMisses(const Instruction &End) {
  const MDNode *Node = End.getMetadata(MissesName);
  if (Node && Node->getNumOperands() == 2 && versionIn(*Node) == MissesVersion)
    if (auto *Parts =
            mdconst::dyn_extract_or_null<ConstantInt>(Node->getOperand(1)))
      return 1.0F * Parts->getLimitedValue(MissesParts) / MissesParts;
  return std::nullopt;
}

void hotlane::writeMisses(Instruction &End, double Share) {
  LLVMContext &Context = End.getContext();
  End.setMetadata(
      MissesName,
      MDNode::get(Context, {numberField(Context, MissesVersion),
                            numberField(Context, Share * MissesParts)}));
}

Origin hotlane::originOfWeights(const BasicBlock &BB) {
  const Instruction &End = *BB.getTerminator();
  bool Profiled = BB.getParent()->hasProfileData();
  if (End.getNumSuccessors() < 2)
    return Profiled ? Origin::Profile : Origin::Estimate;
  if (!hasValidBranchWeightMD(End))
    return Origin::Estimate;
  if (hasBranchWeightOrigin(End))
    return Origin::Hint;
  if (BB.getParent()->hasFnAttribute(EstimatedWeights))
    return Origin::Estimate;
  // Passes that merge branches drop the "expected" mark, so weights in a
  // function with no profile count as a hint with or without it.
  return Profiled ? Origin::Profile : Origin::Hint;
}

void hotlane::noteEstimatedWeights(Function &F) {
  F.addFnAttr(EstimatedWeights);
}

Origin hotlane::originOf(const BasicBlock &BB) {
  if (const MDNode *Node = BB.getTerminator()->getMetadata(KindName))
    if (std::optional<Origin> From = originIn(*Node))
      return *From;
  return originOfWeights(BB);
}
