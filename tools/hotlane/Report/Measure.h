// Joins what was measured to a build's records.

#ifndef HOTLANE_TOOLS_REPORT_MEASURE_H
#define HOTLANE_TOOLS_REPORT_MEASURE_H

#include "Report/Build.h"
#include "Run/Process.h"

namespace hotlane {

/// Runs the command once, exactly counted. Fails if the records are of another
/// build. If \p Other names one, that runs too, for Build::Changes.
llvm::Error measureRun(Build &Whole, const Words &Command,
                       llvm::StringRef Other, int Status);

/// Ranks by a profile's counts or times.
llvm::Error measureByProfile(Build &Whole, llvm::StringRef Folder);

} // namespace hotlane

#endif
