// A file of optimization records is either refused, or gives a whole report.

#include "Fuzz.h"
#include "Report/Build.h"
#include "Run/Files.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace hotlane;

static void fuzz(StringRef Input) {
  std::string Path = "records-" + std::to_string(sys::Process::getProcessId());
  cantFail(writeFile(Path, Input));
  Expected<Build> Whole = readBuild(Path);
  if (!Whole) {
    consumeError(Whole.takeError());
    return;
  }
  Sources Source({});
  printSummary(nulls(), *Whole, Source, 10);
  writePage(nulls(), *Whole, Source);
  std::string Text;
  raw_string_ostream OS(Text);
  writeJson(OS, *Whole, Source);
  require(!errorToBool(json::parse(Text).takeError()), "the JSON is valid");
}
