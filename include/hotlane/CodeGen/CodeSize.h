// Estimates the bytes that machine instructions will assemble to.

#ifndef HOTLANE_CODEGEN_CODESIZE_H
#define HOTLANE_CODEGEN_CODESIZE_H

#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace llvm {
class MCCodeEmitter;
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace hotlane {

/// Serves the functions of one module.
class CodeSizer {
public:
  explicit CodeSizer(const llvm::MachineFunction &MF);
  ~CodeSizer();

  unsigned bytesOf(const llvm::MachineInstr &MI);

private:
  unsigned encodedBytes(const llvm::MachineInstr &MI);

  /// Only on x86, whose instruction info knows no sizes.
  std::unique_ptr<llvm::MCCodeEmitter> Emitter;
  /// For an opcode with a full immediate, the one that takes a byte.
  llvm::DenseMap<unsigned, unsigned> ShortForm;
};

} // namespace hotlane

#endif
