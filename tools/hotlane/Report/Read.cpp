// Finds a build's optimization records and collects Hotlane's remarks.

#include "Report/Build.h"
#include "Run/Process.h"
#include "Run/Progress.h"
#include "hotlane/Support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace hotlane;

namespace {

/// Collects the functions of one file.
class FileReader {
public:
  /// \p Progress is told how many bytes of \p Text are done.
  Error read(StringRef Text, function_ref<void(size_t)> Progress) {
    if (Text.starts_with("RMRK")) {
      Format = remarks::Format::Bitstream;
      return parse(Text);
    }
    Text.consume_front("\xEF\xBB\xBF");
    StringRef Rest = Text.trim();
    if (!Rest.starts_with(DocumentStart.drop_front()))
      return createStringError("not a file of LLVM optimization records");
    if (!Rest.consume_back("\n..."))
      return createStringError("it is cut short: its last record has no end");

    // Other passes write most of a build's records, and finding the next one
    // is a hundred times quicker than parsing. The first vouches for the file.
    for (bool First = true; !Rest.empty(); First = false) {
      size_t End = Rest.find(DocumentStart);
      StringRef Document =
          Rest.take_front(End == StringRef::npos ? End : End + 1);
      Rest = Rest.drop_front(Document.size());
      size_t Done = Document.data() - Text.data();
      Progress(Done);
      if (!First && !Document.take_front(80).contains("hotlane-"))
        continue;
      if (Error Failure = parse(Document))
        return createStringError("line " +
                                 Twine(Text.take_front(Done).count('\n') + 1) +
                                 ": " + toString(std::move(Failure)));
    }
    return Error::success();
  }

  std::vector<FunctionReport> Functions;
  std::vector<Unpredictable> Conditions;

private:
  static constexpr StringLiteral DocumentStart = "\n--- !";

  Error parse(StringRef Text) {
    auto Parser = remarks::createRemarkParser(Format, Text);
    if (!Parser)
      return damaged(Parser.takeError());
    while (true) {
      auto Remark = (*Parser)->next();
      if (Remark.errorIsA<remarks::EndOfFileError>()) {
        consumeError(Remark.takeError());
        return Error::success();
      }
      if (!Remark)
        return damaged(Remark.takeError());
      if (Error Failure = take(**Remark))
        return Failure;
    }
  }

  static Error damaged(Error Cause) {
    // The lines after the first quote the record, which can be very long.
    std::string Message = toString(std::move(Cause));
    return createStringError("cut short, damaged or not LLVM's records: " +
                             StringRef(Message).split('\n').first);
  }

  /// LLVM's parser hands over YAML's escapes as they are written.
  std::string text(StringRef Raw) const {
    if (Format != remarks::Format::YAML)
      return Raw.str();
    // It strips single quotes and keeps double ones.
    if (Raw.size() > 1 && Raw.starts_with('"') && Raw.ends_with('"')) {
      SourceMgr Quiet;
      Quiet.setDiagHandler([](const SMDiagnostic &, void *) {});
      yaml::Stream Stream(Raw, Quiet);
      SmallString<128> Storage;
      if (auto *Scalar =
              dyn_cast_or_null<yaml::ScalarNode>(Stream.begin()->getRoot()))
        return Scalar->getValue(Storage).str();
    }
    return join(split(Raw, "''"), "'");
  }

  Place placeOf(const remarks::Remark &Remark) const {
    if (!Remark.Loc)
      return {};
    return {text(Remark.Loc->SourceFilePath), Remark.Loc->SourceLine};
  }

  /// A function's machine passes run one after another, layout first.
  FunctionReport &functionOf(const remarks::Remark &Remark, bool IsLayout) {
    std::string Symbol = text(Remark.FunctionName);
    if (IsLayout || Functions.empty() || Functions.back().Symbol != Symbol) {
      FunctionReport &F = Functions.emplace_back();
      F.Symbol = Symbol;
      F.At = placeOf(Remark);
    }
    return Functions.back();
  }

