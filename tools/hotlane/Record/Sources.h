// The three places that samples come from.

#ifndef HOTLANE_TOOLS_RECORD_SOURCES_H
#define HOTLANE_TOOLS_RECORD_SOURCES_H

#include "Record/Events.h"
#include "Run/Process.h"

namespace hotlane {

/// Runs a command, and samples it and all that it starts.
llvm::Expected<Samples> sampleCommand(Invocation What, unsigned PerSecond,
                                      Outcome &Ended);

/// Samples a running process and those below it, until it ends at the latest.
llvm::Expected<Samples> sampleProcess(int Pid, double Seconds,
                                      unsigned PerSecond);

llvm::Expected<Samples> readPerfData(llvm::StringRef Path);

} // namespace hotlane

#endif
