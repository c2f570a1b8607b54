// Any text, read as callgrind's counts, can be added up or is refused.

// The reader is private to its file.
#include "Run/Callgrind.cpp"
#include "Fuzz.h"
#include "Run/Counts.h"

static void fuzz(StringRef Input) {
  static Trace Traced;
  if (Traced.Files.empty())
    Traced.Files.push_back(
        {"/bin/true", cantFail(Code::open("/bin/true")), 0, {}});
  Traced.Files[0].Counts.clear();
  readCounts(Input, Traced.Files);
  consumeError(addUp(Traced, "").takeError());
}
