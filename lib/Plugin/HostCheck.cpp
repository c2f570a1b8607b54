// Stops a host that Hotlane cannot work in, before any call into LLVM.
//
// The build makes every reference to LLVM weak. So another major version gets
// as far as this check, where it would have failed on a mangled symbol.

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

static void requireOurMajor() {
  using GetVersion = void (*)(unsigned *, unsigned *, unsigned *);
  auto Get =
      reinterpret_cast<GetVersion>(dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  unsigned Major = LLVM_VERSION_MAJOR;
  if (Get)
    Get(&Major, nullptr, nullptr);
  // LLVM 15 and older cannot tell their version, and lack our main hook too.
  if (Major == LLVM_VERSION_MAJOR &&
      dlsym(RTLD_DEFAULT, "_ZN4llvm32RegisterTargetPassConfigCallbackD1Ev"))
    return;
  std::fprintf(stderr, "error: Hotlane needs LLVM %d, but this program ",
               LLVM_VERSION_MAJOR);
  if (Major != LLVM_VERSION_MAJOR)
    std::fprintf(stderr, "uses LLVM %u", Major);
  else
    std::fputs("uses an older LLVM, or was built without plugins", stderr);
  std::fprintf(stderr, ". Use clang-%d and lld-%d.\n", LLVM_VERSION_MAJOR,
               LLVM_VERSION_MAJOR);
  std::exit(1);
}

// The priority puts this ahead of the plugin's other static constructors.
[[gnu::constructor(101)]] static void checkHost() {
  requireOurMajor();
  // The same file is initialized only once, however often it is loaded.
  if (llvm::cl::getRegisteredOptions().count("hotlane-enable-layout")) {
    std::fputs("error: two different copies of Hotlane.so are loaded. Name "
               "the same file in every flag.\n",
               stderr);
    std::exit(1);
  }
}
