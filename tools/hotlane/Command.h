// One subcommand of the hotlane tool.

#ifndef HOTLANE_TOOLS_COMMAND_H
#define HOTLANE_TOOLS_COMMAND_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace hotlane {

/// Define one at file scope and attach options to it with llvm::cl::sub.
struct Command : llvm::cl::SubCommand {
  Command(llvm::StringRef Name, llvm::StringRef Description,
          llvm::Error (*Run)());

  llvm::Error (*Run)();
};

} // namespace hotlane

#endif
