// The checker behind -hotlane-verify. It records a function before a pass and
// proves afterwards that the function still does the same. It shares no logic
// with the passes, and asks the target for no analysis that they ask for.

#ifndef HOTLANE_VERIFY_VERIFY_H
#define HOTLANE_VERIFY_VERIFY_H

#include "llvm/Support/Error.h"
#include <memory>

namespace llvm {
class FunctionPass;
class MachineFunction;
} // namespace llvm

namespace hotlane {

struct VerifyOptions {
  bool Enabled = false;
  /// Print a line for each proof, so that a test knows that it was made.
  bool Print = false;
};

/// What a function did at one time. It points into no machine code.
class Snapshot {
public:
  virtual ~Snapshot() = default;

  /// A summary of what changed in \p MF, or the first change of behaviour.
  virtual llvm::Expected<std::string>
  compare(const llvm::MachineFunction &MF) const = 0;
};

/// For a pass that moves and copies blocks, and rewrites only branches.
std::unique_ptr<Snapshot> snapshotFlow(const llvm::MachineFunction &MF);

/// For an x86 pass that keeps the blocks and rewrites what is in them.
std::unique_ptr<Snapshot> snapshotValues(const llvm::MachineFunction &MF);

/// Checks that the unwind directives, which are read in address order, say of
/// each block what the paths into it say.
llvm::Expected<std::string> checkUnwinding(const llvm::MachineFunction &MF);

/// Takes a snapshot now and compares it at the end of the scope. A difference
/// is a compile error.
class ScopedCheck {
public:
  using Taker = std::unique_ptr<Snapshot>(const llvm::MachineFunction &);

  ScopedCheck(const llvm::MachineFunction &MF, Taker &Take,
              VerifyOptions Options);
  ~ScopedCheck();

private:
  const llvm::MachineFunction &MF;
  VerifyOptions Options;
  std::unique_ptr<Snapshot> Before;
};

/// Runs checkUnwinding once LLVM has adapted the directives to the layout.
extern char VerifyUnwindID;
llvm::FunctionPass *createVerifyUnwindPass(VerifyOptions Options);

} // namespace hotlane

#endif
