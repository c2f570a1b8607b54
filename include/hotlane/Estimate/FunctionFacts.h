// Sums over a function's blocks, loops and dominated regions, made once so that
// each branch is then described in constant time.

#ifndef HOTLANE_ESTIMATE_FUNCTIONFACTS_H
#define HOTLANE_ESTIMATE_FUNCTIONFACTS_H

#include "hotlane/Estimate/ModuleFacts.h"
#include <functional>
#include <vector>

namespace llvm {
class CallBase;
class DominatorTree;
class ScalarEvolution;
class Loop;
class LoopInfo;
class PHINode;
class PostDominatorTree;
class StoreInst;
} // namespace llvm

namespace hotlane {

struct Work {
  unsigned Blocks = 0, Size = 0, Calls = 0, Stores = 0, Loads = 0, Reals = 0;
  unsigned Vectors = 0, Loops = 0, IndirectCalls = 0, ByteLoads = 0, Bits = 0;
  /// Calls that fail or report, that grow or allocate, that free, and that take
  /// a literal.
  unsigned Alarms = 0, Grows = 0, Frees = 0, Texts = 0;

  Work &operator+=(const Work &Other);
};

/// What lies between a block and the next return or back edge.
struct Outlook {
  static constexpr int64_t One = 64;

  /// Means over the ways there if each test is a coin toss, in parts of One.
  int64_t Calls = 0, Size = 0, Stores = 0, Loops = 0, Alarms = 0, Grows = 0,
          Tests = 0;
  /// The chance that the way ends in a return.
  int64_t Leaves = 0;
  /// Over the ways that do not fail.
  int64_t FewestCalls = 0, LeastSize = 0, MostSize = 0;
};

struct BlockFacts {
  static constexpr unsigned Far = 1000;

  unsigned Position = 0, PostOrder = Far * Far * Far;
  /// Distinct predecessors, and those of them that are no back edges.
  unsigned Entrances = 0, ForwardEntrances = 0;
  Work Own;
  /// Of all that the block dominates.
  Work Region;
  /// Dominating branches, and those whose arms have not met again.
  unsigned TestsAbove = 0, Nesting = 0;
  /// The fewest tests on a way to a return, and to the innermost back edge.
  unsigned ToReturn = Far, ToLatch = Far;
  Fate End = Fate::Unknown;
  Outlook Ahead;
  /// The call with the most telling name.
  const llvm::CallBase *Call = nullptr;
  Word CallWord = Word::None;
  const llvm::StoreInst *Store = nullptr;
  /// The phi that is returned, or else the first that takes a constant.
  const llvm::PHINode *Phi = nullptr;
};

struct LoopFacts {
  Work Body;
  unsigned Exits = 0;
  const llvm::BasicBlock *Latch = nullptr;
};

class FunctionFacts {
public:
  FunctionFacts(const llvm::Function &F, ModuleFacts &Module,
                const llvm::DominatorTree &DT,
                const llvm::PostDominatorTree &PDT, const llvm::LoopInfo &LI,
                std::function<llvm::ScalarEvolution &()> Evolution);

  const BlockFacts &block(const llvm::BasicBlock *BB) const {
    return Blocks[Positions.lookup(BB)];
  }
  const LoopFacts &loop(const llvm::Loop *L) const { return Loops.at(L); }
  const Outlook &outlook(const llvm::BasicBlock *From,
                         const llvm::BasicBlock *To) const;
  /// What the edge gives to the Phi of \p To, if that block has one.
  const llvm::Value *passed(const llvm::BasicBlock *From,
                            const llvm::BasicBlock *To) const {
    return Passed.lookup({From, To});
  }

  llvm::ScalarEvolution &evolution() const { return Evolution(); }

  /// The first few stores to the place that \p Load reads, which may be null.
  llvm::ArrayRef<const llvm::StoreInst *>
  writers(const llvm::Instruction *Load) const;

  const llvm::Function &F;
  ModuleFacts &Module;
  const llvm::DominatorTree &DT;
  const llvm::PostDominatorTree &PDT;
  const llvm::LoopInfo &LI;

private:
  BlockFacts &at(const llvm::BasicBlock *BB) {
    return Blocks[Positions.lookup(BB)];
  }
  void scanBlock(const llvm::BasicBlock &BB);
  void scanCall(const llvm::CallBase &Call, BlockFacts &Facts);
  void scanPhis(const llvm::BasicBlock &BB);
  void scanEdges(const llvm::BasicBlock &BB);
  void lookAhead(const llvm::BasicBlock &BB);
  void sumOutlook(const llvm::BasicBlock &BB);

  std::function<llvm::ScalarEvolution &()> Evolution;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Positions;
  std::vector<BlockFacts> Blocks;
  llvm::DenseMap<const llvm::Loop *, LoopFacts> Loops;
  llvm::DenseMap<const void *, llvm::SmallVector<const llvm::StoreInst *, 2>>
      Writers;
  llvm::DenseMap<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>,
                 const llvm::Value *>
      Passed;
};

} // namespace hotlane

#endif
