// Has Graphviz place flow graphs. It sees only block numbers and hands back
// only coordinates, so functions of one shape share a drawing and no user's
// text passes through it.

#include "Report/Build.h"
#include "Run/Files.h"
#include "Run/Progress.h"
#include "Run/Runner.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include <cmath>

using namespace llvm;
using namespace hotlane;

/// A larger graph shows its hottest part. More would be slow and unreadable.
static constexpr size_t MaxNodes = 60, MaxEdges = 100;

static DenseSet<BlockId> hottestPart(const Plan &P) {
  BlockOrder Hottest = P.Order;
  stable_sort(Hottest, [&](BlockId A, BlockId B) {
    return P.Graph[A].Frequency > P.Graph[B].Frequency;
  });
  return {from_range, ArrayRef(Hottest).take_front(MaxNodes)};
}

static std::string describe(const Plan &P) {
  std::vector<Edge> Edges = edgesByFlow(P.Graph, P.Order, ArmKind::All);
  DenseSet<BlockId> Part = hottestPart(P);
  erase_if(Edges, [&](const Edge &E) {
    return !Part.contains(E.From) || !Part.contains(E.To);
  });
  Edges.resize(std::min(Edges.size(), MaxEdges));
  sort(Edges, [](const Edge &A, const Edge &B) {
    return std::pair(A.From, A.To) < std::pair(B.From, B.To);
  });

  std::string Text;
  raw_string_ostream OS(Text);
  // page.js draws nodes of this size: 54 by 22 points.
  OS << "digraph{nodesep=.2;ranksep=.28;mclimit=.3;nslimit=3;"
        "node[shape=box,label=\"\",fixedsize=true,width=.75,height=.306];"
        "edge[arrowsize=.55];";
  for (BlockId Id : P.Order)
    if (Part.contains(Id))
      OS << Id << ';';
  // Heavy edges are kept straight, so a trace reads downward.
  std::vector<BlockId> Position = positionsIn(P.Graph, P.Order);
  for (const Edge &E : Edges)
    OS << E.From << "->" << E.To
       << (Position[E.To] == Position[E.From] + 1 ? "[weight=8];" : ";");
  OS << "}\n";
  return Text;
}

/// Reads `dot -Tplain`, whose inches count from the bottom left corner.
static void readDrawings(StringRef Text, std::vector<Drawing> &Drawings) {
  SmallVector<StringRef, 32> Fields;
  for (StringRef Line : split(Text, '\n')) {
    Fields.clear();
    Line.split(Fields, ' ');
    auto Number = [&](size_t At, double Scale = 1) {
      double Value = 0;
      if (At < Fields.size())
        to_float(Fields[At], Value);
      return static_cast<int>(std::lround(Value * Scale));
    };
    auto AddPoint = [&](std::vector<int> &Row, size_t At) {
      Row.push_back(Number(At, 72));
      Row.push_back(Drawings.back().Height - Number(At + 1, 72));
    };
    if (Fields[0] == "graph") {
      Drawings.push_back({Number(2, 72), Number(3, 72), {}, {}});
    } else if (Fields[0] == "node" && !Drawings.empty()) {
      AddPoint(Drawings.back().Nodes.emplace_back(1, Number(1)), 2);
    } else if (Fields[0] == "edge" && !Drawings.empty()) {
      std::vector<int> Row = {Number(1), Number(2)};
      for (int Point = 0; Point < Number(3); ++Point)
        AddPoint(Row, 4 + 2 * Point);
      Drawings.back().Edges.push_back(std::move(Row));
    }
  }
}

static Error runDot(const std::string &Dot, ArrayRef<StringRef> Graphs,
                    std::vector<Drawing> &Drawings) {
  constexpr size_t GraphsPerRun = 100;
  ScratchFolder Scratch;
  if (Error Failure = Scratch.create())
    return Failure;
  Runner Run;
  Run.Folder = Scratch.path();
  Run.InputFile = Run.Folder + "/graphs.dot";

  while (Drawings.size() < Graphs.size()) {
    size_t Done = Drawings.size();
    showProgress("drawing graph " + Twine(Done + 1) + " of " +
                 Twine(Graphs.size()));
    ArrayRef<StringRef> Batch =
        Graphs.drop_front(Done).take_front(GraphsPerRun);
    if (Error Failure = writeFile(Run.InputFile, join(Batch, "")))
      return Failure;
    Expected<Outcome> Result =
        Run.spawn({Dot, "-Tplain"}, Runner::Output::Keep);
    if (!Result)
      return Result.takeError();
    readDrawings(Result->Stdout, Drawings);
    if (Drawings.size() != Done + Batch.size())
      return createStringError(Dot + " failed; --draw=0 does without it. " +
                               Result->Signal + Result->Stderr);
  }
  return Error::success();
}

Error hotlane::drawGraphs(Build &Whole, size_t Limit) {
  if (Limit == 0)
    return Error::success();
  auto Dot = sys::findProgramByName("dot");
  if (!Dot) {
    WithColor::warning(errs(), "hotlane")
        << "the page has no flow graphs, as Graphviz's dot is not installed\n";
    return Error::success();
  }
  StringMap<int> Index;
  std::vector<StringRef> Graphs;
  size_t Blocks = 0;
  for (FunctionReport &F : Whole.Functions) {
    if (!F.Layout)
      continue;
    std::string Text = describe(F.Layout->Result);
    if (Blocks < Limit)
      if (auto [It, IsNew] = Index.try_emplace(Text, Graphs.size()); IsNew) {
        Graphs.push_back(It->first());
        Blocks += std::min(F.Layout->Result.Order.size(), MaxNodes);
      }
    if (auto It = Index.find(Text); It != Index.end())
      F.Drawing = It->second;
  }
  return runDot(*Dot, Graphs, Whole.Drawings);
}
