// Each kind is read off the value and a few steps above it.

#include "hotlane/Estimate/Operands.h"
#include "hotlane/Estimate/ModuleFacts.h"
#include "hotlane/Estimate/Terms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hotlane;

using kind::Kin;
using kind::Operand;
uint8_t hotlane::characterKind(uint64_t Code) {
  static constexpr StringLiteral Groups[] = {
      " ",      "\n", "\t\r\f\v", "\"'", "\\", "09", "az",    "AZ",
      "(){}[]", "<>", ",;:",      ".",   "-+", "/*", "%$#&@", "=_"};
  using enum kind::CharacterKind;
  if (Code == 0 || Code > 126)
    return to_underlying(Code == 0 ? Zero : Code < 256 ? HighByte : Wide);
  for (auto [Index, Members] : enumerate(Groups))
    if (Members.contains(Code))
      return to_underlying(Group) + Index;
  return to_underlying(isAlpha(Code)   ? Letter
                       : isDigit(Code) ? Digit
                       : isPrint(Code) ? Printable
                                       : Control);
}

std::pair<const Value *, int64_t> hotlane::splitOffset(const Value *V) {
  const Value *Base;
  const APInt *Added;
  if ((match(V, m_AddLike(m_Value(Base), m_APInt(Added))) ||
       match(V, m_PtrAdd(m_Value(Base), m_APInt(Added)))) &&
      Added->isSignedIntN(32))
    return {Base, Added->getSExtValue()};
  return {V, 0};
}

Kin hotlane::kinship(const Value *A, const Value *B) {
  if (!A || !B || isa<Constant>(A) || isa<Constant>(B))
    return Kin::None;
  A = bare(A), B = bare(B);
  if (A == B)
    return Kin::Same;
  if (bare(splitOffset(A).first) == bare(splitOffset(B).first))
    return Kin::SameBase;
  const Instruction *LoadA = loadBehind(*A), *LoadB = loadBehind(*B);
  if (!LoadA || !LoadB)
    return LoadA   ? Kin::FirstLoaded
           : LoadB ? Kin::SecondLoaded
                   : Kin::NeitherLoaded;
  if (LoadA == LoadB || LoadA->getOperand(0) == LoadB->getOperand(0))
    return Kin::SameAddress;
  auto [BaseA, AtA] = splitOffset(LoadA->getOperand(0));
  auto [BaseB, AtB] = splitOffset(LoadB->getOperand(0));
  if (BaseA == BaseB)
    return AtA < AtB ? Kin::EarlierField : Kin::LaterField;
  if (placeOf(*LoadA) && placeOf(*LoadA) == placeOf(*LoadB))
    return Kin::SamePlace;
  return BaseA == LoadB || BaseB == LoadA ? Kin::Chained : Kin::Strangers;
}

static const PHINode *loopPhi(const Value *V, const LoopInfo &LI) {
  const auto *Phi = dyn_cast<PHINode>(V);
  return Phi && Phi->getNumOperands() <= 8 && LI.isLoopHeader(Phi->getParent())
             ? Phi
             : nullptr;
}

std::optional<Counter> hotlane::counterOf(const Value *V, const LoopInfo &LI) {
  auto [Base, Ahead] = splitOffset(V);
  const PHINode *Phi = loopPhi(Base, LI);
  if (!Phi || Phi->getNumOperands() != 2)
    return std::nullopt;
  for (unsigned Back : {0, 1})
    if (auto [From, Step] = splitOffset(Phi->getOperand(Back));
        From == Phi && Step)
      return Counter{Phi->getOperand(1 - Back), Step, Ahead};
  return std::nullopt;
}

