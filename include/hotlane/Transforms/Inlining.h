// Advice for LLVM's inliner where there is no profile: a higher threshold for
// the calls on which inlining is likely to pay.

#ifndef HOTLANE_TRANSFORMS_INLINING_H
#define HOTLANE_TRANSFORMS_INLINING_H

#include "llvm/Analysis/InlineAdvisor.h"

namespace hotlane {

/// For PluginInlineAdvisorAnalysis, which takes ownership.
llvm::InlineAdvisor *createInlineAdvisor(llvm::Module &M,
                                         llvm::FunctionAnalysisManager &FAM,
                                         llvm::InlineParams Params,
                                         llvm::InlineContext Context);

} // namespace hotlane

#endif
