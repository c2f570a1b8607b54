// What the rest of the module says about a callee or a place in memory. A field
// that is often tested and never assigned is a setting; a function that is
// mostly called just before a return reports errors.

#ifndef HOTLANE_FREQUENCY_MODULEFACTS_H
#define HOTLANE_FREQUENCY_MODULEFACTS_H

#include "hotlane/Frequency/Words.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class BasicBlock;
class Constant;
class Function;
class Instruction;
class MDNode;
class Module;
class Value;
} // namespace llvm

namespace hotlane {

/// Some of the values that reach a variable: the constants, and how many not.
struct Choices {
  llvm::SmallVector<const llvm::Constant *, 4> Constants;
  unsigned Unknown = 0;

  /// Adds \p V or, through a few phis and selects, what it may be.
  void add(const llvm::Value &V, unsigned Depth = 0);
};

/// A global variable, or one field in all objects of a type.
struct PlaceFacts {
  unsigned Reads = 0, Tests = 0;
  /// Stores of zero, of another constant, of its own value changed, and others.
  unsigned Clears = 0, Sets = 0, Counts = 0, Writes = 0;
  Choices Stored;
};

struct CalleeFacts {
  unsigned Sites = 0;
  /// Calls after which the caller returns or halts.
  unsigned LeavingSites = 0;
  unsigned Size = 0;
  /// The most telling word among the functions that it calls itself.
  Word Inner = Word::None;
  Choices Returned;
};

/// Names the place that a load or store touches, or gives null.
const void *placeOf(const llvm::Instruction &Access);

/// The load whose value \p V is, give or take casts and constant arithmetic.
const llvm::Instruction *loadBehind(const llvm::Value &V);

/// Whether \p I becomes no code and says nothing about the program.
bool isMarker(const llvm::Instruction &I);

class ModuleFacts {
public:
  explicit ModuleFacts(const llvm::Module &M);
  /// For a function pass, which may not look at other functions.
  explicit ModuleFacts(const llvm::Function &F);

  const PlaceFacts *place(const llvm::Instruction *Access) const;
  const CalleeFacts &callee(const llvm::Function &F) const;
  /// How often the loaded place is compared with \p With.
  unsigned tests(const llvm::Instruction &Load, const llvm::Value &With) const;
  /// How many branches come from the same text as \p Branch.
  unsigned copies(const llvm::Instruction &Branch) const;
  /// \p Symbol must outlive this object.
  Word word(llvm::StringRef Symbol);

  const unsigned ShapeKind;

private:
  void scan(const llvm::Function &F);
  void scan(const llvm::Instruction &I, bool Leaving, CalleeFacts &Own);

  llvm::DenseMap<const void *, PlaceFacts> Places;
  llvm::DenseMap<const llvm::Function *, CalleeFacts> Callees;
  llvm::DenseMap<std::pair<const void *, const llvm::Value *>, unsigned> Tests;
  llvm::DenseMap<const llvm::MDNode *, unsigned> Copies;
  llvm::DenseMap<const char *, Word> Words;
  CalleeFacts NoCallee;
};

} // namespace hotlane

#endif
