// The two-counter loop traversal, and the worklist that makes its result exact.

#include "hotlane/FalseDeps/Clearance.h"
#include <queue>

using namespace llvm;
using namespace hotlane;

namespace {

struct Progress {
  /// Predecessors that have not had their first visit.
  unsigned Unvisited = 0;
  /// Predecessors that come earlier in the order and are not done.
  unsigned Unfinished = 0;
  bool Done = false;
};

} // namespace

std::vector<unsigned> hotlane::traverseLoops(const SuccessorLists &Successors) {
  std::vector<Progress> Blocks(Successors.size());
  for (unsigned From = 0; From < Successors.size(); ++From)
    for (unsigned To : Successors[From]) {
      ++Blocks[To].Unvisited;
      Blocks[To].Unfinished += From < To;
    }

  auto Finish = [&](unsigned Block) {
    Progress &State = Blocks[Block];
    bool Now = !State.Done && !State.Unvisited && !State.Unfinished;
    State.Done |= Now;
    return Now;
  };

  std::vector<unsigned> Sweep;
  SmallVector<unsigned> Due;
  for (unsigned Newest = 0; Newest < Successors.size(); ++Newest) {
    Finish(Newest);
    Due.push_back(Newest);
    for (bool FirstVisit = true; !Due.empty(); FirstVisit = false) {
      unsigned From = Due.pop_back_val();
      Sweep.push_back(From);
      // Read once: a block that loops to itself is done only on its next visit.
      bool Final = Blocks[From].Done;
      for (unsigned To : Successors[From]) {
        Blocks[To].Unvisited -= FirstVisit;
        Blocks[To].Unfinished -= Final && From < To;
        if (To <= Newest && Finish(To))
          Due.push_back(To);
      }
    }
  }
  return Sweep;
}

std::vector<Clearance> hotlane::solveClearance(const SuccessorLists &Successors,
                                               ArrayRef<unsigned> Sweep,
                                               ArrayRef<BlockEffect> Effects) {
  std::vector<Clearance> AtStart(Successors.size());
  // Blocks whose successors have yet to see what they pass on.
  std::vector<bool> Stale(Successors.size(), true);
  auto Visit = [&](unsigned From, auto Lowered) {
    if (!Stale[From])
      return;
    Stale[From] = false;
    const BlockEffect &Effect = Effects[From];
    Clearance AtEnd =
        Effect.Written.value_or(AtStart[From].after(Effect.Length));
    for (unsigned To : Successors[From]) {
      if (!(AtEnd < AtStart[To]))
        continue;
      AtStart[To] = AtEnd;
      if (!Effects[To].Written) {
        Stale[To] = true;
        Lowered(To);
      }
    }
  };

  for (unsigned Block : Sweep)
    Visit(Block, [](unsigned) {});

  // Lowest first, as in Dijkstra's algorithm, so each block is visited once.
  using Entry = std::pair<Clearance, unsigned>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> Work;
  auto Enqueue = [&](unsigned Block) { Work.emplace(AtStart[Block], Block); };
  for (unsigned Block = 0; Block < Successors.size(); ++Block)
    if (Stale[Block])
      Enqueue(Block);
  while (!Work.empty()) {
    unsigned Block = Work.top().second;
    Work.pop();
    Visit(Block, Enqueue);
  }
  return AtStart;
}
