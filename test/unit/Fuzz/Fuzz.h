// What the fuzzers share. Each defines fuzz(), and includes this file once.

#ifndef HOTLANE_TEST_FUZZ_FUZZ_H
#define HOTLANE_TEST_FUZZ_FUZZ_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorHandling.h"

static void fuzz(llvm::StringRef Input);

inline void require(bool Holds, const char *Promise) {
  if (!Holds)
    llvm::reportFatalInternalError(Promise);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  fuzz({reinterpret_cast<const char *>(Data), Size});
  return 0;
}

#endif
