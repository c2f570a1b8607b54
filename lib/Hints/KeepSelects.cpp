// Drops the weights that are not stock's own from selects, and from branches
// whose arms could run unconditionally.

#include "hotlane/Hints/KeepSelects.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace hotlane;

static constexpr StringLiteral Mark = "hotlane-spread-hints";

static bool isMarked(const Function &F) { return F.hasFnAttribute(Mark); }

void hotlane::markSpreadHints(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration())
      F.addFnAttr(Mark);
}

PreservedAnalyses ShareMarkPass::run(Module &M, ModuleAnalysisManager &) {
  if (any_of(M, isMarked))
    markSpreadHints(M);
  return PreservedAnalyses::all();
}

/// A store may be repeated where \p Head has already used the address.
static bool mayRunAfter(const BasicBlock &Head, const Instruction &I) {
  // SimplifyCFG looks no further back.
  constexpr unsigned Reach = 16;
  if (const auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple()) {
    unsigned Left = Reach;
    for (const Instruction *Earlier = Head.getTerminator(); Earlier && Left--;
         Earlier = Earlier->getPrevNode())
      if (getLoadStorePointerOperand(Earlier) == Store->getPointerOperand())
        return true;
  }
  return isa<PHINode>(I) || isa<BranchInst>(I) || isAssumeLikeIntrinsic(&I) ||
         isSafeToSpeculativelyExecute(&I, Head.getTerminator());
}

/// Whether all the code from \p Head to where its arms meet could run always.
static bool couldBeFlattened(const BasicBlock &Head,
                             const PostDominatorTree &PDT) {
  // Several times what SimplifyCFG will run in vain.
  unsigned Budget = 32;
  const BasicBlock *Join = PDT[&Head]->getIDom()->getBlock();
  SmallSetVector<const BasicBlock *, 8> Between(succ_begin(&Head),
                                                succ_end(&Head));
  for (size_t Next = 0; Join && Next < Between.size(); ++Next) {
    const BasicBlock *BB = Between[Next];
    if (BB == Join)
      continue;
    if (BB == &Head || !all_of(*BB, [&](const Instruction &I) {
          return Budget-- && mayRunAfter(Head, I);
        }))
      return false;
    Between.insert_range(successors(BB));
  }
  return Join;
}

PreservedAnalyses KeepSelectsPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  if (!isMarked(F) || F.hasProfileData())
    return PreservedAnalyses::all();
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (isa<SelectInst, BranchInst>(I) && hasBranchWeightMD(I) &&
        !hasBranchWeightOrigin(I) &&
        (isa<SelectInst>(I) ||
         couldBeFlattened(*I.getParent(),
                          AM.getResult<PostDominatorTreeAnalysis>(F)))) {
      I.setMetadata(LLVMContext::MD_prof, nullptr);
      Changed = true;
    }
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}
