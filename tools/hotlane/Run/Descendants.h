// Finds and ends the processes that this one started, directly or not. A
// process group would lose daemons, and take the terminal from the rest. So
// this process adopts every orphan, and they all stay below it.

#ifndef HOTLANE_TOOLS_RUN_DESCENDANTS_H
#define HOTLANE_TOOLS_RUN_DESCENDANTS_H

#include <chrono>

namespace hotlane {

/// Call it first. The children that a shell left us by `exec` are never ended.
void adoptOrphans();

void signalDescendants(int Signal);

/// Returns once they are all gone.
void killDescendants();

/// Waits for \p Grace, sends SIGTERM, waits again and kills. Returns whether
/// any needed a signal.
bool endDescendants(std::chrono::milliseconds Grace);

} // namespace hotlane

#endif
