// The model is Seznec's GEHL. Tables of small counters are indexed by the
// condition and by ever longer stretches of history, and their sum votes.
//
// A CPU's history holds only branches. So a branch is predicted from those, and
// a select, to learn how it would fare as one, from selects too.
//
// History is the thread's own. Tables and counts are shared without locks: a
// race loses one update. Counts live in a mapped file, so they survive fork and
// any signal.

#include "Conditions.h"
#include "hotlane/Support/Outcomes.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/Error.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include <fcntl.h>
#include <sys/mman.h>

using namespace llvm;
using namespace hotlane;

static constexpr unsigned HistoryLengths[] = {0, 5, 12, 28, 64};
static constexpr unsigned IndexBits = 15;

static void share(GlobalObject &Once) {
  Once.setVisibility(GlobalValue::HiddenVisibility);
  Once.setComdat(Once.getParent()->getOrInsertComdat(Once.getName()));
}

static GlobalVariable *zeroed(Module &M, Type *Kind,
                              GlobalValue::LinkageTypes Linkage,
                              const Twine &Name) {
  return new GlobalVariable(M, Kind, /*isConstant=*/false, Linkage,
                            Constant::getNullValue(Kind), Name);
}

/// Returns whether the tables voted wrongly, after teaching them \p Held.
static Value *vote(IRBuilder<> &Code, Value *History, Value *Key, Value *Held) {
  // Learning stops once the vote is right by this much.
  constexpr int Sure = 2 * std::size(HistoryLengths);
  // Coarse steps give a byte the range of a five-bit counter.
  constexpr int Step = 8;
  constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;
  Module &M = *Code.GetInsertBlock()->getModule();
  Type *Byte = Code.getInt8Ty();
  auto *Tables =
      zeroed(M, ArrayType::get(Byte, std::size(HistoryLengths) << IndexBits),
             GlobalValue::LinkOnceODRLinkage, "hotlane.tables");
  share(*Tables);
  SmallVector<std::pair<Value *, Value *>> Counters;
  Value *Sum = Code.getInt32(0);
  for (auto [Table, Length] : enumerate(HistoryLengths)) {
    Value *Mixed = Code.CreateXor(
        Code.CreateAnd(History, maskTrailingOnes<uint64_t>(Length)), Key);
    Value *Index = Code.CreateLShr(
        Code.CreateMul(Mixed, Code.getInt64(GoldenRatio)), 64 - IndexBits);
    Value *Place = Code.CreateGEP(
        Byte, Tables, Code.CreateAdd(Index, Code.getInt64(Table << IndexBits)));
    Counters.emplace_back(Place, Code.CreateLoad(Byte, Place));
    Sum = Code.CreateAdd(
        Sum, Code.CreateSExt(Counters.back().second, Sum->getType()));
  }
  Value *Right = Code.CreateSelect(Held, Sum, Code.CreateNot(Sum));
  Value *Change = Code.CreateSelect(
      Code.CreateICmpSLT(Right, Code.getInt32(Sure * Step)),
      Code.CreateSelect(Held, Code.getInt8(Step), Code.getInt8(-Step)),
      Code.getInt8(0));
  for (auto [Place, Old] : Counters)
    Code.CreateStore(
        Code.CreateBinaryIntrinsic(Intrinsic::sadd_sat, Old, Change), Place);
  return Code.CreateIsNeg(Right);
}

/// void (Outcomes *, key, held, is a select)
static Function *definePredictor(Module &M) {
  IRBuilder<> Code(M.getContext());
  Type *Word = Code.getInt64Ty();
  auto *F = Function::Create(
      FunctionType::get(
          Code.getVoidTy(),
          {Code.getPtrTy(), Word, Code.getInt1Ty(), Code.getInt1Ty()}, false),
      GlobalValue::LinkOnceODRLinkage, "hotlane.predict", M);
  share(*F);
  F->setDoesNotThrow();
  Code.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  auto *Recent = zeroed(M, ArrayType::get(Word, 2),
                        GlobalValue::LinkOnceODRLinkage, "hotlane.histories");
  share(*Recent);
  Recent->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
  Value *Key = F->getArg(1), *Held = F->getArg(2),
        *OfBranches = Code.CreateThreadLocalAddress(Recent),
        *OfAll = Code.CreateConstGEP1_32(Word, OfBranches, 1),
        *Own = Code.CreateSelect(F->getArg(3), OfAll, OfBranches);
  Value *History = Code.CreateLoad(Word, Own),
        *All = Code.CreateLoad(Word, OfAll),
        *Missed = vote(Code, History, Key, Held);
  Value *Bit =
      Code.CreateXor(Code.CreateZExt(Held, Word), Code.CreateAnd(Key, 1));
  Code.CreateStore(Code.CreateOr(Code.CreateShl(All, 1), Bit), OfAll);
  Code.CreateStore(Code.CreateOr(Code.CreateShl(History, 1), Bit), Own);
  for (auto [Offset, Happened] :
       {std::pair<size_t, Value *>(offsetof(Outcomes, Runs), Code.getTrue()),
        {offsetof(Outcomes, Held), Held},
        {offsetof(Outcomes, Missed), Missed}}) {
    Value *Count = Code.CreatePtrAdd(F->getArg(0), Code.getInt64(Offset));
    Code.CreateStore(Code.CreateAdd(Code.CreateLoad(Word, Count),
                                    Code.CreateZExt(Happened, Word)),
                     Count);
  }
  Code.CreateRetVoid();
  return F;
}

