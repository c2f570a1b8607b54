// hotlane-extract FOLDER COUNTS.profdata MODULE.bc... writes two files of
// records with true counts, guesses and the models' features: FOLDER/arms, for
// each arm of each branch that ran, and FOLDER/functions. With --schema alone,
// it prints the hash of the features.

#include "Saved.h"
#include "hotlane/Estimate/Estimate.h"
#include "hotlane/Estimate/FunctionFacts.h"
#include "hotlane/Estimate/Heat.h"
#include "hotlane/Estimate/Schema.h"
#include "hotlane/Hints/SourceShape.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Transforms/Instrumentation/PGOInstrumentation.h"

using namespace llvm;
using namespace hotlane;

namespace {

// utils/train/dataset.py reads these bytes. Probabilities are in parts of 2^31.

struct ArmRecord {
  uint32_t Count = 0, Stock = 0, Estimate = 0;
  uint8_t First = 0, Hinted = 0, Switch = 0, Counted = 0;
  /// A bit for each viewpoint that looks from this arm.
  uint8_t Views = 0;
  FeatureRow Row;
};

struct FunctionRecord {
  /// Branches run, and instructions of code.
  uint32_t Count = 0, Size = 0, Estimate = 0;
  FunctionFeatures Row;
};

struct Branch {
  Instruction *End;
  SmallVector<unsigned, 2> ArmOfSuccessor;
  SmallVector<ArmRecord, 2> Arms;
};

struct Described {
  FunctionRecord Whole;
  std::vector<Branch> Branches;
};

class Extractor {
public:
  Extractor(StringRef Folder, StringRef Profile);
  void extract(StringRef Path);

private:
  bool ran(const Function &F) const {
    return Ran.contains(getIRPGOFuncName(F));
  }
  Described describe(Function &F, ModuleFacts &Module,
                     FunctionAnalysisManager &FAM) const;
  void write(Described &Function);

  std::string Profile;
  std::error_code Failure;
  raw_fd_ostream Arms, Functions;
  StringSet<> Ran;
  /// Many modules define the same inline function, and one of them counts.
  StringSet<> Seen;
};

const ExitOnError Check("hotlane-extract: ");

} // namespace

Extractor::Extractor(StringRef Folder, StringRef Profile)
    : Profile(Profile), Arms((Folder + "/arms").str(), Failure),
      Functions((Folder + "/functions").str(), Failure) {
  Check(errorCodeToError(Failure));
  auto Reader =
      Check(IndexedInstrProfReader::create(Profile, *vfs::getRealFileSystem()));
  for (const NamedInstrProfRecord &Counted : *Reader)
    if (any_of(Counted.Counts, [](uint64_t Count) { return Count > 0; }))
      Ran.insert(Counted.Name);
}

static Branch recordsOf(Instruction &End, const BranchFeatures &Features,
                        const BranchProbabilityInfo &Stock) {
  Branch Entry{&End, Features.ArmOfSuccessor, {}};
  bool Hinted = hasValidBranchWeightMD(End);
  for (unsigned Arm = 0; Arm < Features.Arms.size(); ++Arm)
    Entry.Arms.push_back({0, 0, 0, Arm == 0, Hinted, isa<SwitchInst>(End),
                          Features.Trips.has_value(), 0, Features.row(Arm)});
  for (auto [Bit, View] : enumerate(Viewpoints))
    Entry.Arms[Features.armFrom(View)].Views |= 1 << Bit;
  BranchEstimate Guess = estimateBranch(Features);
  for (auto [Successor, Arm] : enumerate(Entry.ArmOfSuccessor)) {
    BranchProbability Theirs =
        Stock.getEdgeProbability(End.getParent(), Successor);
    Entry.Arms[Arm].Stock += Theirs.getNumerator();
    Entry.Arms[Arm].Estimate +=
        (Hinted ? Theirs : Guess.Successors[Successor]).getNumerator();
  }
  return Entry;
}