static Operand kindOfLoad(const LoadInst &Load, const LoopInfo &LI) {
  const Value *Base = Load.getPointerOperand();
  bool Indexed = false;
  for (unsigned Step = 0; Step < 4 && isa<GEPOperator>(Base); ++Step) {
    Indexed |= !cast<GEPOperator>(Base)->hasAllConstantIndices();
    Base = cast<GEPOperator>(Base)->getPointerOperand();
  }
  if (isa<GlobalValue>(Base))
    return Indexed ? Operand::TableLoad : Operand::GlobalLoad;
  if (Indexed)
    return Operand::ElementLoad;
  if (isa<AllocaInst>(Base))
    return Operand::StackLoad;
  if (isa<Argument>(Base))
    return Operand::ArgumentField;
  if (isa<LoadInst>(Base))
    return Operand::ChainField;
  return loopPhi(Base, LI) ? Operand::CursorLoad : Operand::OtherLoad;
}

static Operand kindOfPhi(const PHINode &Phi, const LoopInfo &LI) {
  if (!loopPhi(&Phi, LI))
    return Operand::JoinPhi;
  if (counterOf(&Phi, LI))
    return Operand::Counter;
  for (const Value *V : Phi.incoming_values())
    if (const auto *Load = dyn_cast<LoadInst>(V))
      if (splitOffset(Load->getPointerOperand()).first == &Phi)
        return Operand::Chaser;
  return Operand::LoopPhi;
}

static Operand kindOfArithmetic(const Instruction &I) {
  bool Fixed = isa<Constant>(I.getOperand(I.getNumOperands() - 1));
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::GetElementPtr:
    return Fixed ? Operand::Offset : Operand::Sum;
  case Instruction::Sub:
    return Operand::Difference;
  case Instruction::Mul:
    return Operand::Product;
  case Instruction::And:
    return Fixed ? Operand::Mask : Operand::Bits;
  default:
    return I.isIntDivRem()        ? Operand::Quotient
           : I.isShift()          ? Operand::Shift
           : I.isBitwiseLogicOp() ? Operand::Bits
                                  : Operand::Real;
  }
}

Operand hotlane::operandKind(const Value *V, const LoopInfo &LI) {
  V = bare(V);
  if (!V)
    return Operand::None;
  if (isa<ConstantData>(V))
    return Operand::Constant;
  if (isa<Constant, AllocaInst>(V))
    return Operand::Address;
  if (isa<Argument>(V))
    return Operand::Argument;
  if (const auto *Load = dyn_cast<LoadInst>(V))
    return kindOfLoad(*Load, LI);
  if (const auto *Phi = dyn_cast<PHINode>(V))
    return kindOfPhi(*Phi, LI);
  if (isa<BinaryOperator, GetElementPtrInst>(V))
    return kindOfArithmetic(*cast<Instruction>(V));
  if (const auto *Call = dyn_cast<CallBase>(V)) {
    const Function *Callee = Call->getCalledFunction();
    return !Callee                            ? Operand::IndirectCall
           : Callee->isIntrinsic()            ? Operand::Intrinsic
           : Callee->isDeclarationForLinker() ? Operand::ExternalCall
                                              : Operand::KnownCall;
  }
  return isa<SelectInst>(V)         ? Operand::Select
         : isa<ExtractValueInst>(V) ? Operand::Extract
                                    : Operand::Other;
}

const Value *hotlane::innerValue(const Value *V) {
  const auto *I = dyn_cast_or_null<Instruction>(bare(V));
  if (isa_and_present<PHINode, SelectInst>(I)) {
    for (unsigned At = isa<SelectInst>(I);
         At < std::min(I->getNumOperands(), 4U); ++At)
      if (!isa<Constant>(I->getOperand(At)))
        return bare(I->getOperand(At));
    return nullptr;
  }
  if (!isa_and_present<BinaryOperator, GetElementPtrInst, ExtractValueInst,
                       IntrinsicInst, CmpInst>(I))
    return nullptr;
  bool Second = isa<Constant>(I->getOperand(0)) && I->getNumOperands() > 1;
  return bare(I->getOperand(Second));
}

uint8_t hotlane::typeKind(const Type &T) {
  using enum kind::TypeKind;
  if (T.isIntegerTy())
    return to_underlying(Integer) +
           std::min(Log2_32_Ceil(T.getIntegerBitWidth()), 7U);
  return to_underlying(T.isPointerTy()         ? Pointer
                       : T.isFloatingPointTy() ? Real
                       : T.isVoidTy()          ? Void
                                               : Other);
}
