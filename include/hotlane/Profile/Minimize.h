// Finds a local minimum of a smooth function, by L-BFGS.

#ifndef HOTLANE_PROFILE_MINIMIZE_H
#define HOTLANE_PROFILE_MINIMIZE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace hotlane {

/// Returns the value at a point, and fills in the slopes there.
using Objective = llvm::function_ref<double(llvm::ArrayRef<double> Point,
                                            std::vector<double> &Slopes)>;

/// Moves \p Point downhill, and calls \p Function about \p MostCalls times at
/// most.
void minimize(std::vector<double> &Point, Objective Function,
              unsigned MostCalls);

} // namespace hotlane

#endif
