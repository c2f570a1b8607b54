// Writes the report as JSON, and the page, which holds the same objects.
// docs/report.md describes them.

#include "llvm/Support/JSON.h"
#include "Page.inc"
#include "Report/Explain.h"
#include "Report/Guesses.h"
#include "Run/Progress.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace hotlane;

namespace {

class Writer {
public:
  Writer(raw_ostream &OS, Sources &Source) : J(OS), Source(Source) {}

  /// The page leaves out each function's detail, to parse it only when shown.
  void report(const Build &Whole, bool WithDetail) {
    J.object([&] {
      J.attribute("format", "hotlane-report");
      J.attribute("version", 1);
      static constexpr StringLiteral Bases[] = {
          "expected, not measured", "taken branches in the run",
          "counts in the profile", "seconds in the profile"};
      J.attribute("figures", Bases[std::to_underlying(Whole.RankedBy)]);
      J.attribute("recordFiles", Whole.RecordFiles);
      J.attributeObject("totals", [&] { totals(totalsOf(Whole)); });
      objects("doubts", findDoubts(Whole, MaxDoubts), [&](const Doubt &D) {
        place(D.At, /*WithText=*/true);
        figure("stake", D.Stake);
        figure("likelierSide", D.Likelier);
        line("likelierLine", D.LikelierLine);
        line("rarerLine", D.RarerLine);
        J.attribute("function", D.Function);
        J.attribute("block", D.Block);
      });
      findings(Whole);
      objects("functions", Whole.Functions, [&](const FunctionReport &F) {
        overview(F);
        if (WithDetail && F.Layout)
          detail(F);
      });
    });
  }

  void pageDetail(const FunctionReport &F) {
    J.object([&] {
      J.attribute("drawing", F.Drawing);
      if (F.Layout)
        detail(F);
    });
  }

  void drawing(const Drawing &D) {
    J.value(json::Object{{"width", D.Width},
                         {"height", D.Height},
                         {"nodes", D.Nodes},
                         {"edges", D.Edges}});
  }

private:
  static constexpr size_t MaxDoubts = 200;

  template <typename Range, typename Fill>
  void objects(StringRef Key, const Range &Items, Fill Attributes) {
    J.attributeArray(Key, [&] {
      for (const auto &Item : Items)
        J.object([&] { Attributes(Item); });
    });
  }

  void figure(StringRef Key, double Value) {
    J.attributeBegin(Key);
    writeFigure(J, Value);
    J.attributeEnd();
  }

  /// Leaves the key out if the text is empty.
  void text(StringRef Key, StringRef Text) {
    if (Text.empty())
      return;
    J.attributeBegin(Key);
    writeText(J, Text);
    J.attributeEnd();
  }

  void line(StringRef Key, unsigned Line) {
    if (Line)
      J.attribute(Key, Line);
  }

  void findings(const Build &Whole) {
    objects("wrongGuesses", findWrongGuesses(Whole, Source, MaxDoubts),
            [&](const WrongGuess &G) {
              place(G.At, /*WithText=*/true);
              J.attribute("excess", G.Excess);
              figure("guessed", G.Guessed);
              figure("measured", G.Measured);
              line("usualLine", G.UsualLine);
              if (G.Holds)
                J.attribute("holds", *G.Holds);
              text("hint", G.hint());
              J.attribute("function", G.Function);
              J.attribute("block", G.Block);
            });
    objects("changes", Whole.Changes, [&](const Change &C) {
      text("name", C.Name);
      J.attribute("before", C.Before);
      J.attribute("after", C.After);
    });
    objects("conditions", ArrayRef(Whole.Conditions).take_front(MaxDoubts),
            [&](const Unpredictable &C) {
              place(C.At, /*WithText=*/true);
              text("name", C.Function);
              J.attribute("missed", C.Missed);
              J.attribute("runs", C.Runs);
              text("was", C.Was);
              text("is", C.Is);
            });
  }

  void place(const Place &At, bool WithText) {
    text("file", At.File);
    line("line", At.Line);
    if (WithText)
      text("text", Source.line(At.File, At.Line));
  }

  void taken(double Before, double After, double Floor) {
    J.attributeObject("expectedTaken", [&] {
      figure("before", Before);
      figure("after", After);
      figure("floor", Floor);
    });
  }

  void totals(const Totals &Sum) {
    J.attribute("laidOut", Sum.LaidOut);
    J.attribute("profiled", Sum.Profiled);
    J.attribute("leftToStock", Sum.LeftToStock);
    J.attribute("copies", Sum.Copies);
    J.attribute("aligned", Sum.Aligned);
    J.attribute("alignedEntries", Sum.AlignedEntries);
    J.attribute("split", Sum.Split);
    if (Sum.Measured)
      J.attribute("measured", Sum.Measured);
    J.attribute("dependenciesFixed", Sum.DependenciesFixed);
    J.attribute("dependenciesLeft", Sum.DependenciesLeft);
    taken(Sum.TakenBefore, Sum.TakenAfter, Sum.TakenFloor);
  }

