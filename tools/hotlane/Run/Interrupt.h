// On SIGINT, SIGTERM or SIGHUP the tool kills its descendants, removes its
// scratch folders and half-written files, and exits with 128 plus the signal.
// A thread of its own does that, so no command has to poll. No destructor runs.

#ifndef HOTLANE_TOOLS_RUN_INTERRUPT_H
#define HOTLANE_TOOLS_RUN_INTERRUPT_H

#include <functional>
#include <mutex>
#include <set>
#include <string>

namespace hotlane {

/// Call it before any thread or process is started.
void stopOnInterrupts();

/// Acts on an interrupt that has come, and makes later ones wait for as long
/// as the lock is held. It guards steps that must not be left half done.
[[nodiscard]] std::unique_lock<std::mutex> holdInterrupts();

/// What an interrupt removes. Use it under holdInterrupts().
std::set<std::string> &scratchFolders();

/// What an interrupt calls, once the descendants are gone. Use it under
/// holdInterrupts().
std::function<void()> &undoOnInterrupt();

/// Passes the next interrupt on to the running command, and lets the tool live.
/// Call it under holdInterrupts().
void divertInterrupt();

/// Returns whether an interrupt was passed on.
bool endDiversion();

} // namespace hotlane

#endif
