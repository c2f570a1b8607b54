// hotlane-extract COUNTS.profdata MODULE.bc... writes a record for each arm of
// each branch that ran: its true count, LLVM's guess, Hotlane's, and the
// features.

#include "Saved.h"
#include "hotlane/Frequency/Estimate.h"
#include "hotlane/Frequency/Features.h"
#include "hotlane/Frequency/FunctionFacts.h"
#include "hotlane/Frequency/SourceShape.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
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

/// utils/train/dataset.py reads these bytes.
struct Record {
  uint32_t Count = 0;
  /// The probabilities that LLVM and Hotlane give, in parts of 2^31.
  uint32_t Stock = 0, Estimate = 0;
  uint32_t Function = 0;
  uint8_t First = 0, Hinted = 0, Switch = 0, Counted = 0;
  FeatureRow Row;
};

struct Branch {
  const Instruction *End;
  SmallVector<unsigned, 2> ArmOfSuccessor;
  SmallVector<Record, 2> Arms;
};

class Extractor {
public:
  explicit Extractor(StringRef Profile);
  void extract(StringRef Path);

private:
  std::unique_ptr<Module> load(const Twine &Path, LLVMContext &Context);
  void describe(Function &F, ModuleFacts &Module, FunctionAnalysisManager &FAM,
                std::vector<Branch> &Out);

  ExitOnError Check{"hotlane-extract: "};
  std::string Profile;
  /// Functions that ran, less the inline ones that an earlier module gave.
  StringSet<> Wanted;
  uint32_t Functions = 0;
};

} // namespace

Extractor::Extractor(StringRef Profile) : Profile(Profile) {
  auto Reader =
      Check(IndexedInstrProfReader::create(Profile, *vfs::getRealFileSystem()));
  for (const NamedInstrProfRecord &Counted : *Reader)
    if (any_of(Counted.Counts, [](uint64_t Count) { return Count > 0; }))
      Wanted.insert(Counted.Name);
}

void Extractor::describe(Function &F, ModuleFacts &Module,
                         FunctionAnalysisManager &FAM,
                         std::vector<Branch> &Out) {
  FunctionFacts Facts(F, Module, FAM.getResult<DominatorTreeAnalysis>(F),
                      FAM.getResult<PostDominatorTreeAnalysis>(F),
                      FAM.getResult<LoopAnalysis>(F));
  const auto &Stock = FAM.getResult<BranchProbabilityAnalysis>(F);
  ++Functions;
  for (const BasicBlock &BB : F) {
    const Instruction &End = *BB.getTerminator();
    std::optional<BranchFeatures> Features = describeBranch(End, Facts);
    if (!Features)
      continue;
    Branch &Entry =
        Out.emplace_back(Branch{&End, Features->ArmOfSuccessor, {}});
    bool Hinted = hasValidBranchWeightMD(End);
    for (unsigned Arm = 0; Arm < Features->Arms.size(); ++Arm)
      Entry.Arms.push_back({0, 0, 0, Functions, Arm == 0, Hinted,
                            isa<SwitchInst>(End), Features->Trips.has_value(),
                            Features->row(Arm)});
    BranchEstimate Guess = estimateBranch(*Features);
    for (auto [Successor, Arm] : enumerate(Entry.ArmOfSuccessor)) {
      BranchProbability Theirs = Stock.getEdgeProbability(&BB, Successor);
      Entry.Arms[Arm].Stock += Theirs.getNumerator();
      Entry.Arms[Arm].Estimate +=
          (Hinted ? Theirs : Guess.Successors[Successor]).getNumerator();
    }
  }
}

std::unique_ptr<Module> Extractor::load(const Twine &Path,
                                        LLVMContext &Context) {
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

void Extractor::extract(StringRef Path) {
  LLVMContext Context;
  std::unique_ptr<Module> M = load(Path, Context);
  auto Ran = [&](const Function &F) {
    return !F.isDeclarationForLinker() && Wanted.contains(getIRPGOFuncName(F));
  };
  if (none_of(*M, Ran))
    return;
  SmallString<128> SourcePath = Path;
  sys::path::replace_extension(SourcePath, SourceExtension);
  copyShapes(*load(SourcePath, Context), *M);

  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassBuilder Builder;
  Builder.registerModuleAnalyses(MAM);
  Builder.registerFunctionAnalyses(FAM);
  Builder.crossRegisterProxies(LAM, FAM, CGAM, MAM);

  // Features first: reading the profile splits edges and marks functions cold.
  std::vector<Branch> Branches;
  ModuleFacts Facts(*M);
  for (Function &F : *M)
    if (Ran(F))
      describe(F, Facts, FAM, Branches);
  if (Branches.empty())
    return;
  for (Branch &Entry : Branches)
    const_cast<Instruction *>(Entry.End)->setMetadata(LLVMContext::MD_prof,
                                                      nullptr);
  PGOInstrumentationUse(Profile).run(*M, MAM);

  for (Branch &Entry : Branches) {
    SmallVector<uint32_t> Counts;
    if (!extractBranchWeights(*Entry.End, Counts))
      continue;
    if (Entry.End->getFunction()->isWeakForLinker())
      Wanted.erase(Entry.End->getFunction()->getName());
    for (auto [Count, Arm] : zip_equal(Counts, Entry.ArmOfSuccessor))
      Entry.Arms[Arm].Count = SaturatingAdd(Entry.Arms[Arm].Count, Count);
    outs().write(reinterpret_cast<const char *>(Entry.Arms.data()),
                 Entry.Arms.size_in_bytes());
  }
}

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  cl::opt<std::string> Profile(cl::Positional, cl::Required,
                               cl::desc("<counts>"));
  cl::list<std::string> Modules(cl::Positional, cl::OneOrMore,
                                cl::desc("<modules>"));
  cl::ParseCommandLineOptions(Count, Arguments);
  Extractor Tool(Profile);
  for (const std::string &Path : Modules)
    Tool.extract(Path);
}
