// Solves block frequencies from branch probabilities exactly, by eliminating
// one block after another. The steps depend on the graph alone, so they are
// found once and replayed for each set of probabilities.
//
//   a -> v -> b,  v -> v        becomes        a -> b,  with  av * vb / (1 -
//   vv)

#ifndef HOTLANE_PROFILE_FLOWSOLVER_H
#define HOTLANE_PROFILE_FLOWSOLVER_H

#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace hotlane {

struct FlowArc {
  unsigned From, To;
};

class FlowSolver {
public:
  /// Node 0 is the source, which no arc enters.
  FlowSolver(unsigned Nodes, llvm::ArrayRef<FlowArc> Arcs);

  /// The runs of each node for one run of the source.
  std::vector<double> solve(llvm::ArrayRef<double> Probabilities);

  /// After solve. Given what one run of each node costs, what one run of each
  /// node costs together with all that follows it.
  std::vector<double> costsAhead(std::vector<double> Costs) const;

  /// The arithmetic in one solve.
  size_t steps() const { return Targets.size() + Weights.size(); }

private:
  /// A neighbour, and the place in Weights of the arc that joins it.
  struct Link {
    unsigned Node, Slot;
  };
  struct Elimination {
    unsigned Node;
    std::vector<Link> In, Out;
    double Repeats = 1;
  };

  std::vector<unsigned> SlotOfArc;
  std::vector<Elimination> Order;
  /// For each pair of In and Out in Order, the slot that it adds to.
  std::vector<unsigned> Targets;
  std::vector<double> Weights;
};

} // namespace hotlane

#endif