  Error take(remarks::Remark &Remark) {
    bool Missed = Remark.RemarkType == remarks::Type::Missed;
    if (Remark.PassName == "hotlane-false-deps" &&
        (Missed || Remark.RemarkType == remarks::Type::Passed)) {
      takeDependency(Remark, Missed);
      return Error::success();
    }
    if (Remark.PassName == "hotlane-select")
      takeCondition(Remark);
    if (Remark.PassName != "hotlane-layout")
      return Error::success();
    if (const remarks::Argument *Reason = Remark.getArgByKey("Reason");
        Missed && Reason)
      functionOf(Remark, true).LeftToStock = text(Reason->Val);
    if (Remark.RemarkType != remarks::Type::Analysis)
      return Error::success();

    FunctionReport &F = functionOf(Remark, true);
    const remarks::Argument *Record = Remark.getArgByKey("Record");
    if (Error Failure = Record
                            ? decodeRecord(text(Record->Val)).moveInto(F.Layout)
                            : createStringError("is missing"))
      return createStringError("the layout record of " + F.Symbol + " " +
                               toString(std::move(Failure)));
    F.At = {F.Layout->Strings[F.Layout->Start.File], F.Layout->Start.Line};
    return Error::success();
  }

  void takeCondition(remarks::Remark &Remark) {
    auto Field = [&](StringRef Key) {
      const remarks::Argument *Found = Remark.getArgByKey(Key);
      return Found ? text(Found->Val) : "";
    };
    Unpredictable C{.At = placeOf(Remark),
                    .Function = boundedDemangle(text(Remark.FunctionName)),
                    .Was = Field("Was"),
                    .Is = Field("Is")};
    if (C.Is.empty())
      C.Is = C.Was;
    if (to_integer(Field("Missed"), C.Missed) &&
        to_integer(Field("Runs"), C.Runs) && C.Runs)
      Conditions.push_back(std::move(C));
  }

  void takeDependency(const remarks::Remark &Remark, bool Missed) {
    FunctionReport &F = functionOf(Remark, false);
    FalseDependency D{!Missed, placeOf(Remark), ""};
    for (const remarks::Argument &Part : Remark.Args) {
      // The report names the function itself, demangled.
      if (Part.Key == "Function" && StringRef(D.Message).ends_with(" in "))
        D.Message.resize(D.Message.size() - 4);
      else
        D.Message += text(Part.Val);
    }
    // A remark's path is relative to a folder that only the layout record has.
    SmallString<128> Tail(D.At.File);
    sys::path::remove_dots(Tail);
    if (F.Layout && !Tail.empty())
      for (StringRef Path : F.Layout->Strings)
        if (Path.ends_with(("/" + Tail).str()))
          D.At.File = Path;
    F.Dependencies.push_back(std::move(D));
  }

  remarks::Format Format = remarks::Format::YAML;
};

} // namespace

bool hotlane::isRecordName(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  return (Name.contains(".opt.") || Name.contains("opt.ld.")) &&
         (Name.ends_with(".yaml") || Name.ends_with(".bitstream"));
}

/// Every ThinLTO link leaves an empty record file beside its modules' files.
static bool hasThinParts(StringRef Path, const Words &Files) {
  std::string Start = (Path + ".thin.").str();
  return Path.contains("opt.ld.") &&
         any_of(Files, [&](StringRef File) { return File.starts_with(Start); });
}

/// A compile for LTO generates no code, so it is no fault that its records hold
/// nothing of ours.
static bool generatedCode(StringRef Text) {
  return Text.contains("asm-printer");
}

/// LLVM gives the threads of a partitioned link nowhere to write records.
static bool isPartitionedLink(StringRef Path, StringRef Text) {
  return Path.contains("opt.ld.") && !Path.contains(".thin.") &&
         !generatedCode(Text);
}

static Error findFiles(const std::string &Path, Words &Files) {
  if (!sys::fs::is_directory(Path)) {
    Files.push_back(Path);
    return Error::success();
  }
  size_t Start = Files.size();
  std::error_code Code;
  for (sys::fs::recursive_directory_iterator It(Path, Code, false), End;
       !Code && It != End; It.increment(Code))
    if (isRecordName(It->path()) && !sys::fs::is_directory(It->path()))
      Files.push_back(It->path());
  if (Code)
    return createFileError(Path, Code);
  if (Files.size() == Start)
    return createFileError(
        Path, createStringError("it holds no optimization records. Compile and "
                                "link with -fsave-optimization-record"));
  std::sort(Files.begin() + Start, Files.end());
  return Error::success();
}

