// One subcommand of the hotlane tool.

#ifndef HOTLANE_TOOLS_COMMAND_H
#define HOTLANE_TOOLS_COMMAND_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace hotlane {

/// Define one at file scope and attach options to it with llvm::cl::sub.
struct Command : llvm::cl::SubCommand {
  Command(llvm::StringRef Name, llvm::StringRef Description,
          llvm::Error (*Run)(), std::vector<std::string> *Trailing = nullptr);

  llvm::Error (*Run)();
  /// If set, receives the words after "--", untouched.
  std::vector<std::string> *Trailing;
};

/// An error that ends the tool with a status other than 1.
struct StatusError : llvm::ErrorInfo<StatusError> {
  StatusError(int Status, std::string Message)
      : Status(Status), Message(std::move(Message)) {}

  void log(llvm::raw_ostream &OS) const override { OS << Message; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static inline char ID;
  int Status;
  std::string Message;
};

} // namespace hotlane

#endif
