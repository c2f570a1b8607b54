// A function's control flow as plain numbers. Every layout decision is a pure
// function of this graph, so none of them needs LLVM's IR.

#ifndef HOTLANE_GRAPH_FLOWGRAPH_H
#define HOTLANE_GRAPH_FLOWGRAPH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <optional>
#include <vector>

namespace hotlane {

using BlockId = uint32_t;
constexpr BlockId EntryBlock = 0;
constexpr BlockId NoBlock = UINT32_MAX;

/// Blocks in the order of their addresses.
using BlockOrder = std::vector<BlockId>;

struct Arm {
  BlockId To = NoBlock;
  double Probability = 1;
  /// Returns to the header of a loop that holds its source.
  bool Back = false;
};

/// The sections that a function can be split into, in their order.
enum class Part : uint8_t { Hot, Lukewarm, Unused };

struct Block {
  /// Runs per entry to the function.
  double Frequency = 0;
  /// Bytes, not counting the branches for the Direct arms.
  unsigned Size = 0;

  /// At most two arms, to different blocks. Layout writes their branches, and
  /// may let one fall through. Of two, the first is for a true condition.
  llvm::SmallVector<Arm, 2> Direct;
  /// The arms that layout cannot touch: jump tables, landing pads, asm goto.
  llvm::SmallVector<Arm, 0> Fixed;

  /// The block of the input that this one is, or is a copy of.
  BlockId Source = NoBlock;
  /// Its innermost loop, as an index into FlowGraph::Loops, or -1.
  int Loop = -1;

  /// Its only Direct arm falls through, to the next id, in a way that cannot
  /// be rewritten.
  bool Glued = false;
  /// Does nothing but pass control to its only arm.
  bool Empty = false;
  /// Something other than an arm refers to it, so it cannot be deleted.
  bool Pinned = false;
  bool Copyable = false;
  bool Calls = false;
  /// Halts, handles an exception or calls a cold function.
  bool Rare = false;
  /// Its probabilities come from a profile or a hint.
  bool Trusted = false;
  /// Its Temperature is cold, whatever its frequency.
  bool KnownCold = false;
  /// Sets up the frame, on a target whose unwind tables need that to come
  /// before all the code that it leads to.
  bool Prologue = false;

  bool LandingPad = false;
  /// Its part, by its own count and by what the target can move.
  Part Belongs = Part::Hot;
  /// How often its branch is mispredicted, if that was measured.
  std::optional<float> Misses;

  auto arms() { return llvm::concat<Arm>(Direct, Fixed); }
  auto arms() const { return llvm::concat<const Arm>(Direct, Fixed); }

  /// The Direct arm that leads to \p Target, or null.
  const Arm *armTo(BlockId Target) const {
    for (const Arm &A : Direct)
      if (A.To == Target)
        return &A;
    return nullptr;
  }

  /// The probability of its branch's rarer side.
  double doubt() const {
    return Direct.size() == 2
               ? std::min(Direct[0].Probability, Direct[1].Probability)
               : 0;
  }

  bool dispatches() const { return Direct.empty() && !Fixed.empty(); }

  /// Cold, or too rare beside the entry to be worth a byte.
  bool isCold() const {
    // Above the side that a hint rules out, and below any plain guess.
    constexpr double Negligible = 0.002;
    return KnownCold || Frequency < Negligible;
  }
};

struct LoopTraits {
  /// The alignment that the target prefers or the user asks for, in bytes.
  unsigned Alignment = 1;
  /// The user chose it, so it is not for layout to improve on.
  bool AlignmentIsRequired = false;
  bool MayUnroll = true;
};

struct FlowGraph {
  std::vector<Block> Blocks;
  std::vector<LoopTraits> Loops;

  BlockId size() const { return Blocks.size(); }
  Block &operator[](BlockId Id) { return Blocks[Id]; }
  const Block &operator[](BlockId Id) const { return Blocks[Id]; }
};

/// An arm together with its source and the flow along it.
struct Edge {
  BlockId From, To;
  double Flow;
};

enum class ArmKind { Direct, All };

/// The edges out of \p Blocks, by falling flow, then by source and target.
std::vector<Edge> edgesByFlow(const FlowGraph &Graph, const BlockOrder &Blocks,
                              ArmKind Kind);

/// The sources of the arms into each block.
std::vector<llvm::SmallVector<BlockId, 2>> predecessors(const FlowGraph &Graph,
                                                        ArmKind Kind);

/// Each block's index in \p Order, or NoBlock if it is not there.
std::vector<BlockId> positionsIn(const FlowGraph &Graph,
                                 const BlockOrder &Order);

inline BlockId blockAfter(const BlockOrder &Order, size_t Position) {
  return Position + 1 < Order.size() ? Order[Position + 1] : NoBlock;
}

} // namespace hotlane

#endif
