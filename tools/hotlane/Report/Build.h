// What the report knows of a build, and the steps that it goes through:
//
//   records --read--> Build --explain, draw--> summary, JSON, page

#ifndef HOTLANE_TOOLS_REPORT_BUILD_H
#define HOTLANE_TOOLS_REPORT_BUILD_H

#include "hotlane/Layout/Record.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hotlane {

/// A line of source. The file is empty if the compiler did not know it.
struct Place {
  std::string File;
  unsigned Line = 0;
};

struct FalseDependency {
  bool Fixed = false;
  Place At;
  std::string Message;
};

struct FunctionReport {
  std::string Symbol;
  /// Demangled.
  std::string Name;
  Place At;
  std::optional<LayoutRecord> Layout;
  /// Why layout did not handle it, if it said.
  std::string LeftToStock;
  std::vector<FalseDependency> Dependencies;
  /// Its place in the records, which breaks ties.
  size_t Found = 0;
  /// An index into Build::Drawings, or -1.
  int Drawing = -1;

  /// What its figures count for: its calls in the profile, or else one call.
  double weight() const { return Layout ? Layout->Calls.value_or(1) : 0; }
  double cost() const { return Layout ? Layout->Cost * weight() : 0; }
};

/// A flow graph as Graphviz placed it, in points from the top left corner.
struct Drawing {
  int Width = 0, Height = 0;
  /// Block, x, y.
  std::vector<std::vector<int>> Nodes;
  /// From, to, then the x and y of each point of a Bezier spline.
  std::vector<std::vector<int>> Edges;
};

struct Build {
  size_t RecordFiles = 0;
  /// By falling cost.
  std::vector<FunctionReport> Functions;
  std::vector<Drawing> Drawings;
};

/// Whether it is named like x.opt.yaml from a compile, or like x-opt.ld.yaml or
/// x-opt.ld.yaml.thin.1.yaml from a link.
bool isRecordName(llvm::StringRef Path);

/// Reads record files, and those under folders. The error names every file that
/// is missing, cut short or foreign; one that is merely empty gets a warning.
llvm::Expected<Build> readBuild(llvm::ArrayRef<std::string> Paths);

/// Has Graphviz place graphs, costliest first, until about \p Limit blocks are
/// placed.
llvm::Error drawGraphs(Build &Whole, size_t Limit);

/// Finds the text of source lines.
class Sources {
public:
  /// \p Folders are searched for a file that is no longer where it was built.
  explicit Sources(llvm::ArrayRef<std::string> Folders) : Folders(Folders) {}

  /// Trimmed, and cut if it is very long. Empty if it cannot be found.
  llvm::StringRef line(llvm::StringRef File, unsigned Line);

private:
  struct Text {
    std::unique_ptr<llvm::MemoryBuffer> Buffer;
    llvm::SmallVector<llvm::StringRef, 0> Lines;
  };

  std::string locate(llvm::StringRef File) const;

  llvm::ArrayRef<std::string> Folders;
  llvm::StringMap<Text> Files;
};

void printSummary(llvm::raw_ostream &OS, const Build &Whole, Sources &Source,
                  size_t Rows);
void writeJson(llvm::raw_ostream &OS, const Build &Whole, Sources &Source);
void writePage(llvm::raw_ostream &OS, const Build &Whole, Sources &Source);

} // namespace hotlane

#endif
