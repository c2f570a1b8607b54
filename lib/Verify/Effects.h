// What x86 instructions do to registers, lane by lane. A lane is one byte of a
// general register, or the whole of any other register.

#ifndef HOTLANE_VERIFY_EFFECTS_H
#define HOTLANE_VERIFY_EFFECTS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace hotlane {

using Lane = uint16_t;

/// Where a lane's new value comes from.
struct Source {
  enum KindType : uint8_t { Undefined, Constant, Copy, Result } Kind;
  /// The constant, the lane that is copied, or which of the results it is.
  uint16_t Number = 0;

  bool operator==(const Source &Other) const {
    return Kind == Other.Kind && Number == Other.Number;
  }
};

/// One instruction. Moves, extensions by zero and zeroing idioms are spelled
/// out as copies and constants. Any other is opaque: equal operations on equal
/// inputs give equal results.
struct Effect {
  /// Identifies an opaque operation, whatever registers it uses.
  std::optional<size_t> Operation;
  std::vector<Source> Inputs;
  /// These happen at once; of two writes to a lane the later one counts.
  std::vector<std::pair<Lane, Source>> Writes;
  llvm::StringRef Name;
};

struct BlockEffects {
  std::vector<Effect> Effects;
  llvm::SmallVector<unsigned, 2> Successors, Pads;
  /// A throw or an asm goto leaves for Pads from here, not from the end.
  size_t LastCall = 0;
};

struct FunctionEffects {
  /// By block number.
  std::vector<BlockEffects> Blocks;
  unsigned Entry = 0;
  std::vector<llvm::StringRef> LaneNames;
};

FunctionEffects describeEffects(const llvm::MachineFunction &MF);

} // namespace hotlane

#endif