static void warnOf(const Words &Files, StringRef What) {
  constexpr size_t MaxNamed = 10;
  for (StringRef File : ArrayRef(Files).take_front(MaxNamed))
    WithColor::warning(errs(), "hotlane")
        << "'" << File << "' " << What << '\n';
  if (Files.size() > MaxNamed)
    WithColor::note(errs(), "hotlane")
        << "the same goes for " << Files.size() - MaxNamed << " more\n";
}

/// An inline function is compiled in many files, and linked once.
static void addNew(std::vector<FunctionReport> &Found, StringRef RecordFile,
                   StringSet<> &Seen, Build &Whole) {
  for (FunctionReport &F : Found) {
    StringRef Home = F.At.File.empty() ? RecordFile : StringRef(F.At.File);
    if (!F.Symbol.empty() &&
        !Seen.insert((F.Symbol + "\n" + Home + "\n" + Twine(F.At.Line)).str())
             .second)
      continue;
    F.Name = F.Symbol.empty() ? "(unnamed)" : boundedDemangle(F.Symbol);
    F.Found = Whole.Functions.size();
    Whole.Functions.push_back(std::move(F));
  }
}

Expected<Build> hotlane::readBuild(ArrayRef<std::string> Paths) {
  Error Failures = Error::success();
  auto Note = [&](Error E) {
    Failures = joinErrors(std::move(Failures), std::move(E));
  };
  Words Files, Empty, Stock, Bare;
  for (const std::string &Path : Paths)
    Note(findFiles(Path, Files));

  Build Whole;
  StringSet<> Seen;
  bool Partitioned = false;
  for (const std::string &File : Files) {
    ++Whole.RecordFiles;
    auto Buffer = MemoryBuffer::getFile(File, /*IsText=*/false,
                                        /*RequiresNullTerminator=*/false);
    if (!Buffer) {
      Note(createFileError(File, Buffer.getError()));
      continue;
    }
    StringRef Text = (*Buffer)->getBuffer();
    if (Text.trim().empty()) {
      if (!hasThinParts(File, Files)) {
        Empty.push_back(File);
        Partitioned |= isPartitionedLink(File, Text);
      }
      continue;
    }
    size_t Shown = -1;
    auto Progress = [&](size_t Done) {
      if (std::exchange(Shown, Done >> 24) == Done >> 24)
        return;
      // One link can write gigabytes.
      (*Buffer)->dontNeedIfMmap();
      showProgress("reading file " + Twine(Whole.RecordFiles) + " of " +
                   Twine(Files.size()) +
                   (Done ? ": " + utostr(100 * Done / Text.size()) + "%" : ""));
    };
    Progress(0);
    FileReader Reader;
    if (Error Failure = Reader.read(Text, Progress))
      Note(createFileError(File, std::move(Failure)));
    else if (Reader.Functions.empty())
      (generatedCode(Text) ? Stock : Bare).push_back(File);
    addNew(Reader.Functions, File, Seen, Whole);
    append_range(Whole.Conditions, Reader.Conditions);
    Partitioned |= Reader.Functions.empty() && isPartitionedLink(File, Text);
  }
  clearProgress();
  warnOf(Empty, "is empty");
  warnOf(Stock, "is from code that was generated without Hotlane");
  if (Whole.Functions.empty())
    warnOf(Bare, "has nothing from code generation");
  if (Failures)
    return Failures;
  if (Whole.Functions.empty() && Partitioned)
    return createStringError("the link saved no records of code generation, as "
                             "happens with --lto-partitions above 1. Link with "
                             "-Wl,--lto-partitions=1, or with -flto=thin");
  if (Whole.Functions.empty())
    return createStringError(
        "no record is Hotlane's. Build with -O1 or more, --config=hotlane.cfg "
        "and -fsave-optimization-record; under LTO, link with them too");
  stable_sort(Whole.Conditions,
              [](const Unpredictable &A, const Unpredictable &B) {
                return A.Missed > B.Missed;
              });
  Whole.rank();
  return Whole;
}
