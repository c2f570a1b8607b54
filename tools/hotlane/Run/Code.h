// The machine code of one ELF file: its text sections, its functions, and what
// the instruction at an address does.

#ifndef HOTLANE_TOOLS_RUN_CODE_H
#define HOTLANE_TOOLS_RUN_CODE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <optional>
#include <vector>

namespace hotlane {

struct DecodedInstruction {
  /// Other takes in calls, returns and direct jumps to another function.
  enum { Other, Nop, Conditional, Jump, Indirect } Kind = Other;
  uint64_t Size = 0;
  /// The second half of a floating-point test, which asks about NaN.
  bool TestsParity = false;
  /// Where a direct branch goes.
  uint64_t Target = 0;
  /// The function that holds it. A split-off part goes by its parent's name.
  llvm::StringRef Function;
};

/// The addresses of one function, or of one part of it.
struct Extent {
  uint64_t Start, End;
};

class Code {
public:
  static llvm::Expected<std::unique_ptr<Code>> open(llvm::StringRef Path);
  virtual ~Code() = default;

  /// The size of all text sections but the PLT.
  virtual uint64_t textBytes() const = 0;
  virtual bool isStripped() const = 0;
  virtual bool isDynamic() const = 0;

  /// The name that decode() uses for \p Symbol, which may be an alias.
  virtual std::optional<llvm::StringRef>
  findFunction(llvm::StringRef Symbol) const = 0;

  /// Each function called \p Symbol, with its parts from hot to cold.
  virtual std::vector<std::vector<Extent>>
  extentsOf(llvm::StringRef Symbol) const = 0;

  /// Gives nothing for an address outside the text.
  virtual std::optional<DecodedInstruction> decode(uint64_t Address) const = 0;

  /// Whether going to \p Address leaves this file's text or enters a function.
  virtual bool isCallTarget(uint64_t Address) const = 0;

  /// The file's bytes, with the debug info under a name that no tool knows.
  virtual std::string withoutDebugInfo() const = 0;
};

} // namespace hotlane

#endif
