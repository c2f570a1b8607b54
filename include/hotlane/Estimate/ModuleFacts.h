// What the rest of the module says about a callee or a place in memory. A field
// that is often tested and never assigned is a setting; a function that is
// mostly called just before a return reports errors.

#ifndef HOTLANE_ESTIMATE_MODULEFACTS_H
#define HOTLANE_ESTIMATE_MODULEFACTS_H

#include "hotlane/Estimate/Words.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <vector>

namespace llvm {
class Argument;
class BasicBlock;
class CallBase;
class Constant;
class Function;
class Instruction;
class MDNode;
class Module;
class StoreInst;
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
  /// Stores of a constant other than zero, of its own value changed, and of
  /// other variables.
  unsigned Sets = 0, Counts = 0, Writes = 0;

  Choices Stored;
  /// A global's initializer, and what functions that set things up store.
  Choices Initial;
};

struct CalleeFacts {
  unsigned Sites = 0;
  /// Calls after which the caller returns or halts.
  unsigned LeavingSites = 0;
  unsigned LoopSites = 0, SelfSites = 0;
  /// The most calls from inside a loop on a short chain of callers.
  unsigned LoopsAbove = 0;
  unsigned Size = 0;
  /// The most telling word among the functions that it calls itself.
  Word Inner = Word::None;
  /// The same among its callers.
  Word Outer = Word::None;
  Choices Returned;
};

/// A test of a place or of a callee's result, wherever it is made.
struct Question {
  /// What is tested, a constant applied to it, the other side, and the
  /// predicate.
  std::tuple<const void *, const void *, const void *, unsigned> Key;
  /// Whether the second successor is the one for which the predicate holds.
  bool Inverted;
};

struct QuestionFacts {
  unsigned Askers = 0;
  /// The sum of leanOf(), towards the side on which the predicate holds.
  int Lean = 0;
};

std::optional<Question> questionOf(const llvm::Instruction &End);

/// A glance at a two-way branch, from -4 to 4: positive if the second successor
/// looks more like a detour or a way out than the first.
int leanOf(const llvm::Instruction &End);

/// How often the module compares something with a constant, and stores it.
struct ConstantFacts {
  unsigned Tests = 0, Stores = 0;
};

/// Names the place that a load or store touches, or gives null.
const void *placeOf(const llvm::Instruction &Access);

/// The load whose value \p V is, give or take casts and constant arithmetic.
const llvm::Instruction *loadBehind(const llvm::Value &V);

/// What tells one test of a place from another: its mask, or the other side.
const llvm::Value &testedWith(const llvm::Value &Left,
                              const llvm::Value &Right);

/// Whether \p I becomes no code and says nothing about the program.
bool isMarker(const llvm::Instruction &I);

class ModuleFacts {
public:
  explicit ModuleFacts(const llvm::Module &M);
  /// For a function pass, which may not look at other functions.
  explicit ModuleFacts(const llvm::Function &F);

  const PlaceFacts *place(const llvm::Instruction *Access) const;
  const CalleeFacts &callee(const llvm::Function &F) const;
  const Choices &passed(const llvm::Argument &Parameter) const;
  QuestionFacts question(const Question &Asked) const {
    return Questions.lookup(Asked.Key);
  }
  ConstantFacts constant(const llvm::Value &V) const {
    return Constants.lookup(&V);
  }
  /// In instructions.
  unsigned size() const { return Size; }
  /// How often the loaded place is compared with \p With.
  unsigned tests(const llvm::Instruction &Load, const llvm::Value &With) const;
  /// How many branches come from the same text as \p Branch.
  unsigned copies(const llvm::Instruction &Branch) const;
  /// \p Symbol must outlive this object.
  Word word(llvm::StringRef Symbol);

  const unsigned ShapeKind;

private:
  struct Position;
  struct Call {
    const llvm::Function *From, *To;
    bool InLoop;
  };

  void scan(const llvm::Function &F);
  void scan(const llvm::Instruction &I, Position &At);
  void scanCall(const llvm::CallBase &Call, Position &At);
  void scanStore(const llvm::StoreInst &Store, const Position &At);
  PlaceFacts &placeFacts(const void *Place, const llvm::Instruction &Access);

  llvm::DenseMap<const void *, PlaceFacts> Places;
  llvm::DenseMap<const llvm::Function *, CalleeFacts> Callees;
  llvm::DenseMap<std::pair<const void *, const llvm::Value *>, unsigned> Tests;
  llvm::DenseMap<const llvm::MDNode *, unsigned> Copies;
  llvm::DenseMap<const char *, Word> Words;
  llvm::DenseMap<const llvm::Argument *, Choices> Passed;
  llvm::DenseMap<decltype(Question::Key), QuestionFacts> Questions;
  llvm::DenseMap<const llvm::Value *, ConstantFacts> Constants;
  /// To functions that the module defines.
  std::vector<Call> Calls;
  CalleeFacts NoCallee;
  unsigned Size = 0;
};

} // namespace hotlane

#endif
