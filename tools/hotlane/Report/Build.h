// What the report knows of a build, and the steps that it goes through:
//
//   records --read--> Build --measure, explain, draw--> summary, JSON, page

#ifndef HOTLANE_TOOLS_REPORT_BUILD_H
#define HOTLANE_TOOLS_REPORT_BUILD_H

#include "hotlane/Layout/Record.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>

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

/// A condition whose predictability `hotlane tune` measured.
struct Unpredictable {
  Place At;
  std::string Function;
  uint64_t Missed = 0, Runs = 0;
  /// "branch", "select", "switch" or "table".
  std::string Was, Is;
};

/// What the functions are ranked by.
enum class Basis { Expected, Run, Counts, Time };

struct FunctionReport {
  std::string Symbol;
  /// Demangled.
  std::string Name;
  Place At;
  std::optional<LayoutRecord> Layout;
  /// Why layout did not handle it, if it said.
  std::string LeftToStock;
  /// It ran, and is in no record.
  bool WithoutRecord = false;
  std::vector<FalseDependency> Dependencies;
  /// Its place in the records, which breaks ties.
  size_t Found = 0;
  /// An index into Build::Drawings, or -1.
  int Drawing = -1;

  /// Taken branches in the run, counts in a profile, or seconds.
  std::optional<double> Measured;
  /// Where it lies in the program that ran.
  std::optional<uint64_t> Address;
  /// How often each two-way block of the plan went along each Direct arm.
  std::map<BlockId, std::array<uint64_t, 2>> ArmCounts;

  /// What its expected figures count for: its calls in the profile, or else a
  /// guess by its heat.
  double weight() const;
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

struct Change {
  std::string Name;
  /// Taken branches in the other build, and in this one.
  int64_t Before = 0, After = 0;
};

struct Build {
  size_t RecordFiles = 0;
  Basis RankedBy = Basis::Expected;
  /// By falling measure, and then cost.
  std::vector<FunctionReport> Functions;
  /// By falling mispredictions.
  std::vector<Unpredictable> Conditions;
  /// Beside another build's run, from the most improved to the most worsened.
  std::vector<Change> Changes;
  std::vector<Drawing> Drawings;

  void rank();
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
  /// As it stands in the file.
  llvm::StringRef wholeLine(llvm::StringRef File, unsigned Line);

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
