// Gaussian elimination, always of the node that makes the fewest new arcs.

#include "hotlane/Profile/FlowSolver.h"
#include <map>
#include <queue>

using namespace llvm;
using namespace hotlane;

FlowSolver::FlowSolver(unsigned Nodes, ArrayRef<FlowArc> Arcs) {
  std::vector<std::map<unsigned, unsigned>> In(Nodes), Out(Nodes);
  // The first slots hold each node's arc to itself.
  unsigned Slots = Nodes;
  auto SlotOf = [&](unsigned From, unsigned To) {
    if (From == To)
      return From;
    auto [Found, IsNew] = Out[From].try_emplace(To, Slots);
    if (IsNew)
      In[To][From] = Slots++;
    return Found->second;
  };
  for (FlowArc Arc : Arcs)
    SlotOfArc.push_back(SlotOf(Arc.From, Arc.To));

  auto Fill = [&](unsigned Node) { return In[Node].size() * Out[Node].size(); };
  using Entry = std::pair<size_t, unsigned>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> Queue;
  for (unsigned Node = 1; Node < Nodes; ++Node)
    Queue.emplace(Fill(Node), Node);
  while (!Queue.empty()) {
    auto [Promised, Node] = Queue.top();
    Queue.pop();
    if (Fill(Node) > Promised) {
      Queue.emplace(Fill(Node), Node);
      continue;
    }
    Elimination Step{.Node = Node, .In = {}, .Out = {}};
    for (auto [From, Slot] : In[Node]) {
      Step.In.push_back({From, Slot});
      Out[From].erase(Node);
    }
    for (auto [To, Slot] : Out[Node]) {
      Step.Out.push_back({To, Slot});
      In[To].erase(Node);
    }
    for (Link From : Step.In)
      for (Link To : Step.Out)
        Targets.push_back(SlotOf(From.Node, To.Node));
    Order.push_back(std::move(Step));
  }
  Weights.resize(Slots);
}

std::vector<double> FlowSolver::solve(ArrayRef<double> Probabilities) {
  // What a loop with no way out is given.
  constexpr double MostRepeats = 1e9;
  std::ranges::fill(Weights, 0);
  for (auto [Slot, Probability] : zip_equal(SlotOfArc, Probabilities))
    Weights[Slot] += Probability;
  auto Target = Targets.begin();
  for (Elimination &Step : Order) {
    Step.Repeats = 1 / std::max(1 - Weights[Step.Node], 1 / MostRepeats);
    for (Link From : Step.In)
      for (Link To : Step.Out)
        Weights[*Target++] +=
            Weights[From.Slot] * Step.Repeats * Weights[To.Slot];
  }

  std::vector<double> Runs(Order.size() + 1);
  Runs[0] = 1;
  for (const Elimination &Step : reverse(Order))
    for (Link From : Step.In)
      Runs[Step.Node] += Runs[From.Node] * Weights[From.Slot] * Step.Repeats;
  return Runs;
}

std::vector<double> FlowSolver::costsAhead(std::vector<double> Costs) const {
  for (const Elimination &Step : Order)
    for (Link From : Step.In)
      Costs[From.Node] += Weights[From.Slot] * Step.Repeats * Costs[Step.Node];
  for (const Elimination &Step : reverse(Order)) {
    for (Link To : Step.Out)
      Costs[Step.Node] += Weights[To.Slot] * Costs[To.Node];
    Costs[Step.Node] *= Step.Repeats;
  }
  return Costs;
}
