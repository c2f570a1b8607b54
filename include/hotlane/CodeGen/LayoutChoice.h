// Turning layout on or off function by function. Source annotations and the
// list file both end up as the function attribute "hotlane-layout".

#ifndef HOTLANE_CODEGEN_LAYOUTCHOICE_H
#define HOTLANE_CODEGEN_LAYOUTCHOICE_H

#include "llvm/Support/Error.h"
#include <optional>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace hotlane {

/// What the function's attribute asks for, if it has one.
std::optional<bool> layoutChoice(const llvm::Function &F);

/// Whether code generation sees Hotlane's frequencies for \p F. A function that
/// opts out of layout gets stock's layout from stock's figures.
bool takesFrequencies(const llvm::Function &F);

/// Tidies the text of a list file, or names the first line that is wrong.
llvm::Expected<std::string> readLayoutList(llvm::StringRef Text);

/// Notes on each function which file it is from, since full LTO merges them.
void rememberSourceFile(llvm::Module &M);

/// Gives the attribute to each function that an annotation or, failing that,
/// the list chooses for. \p List comes from readLayoutList.
void resolveLayoutChoices(llvm::Module &M, llvm::StringRef List);

} // namespace hotlane

#endif