  void overview(const FunctionReport &F) {
    text("name", F.Name);
    if (F.Symbol != F.Name)
      text("symbol", F.Symbol);
    place(F.At, /*WithText=*/false);
    figure("expectedCost", F.cost());
    if (F.Measured)
      J.attribute("measured", *F.Measured);
    if (F.Address)
      J.attribute("address", *F.Address);
    if (F.WithoutRecord)
      J.attribute("withoutRecord", true);
    text("leftToStock", F.LeftToStock);
    if (!F.Dependencies.empty())
      objects("dependencies", F.Dependencies, [&](const FalseDependency &D) {
        J.attribute("fixed", D.Fixed);
        place(D.At, /*WithText=*/true);
        text("message", D.Message);
      });
    if (!F.Layout)
      return;
    if (F.Layout->Calls)
      J.attribute("calls", *F.Layout->Calls);
    taken(F.Layout->TakenBefore, F.Layout->TakenAfter, F.Layout->TakenFloor);
  }

  void arms(StringRef Key, ArrayRef<Arm> Arms) {
    if (Arms.empty())
      return;
    J.attributeArray(Key, [&] {
      for (const Arm &A : Arms)
        J.array([&] {
          J.value(A.To);
          writeFigure(J, A.Probability);
        });
    });
  }

  void flow(const Block &B) {
    figure("frequency", B.Frequency);
    arms("arms", B.Direct);
    arms("indirect", B.Fixed);
  }

  void block(const FunctionReport &F, BlockId Id, const Placement &Placed) {
    const LayoutRecord &R = *F.Layout;
    const Block &B = R.Result.Graph[Id];
    const Site &S = R.Sites[B.Source];
    StringRef File = R.Strings[S.File];
    J.attribute("bytes", B.Size);
    flow(B);
    if (auto Counted = F.ArmCounts.find(Id); Counted != F.ArmCounts.end())
      J.attribute("counts", json::Array(Counted->second));
    if (B.Belongs != Part::Hot)
      J.attribute("part", B.Belongs == Part::Unused ? "unused" : "lukewarm");
    if (Id >= R.Input.size())
      J.attribute("copyOf", B.Source);
    else if (!sameFlow(B, R.Input[Id]))
      J.attributeObject("before", [&] { flow(R.Input[Id]); });
    if (S.File != R.Start.File)
      text("file", File);
    if (S.Line)
      J.attribute("line", S.Line);
    if (S.Origin)
      text("text", Source.line(File, S.Line));
    text("origin", R.Strings[S.Origin]);
    text("reason", R.Strings[S.Reason]);
    text("why", Placed.Why);
    if (Placed.HottestWayIn != NoBlock)
      J.attribute("from", Placed.HottestWayIn);
  }

  void detail(const FunctionReport &F) {
    const LayoutRecord &R = *F.Layout;
    J.attribute("bytesBefore", R.BytesBefore);
    J.attribute("bytesAfter", R.BytesAfter);
    if (R.Result.TooLarge)
      J.attribute("tracesAlone", true);
    J.attributeArray("traces", [&] {
      for (ArrayRef<BlockId> Trace : tracesOf(R.Result))
        J.value(json::Array(Trace));
    });
    objects("aligned", R.Result.Paddings, [&](const Padding &P) {
      J.attribute("block", P.Before);
      J.attribute("bytes", P.Alignment);
      J.attribute("maxPadding", P.MaxBytes ? P.MaxBytes : P.Alignment - 1);
    });
    std::vector<Placement> Placements = explainPlacements(R.Result);
    objects("blocks", seq(R.Result.Graph.size()),
            [&](BlockId Id) { block(F, Id, Placements[Id]); });
  }

  json::OStream J;
  Sources &Source;
};

} // namespace

void hotlane::writeJson(raw_ostream &OS, const Build &Whole, Sources &Source) {
  Writer(OS, Source).report(Whole, /*WithDetail=*/true);
  OS << '\n';
}

void hotlane::writePage(raw_ostream &OS, const Build &Whole, Sources &Source) {
  // With no '<' in it, no text can end its script element.
  auto WriteLine = [&](function_ref<void(Writer &&)> Fill) {
    SmallString<4096> Line;
    raw_svector_ostream LineOS(Line);
    Fill(Writer(LineOS, Source));
    interleave(split(Line, '<'), OS, "\\u003c");
    OS << '\n';
  };
  auto Open = [&](StringRef Id) {
    OS << "<script type=\"text/plain\" id=\"" << Id << "\">";
  };

  OS << PageStart;
  Open("report");
  WriteLine([&](Writer &&W) { W.report(Whole, /*WithDetail=*/false); });
  OS << "</script>";
  Open("drawings");
  for (const Drawing &D : Whole.Drawings)
    WriteLine([&](Writer &&W) { W.drawing(D); });
  OS << "</script>";
  Open("details");
  size_t Done = 0;
  for (const FunctionReport &F : Whole.Functions) {
    if (Done++ % 1000 == 0)
      showProgress("writing function " + Twine(Done) + " of " +
                   Twine(Whole.Functions.size()));
    WriteLine([&](Writer &&W) { W.pageDetail(F); });
  }
  OS << "</script>" << PageEnd;
}