Described Extractor::describe(Function &F, ModuleFacts &Module,
                              FunctionAnalysisManager &FAM) const {
  FunctionFacts Facts(F, Module, FAM.getResult<DominatorTreeAnalysis>(F),
                      FAM.getResult<PostDominatorTreeAnalysis>(F),
                      FAM.getResult<LoopAnalysis>(F),
                      [&]() -> ScalarEvolution & {
                        return FAM.getResult<ScalarEvolutionAnalysis>(F);
                      });
  FunctionFeatures Row = describeFunction(Facts);
  Described Result{
      {0, Module.callee(F).Size, estimateHeat(Row).getNumerator(), Row}, {}};
  if (ran(F))
    for (BasicBlock &BB : F)
      if (auto Features = describeBranch(*BB.getTerminator(), Facts))
        Result.Branches.push_back(
            recordsOf(*BB.getTerminator(), *Features,
                      FAM.getResult<BranchProbabilityAnalysis>(F)));
  return Result;
}

static std::unique_ptr<Module> load(const Twine &Path, LLVMContext &Context) {
  auto File = Check(errorOrToExpected(MemoryBuffer::getFile(Path)));
  return Check(parseBitcodeFile(*File, Context));
}

/// Gives \p Optimized the shapes that the plugin would have noted in \p Source.
static void copyShapes(Module &Source, Module &Optimized) {
  unsigned Number = Source.getMDKindID(BranchNumberKind);
  unsigned Shape = Source.getMDKindID(SourceShapeKind);
  DenseMap<const MDNode *, MDNode *> Shapes;
  for (Function &F : Source) {
    recordSourceShapes(F);
    for (const BasicBlock &BB : F)
      if (const MDNode *Key = BB.getTerminator()->getMetadata(Number))
        Shapes[Key] = BB.getTerminator()->getMetadata(Shape);
  }
  for (Function &F : Optimized)
    for (BasicBlock &BB : F)
      BB.getTerminator()->setMetadata(
          Shape, Shapes.lookup(BB.getTerminator()->getMetadata(Number)));
}

void Extractor::write(Described &Function) {
  for (Branch &Entry : Function.Branches) {
    SmallVector<uint32_t> Counts;
    if (!extractBranchWeights(*Entry.End, Counts))
      continue;
    for (auto [Count, Arm] : zip_equal(Counts, Entry.ArmOfSuccessor)) {
      Entry.Arms[Arm].Count = SaturatingAdd(Entry.Arms[Arm].Count, Count);
      Function.Whole.Count = SaturatingAdd(Function.Whole.Count, Count);
    }
    Arms.write(reinterpret_cast<const char *>(Entry.Arms.data()),
               Entry.Arms.size_in_bytes());
  }
  Functions.write(reinterpret_cast<const char *>(&Function.Whole),
                  sizeof(FunctionRecord));
}

void Extractor::extract(StringRef Path) {
  LLVMContext Context;
  std::unique_ptr<Module> M = load(Path, Context);
  bool AnyRan = any_of(*M, [&](const Function &F) {
    return !F.isDeclarationForLinker() && ran(F);
  });
  if (AnyRan) {
    SmallString<128> SourcePath = Path;
    sys::path::replace_extension(SourcePath, SourceExtension);
    copyShapes(*load(SourcePath, Context), *M);
  }

  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassBuilder Builder;
  Builder.registerModuleAnalyses(MAM);
  Builder.registerFunctionAnalyses(FAM);
  Builder.crossRegisterProxies(LAM, FAM, CGAM, MAM);

  // Features first: reading the profile splits edges and marks functions cold.
  std::vector<Described> All;
  ModuleFacts Facts(*M);
  for (Function &F : *M)
    if (!F.isDeclarationForLinker() && F.size() > 1 &&
        (!F.isWeakForLinker() || Seen.insert(F.getName()).second))
      All.push_back(describe(F, Facts, FAM));
  for (Described &Function : All)
    for (Branch &Entry : Function.Branches)
      Entry.End->setMetadata(LLVMContext::MD_prof, nullptr);
  if (AnyRan)
    PGOInstrumentationUse(Profile).run(*M, MAM);
  for (Described &Function : All)
    write(Function);
}

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  if (Count == 2 && StringRef(Arguments[1]) == "--schema") {
    outs() << format_hex(SchemaHash, 18) << '\n';
    return 0;
  }
  cl::opt<std::string> Folder(cl::Positional, cl::Required,
                              cl::desc("<folder>"));
  cl::opt<std::string> Profile(cl::Positional, cl::Required,
                               cl::desc("<counts>"));
  cl::list<std::string> Modules(cl::Positional, cl::OneOrMore,
                                cl::desc("<modules>"));
  cl::ParseCommandLineOptions(Count, Arguments);
  Extractor Tool(Folder, Profile);
  for (const std::string &Path : Modules)
    Tool.extract(Path);
}
