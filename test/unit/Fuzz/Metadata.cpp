// Damages both kinds of metadata field by field. Whatever they hold, publishing
// must leave valid IR with sound records.

#include "Fuzz.h"
#include "hotlane/Frequency/Publish.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"
#include <fuzzer/FuzzedDataProvider.h>

using namespace llvm;
using namespace hotlane;

static constexpr StringLiteral Source = R"(
  declare i32 @g()
  declare i32 @__gxx_personality_v0(...)
  define void @f(i32 %n, i1 %c, ptr %p) personality ptr @__gxx_personality_v0 {
  entry:
    br i1 %c, label %loop, label %call
  loop:
    switch i32 %n, label %call [i32 0, label %loop  i32 1, label %goto
                                i32 2, label %goto]
  call:
    invoke i32 @g() to label %loop unwind label %pad
  pad:
    landingpad i32 cleanup
    br label %end
  goto:
    indirectbr ptr %p, [label %call, label %end],
        !prof !{!"branch_weights", i32 9, i32 1}
  end:
    ret void
  })";

static Metadata *anyField(FuzzedDataProvider &Dice, LLVMContext &Context) {
  switch (Dice.ConsumeIntegralInRange(0, 5)) {
  case 0:
    return nullptr;
  case 1:
    return MDNode::get(Context, {});
  case 2:
    return MDString::get(Context, Dice.ConsumeRandomLengthString(48));
  case 3:
    return ConstantAsMetadata::get(PoisonValue::get(Type::getInt32Ty(Context)));
  case 4:
    return MDString::get(Context,
                         Dice.ConsumeBytesAsString(sizeof(BranchShape)));
  default:
    unsigned Bits = Dice.PickValueInArray({1, 32, 64, 128});
    APInt Number(64, Dice.ConsumeIntegral<uint64_t>());
    return ConstantAsMetadata::get(
        ConstantInt::get(Context, Number.sextOrTrunc(Bits)));
  }
}

static void damage(Instruction &End, StringRef Kind, FuzzedDataProvider &Dice) {
  MDNode *Sound = End.getMetadata(Kind);
  if (!Sound)
    return;
  SmallVector<Metadata *> Fields(Sound->operands());
  for (int Edits = Dice.ConsumeIntegralInRange(0, 4); Edits--;) {
    size_t At = Dice.ConsumeIntegralInRange<size_t>(0, 10);
    Fields.resize(Dice.ConsumeBool() ? At + 1
                                     : std::max(Fields.size(), At + 1));
    Fields[At] = anyField(Dice, End.getContext());
  }
  End.setMetadata(Kind, MDNode::get(End.getContext(), Fields));
}

static void fuzz(StringRef Input) {
  FuzzedDataProvider Dice(Input.bytes_begin(), Input.size());
  LLVMContext Context;
  SMDiagnostic Unused;
  std::unique_ptr<Module> M = parseAssemblyString(Source, Unused, Context);
  Function &F = *M->getFunction("f");
  TargetLibraryInfoImpl Library(M->getTargetTriple());
  TargetLibraryInfo TLI(Library);

  recordSourceShapes(F);
  publish(F, FrequencyAnalysis({}).of(F, TLI), Form::Records);
  for (BasicBlock &BB : F) {
    damage(*BB.getTerminator(), "hotlane.freq", Dice);
    damage(*BB.getTerminator(), SourceShapeKind, Dice);
    require(!originName(originOf(BB)).empty(), "every block has an origin");
  }
  publish(F, FrequencyAnalysis({Dice.ConsumeBool()}).of(F, TLI),
          Form::RecordsAndWeights);

  require(!verifyModule(*M, &errs()), "the IR stays valid");
  RecordStore Store(F);
  for (const BasicBlock &BB : F)
    require(std::holds_alternative<BlockRecord>(Store.read(BB)),
            "every record is mended");
}
