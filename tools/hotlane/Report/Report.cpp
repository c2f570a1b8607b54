// hotlane report: explains what Hotlane did to a build, from its records.

#include "Command.h"
#include "Report/Measure.h"
#include "Run/Files.h"
#include "Run/Progress.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace hotlane;

static Error report();

static Words Program;
static Command Report("report",
                      "Explain a build made with -fsave-optimization-record",
                      report, &Program);

static cl::list<std::string>
    Paths(cl::Positional, cl::OneOrMore, cl::sub(Report),
          cl::desc("RECORD-FILE-OR-FOLDER... [-- PROGRAM ARGS]"));
static cl::opt<std::string> Html("html", cl::sub(Report),
                                 cl::value_desc("file"),
                                 cl::desc("Write one self-contained page"));
static cl::opt<std::string>
    Json("json", cl::sub(Report), cl::value_desc("file"), cl::ValueOptional,
         cl::desc("Write JSON; with no =FILE, print it and no summary"));
static cl::opt<std::string>
    Filter("function", cl::sub(Report), cl::value_desc("text"),
           cl::desc("Keep the functions whose name or symbol contains this"));
static cl::list<std::string>
    SourceFolders("source-dir", cl::sub(Report), cl::value_desc("folder"),
                  cl::desc("Look here for source files that have moved"));
static cl::opt<unsigned>
    Top("top", cl::sub(Report), cl::init(10), cl::value_desc("n"),
        cl::desc("Rows in each table of the summary (default 10)"));
static cl::opt<unsigned>
    Draw("draw", cl::sub(Report), cl::init(40000), cl::value_desc("n"),
         cl::desc("Blocks to draw in all the flow graphs (default 40000)"));
static cl::opt<std::string>
    ProfileFolder("profile", cl::sub(Report), cl::value_desc("folder"),
                  cl::desc("Rank by this profile, in place of a run"));
static cl::opt<std::string> Against(
    "against", cl::sub(Report), cl::value_desc("program"),
    cl::desc("Run this other build too, and show what got better and worse"));
static cl::opt<int>
    Status("status", cl::sub(Report),
           cl::desc("The program's exit status that means success"));

/// `--html x.opt.yaml ...`, with the page's name forgotten, must lose nothing.
static Error checkOutput(StringRef Path) {
  if (isRecordName(Path) || any_of(Paths, [&](const std::string &Input) {
        return sys::fs::equivalent(Input, Path);
      }))
    return createStringError("will not write over the records in '" + Path +
                             "'");
  return Error::success();
}

static Error report() {
  std::string JsonPath = Json;
  if (Json.getNumOccurrences() && JsonPath.empty())
    JsonPath = "-";
  if (Error Failure = joinErrors(checkOutput(Html), checkOutput(JsonPath)))
    return Failure;
  for (const std::string &Folder : SourceFolders)
    if (!sys::fs::is_directory(Folder))
      return createStringError("--source-dir: '" + Folder + "' is no folder");

  if (Program.empty() ? !Against.empty() : !ProfileFolder.empty())
    return createStringError(
        "--against needs `-- PROGRAM`, and --profile takes its place");

  Expected<Build> Whole = readBuild(Paths);
  if (!Whole)
    return Whole.takeError();
  if (Error Failure =
          !Program.empty() ? measureRun(*Whole, Program, Against, Status)
          : !ProfileFolder.empty() ? measureByProfile(*Whole, ProfileFolder)
                                   : Error::success())
    return Failure;
  erase_if(Whole->Functions, [](const FunctionReport &F) {
    return !StringRef(F.Name).contains(Filter) &&
           !StringRef(F.Symbol).contains(Filter);
  });
  if (Whole->Functions.empty())
    return createStringError("no function's name contains '" + Filter + "'");
  if (!Html.empty())
    if (Error Failure = drawGraphs(*Whole, Draw))
      return Failure;

  Sources Source(SourceFolders);
  for (auto Output : {std::pair(Html.getValue(), &writePage),
                      std::pair(JsonPath, &writeJson)}) {
    if (Output.first.empty())
      continue;
    showProgress("writing " + Output.first);
    Error Failure = writeFile(Output.first, [&](raw_ostream &OS) {
      Output.second(OS, *Whole, Source);
    });
    clearProgress();
    if (Failure)
      return Failure;
  }
  if (JsonPath != "-" && Html != "-")
    printSummary(outs(), *Whole, Source, Top);
  return Error::success();
}