/// A pointer to the counts. Until the file is mapped, and if it cannot be, they
/// go nowhere.
static GlobalVariable *mapOnStart(Module &M, StringRef Path, size_t Bytes) {
  IRBuilder<> Code(M.getContext());
  Type *Int = Code.getInt32Ty(),
       *Size = M.getDataLayout().getIntPtrType(M.getContext());
  PointerType *Pointer = Code.getPtrTy();
  auto *Counts =
      zeroed(M, Pointer, GlobalValue::InternalLinkage, "hotlane.counts");
  Counts->setInitializer(zeroed(M, ArrayType::get(Code.getInt64Ty(), Bytes / 8),
                                GlobalValue::InternalLinkage,
                                "hotlane.nowhere"));
  auto *Start =
      Function::Create(FunctionType::get(Code.getVoidTy(), false),
                       GlobalValue::InternalLinkage, "hotlane.map", M);
  Code.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Start));
  Value *File =
      Code.CreateCall(M.getOrInsertFunction(
                          "open", FunctionType::get(Int, {Pointer, Int}, true)),
                      {Code.CreateGlobalString(Path), Code.getInt32(O_RDWR)});
  Value *Mapped = Code.CreateCall(
      M.getOrInsertFunction("mmap", Pointer, Pointer, Size, Int, Int, Int,
                            Size),
      {Constant::getNullValue(Pointer), ConstantInt::get(Size, Bytes),
       Code.getInt32(PROT_READ | PROT_WRITE), Code.getInt32(MAP_SHARED), File,
       ConstantInt::get(Size, 0)});
  Code.CreateCall(M.getOrInsertFunction("close", Int, Int), File);
  Value *Failed = Code.CreateICmpEQ(Code.CreatePtrToInt(Mapped, Size),
                                    Constant::getAllOnesValue(Size));
  Code.CreateStore(Code.CreateSelect(Failed, Counts->getInitializer(), Mapped),
                   Counts);
  Code.CreateRetVoid();
  appendToGlobalCtors(M, Start, /*Priority=*/1);
  return Counts;
}

/// A switch is asked whether it goes to some of its likeliest cases, which take
/// up to half of its runs. It is mispredicted at least as often as that.
static Value *outcomeOf(SwitchInst &Switch, IRBuilder<> &Code) {
  constexpr size_t MostCases = 8;
  SmallVector<uint32_t> Weights(Switch.getNumSuccessors());
  extractBranchWeights(Switch, Weights);
  SmallVector<SwitchInst::CaseHandle> Cases(Switch.cases());
  auto WeightOf = [&](const auto &Case) {
    return Weights[Case.getSuccessorIndex()];
  };
  stable_sort(Cases, [&](const auto &A, const auto &B) {
    return WeightOf(A) > WeightOf(B);
  });
  Value *Among = Code.getFalse();
  int64_t Left = sum_of(Weights, int64_t(0)) / 2;
  for (const auto &Case : ArrayRef(Cases).take_front(MostCases)) {
    if (Left <= 0)
      break;
    Among = Code.CreateOr(
        Among, Code.CreateICmpEQ(Switch.getCondition(), Case.getCaseValue()));
    Left -= WeightOf(Case);
  }
  return Among;
}

static Value *outcomeOf(Instruction &User, IRBuilder<> &Code) {
  if (auto *Switch = dyn_cast<SwitchInst>(&User))
    return outcomeOf(*Switch, Code);
  return isa<SelectInst>(User) ? User.getOperand(0)
                               : cast<BranchInst>(User).getCondition();
}

void hotlane::measureConditions(Module &M, ArrayRef<NamedCondition> All,
                                StringRef Folder) {
  std::vector<Outcomes> Blank(All.size());
  for (auto [Record, Each] : zip_equal(Blank, All))
    Record.Key = Each.Key;
  StringRef Bytes = Outcomes::fileOf(Blank);
  std::string Path = (Folder + "/" + utohexstr(xxh3_64bits(Bytes))).str();
  if (Error Failure = writeToOutput(Path, [&](raw_ostream &OS) {
        OS << Bytes;
        return Error::success();
      }))
    return M.getContext().emitError(toString(std::move(Failure)));

  GlobalVariable *Counts = mapOnStart(M, Path, Bytes.size());
  Function *Predict = definePredictor(M);
  for (auto [Index, Each] : enumerate(All)) {
    IRBuilder<> Code(Each.User);
    Value *Own = Code.CreatePtrAdd(Code.CreateLoad(Code.getPtrTy(), Counts),
                                   Code.getInt64(Index * sizeof(Outcomes)));
    Code.CreateCall(Predict, {Own, Code.getInt64(Each.Key),
                              Code.CreateFreeze(outcomeOf(*Each.User, Code)),
                              Code.getInt1(isa<SelectInst>(Each.User))});
  }
}
