// Works out traces, reasons, doubts and totals, and finds source lines.

#include "Report/Explain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;
using namespace hotlane;

/// Functions of one block have no estimate, and old records none at all.
static double heatOf(const LayoutRecord &R) {
  constexpr double UsualChance = 0.2;
  return R.Heat.value_or(UsualChance);
}

double FunctionReport::weight() const {
  // Guessed trips multiply through a nest of loops. Past this many taken
  // branches a call, a function counts for little more.
  constexpr double Enough = 20;
  if (!Layout)
    return 0;
  return Layout->Calls ? *Layout->Calls
                       : heatOf(*Layout) / (1 + Layout->TakenBefore / Enough);
}

void Build::rank() {
  auto Key = [](const FunctionReport &F) {
    return std::pair(F.Measured.value_or(0), F.cost());
  };
  sort(Functions, [&](const FunctionReport &A, const FunctionReport &B) {
    return std::pair(Key(B), A.Found) < std::pair(Key(A), B.Found);
  });
}

std::vector<ArrayRef<BlockId>> hotlane::tracesOf(const Plan &P) {
  std::vector<ArrayRef<BlockId>> Traces;
  size_t Start = 0;
  for (auto [At, Id] : enumerate(P.Order))
    if (BlockId Next = blockAfter(P.Order, At);
        !P.Graph[Id].armTo(Next) ||
        P.Graph[Next].Belongs != P.Graph[Id].Belongs) {
      Traces.push_back(ArrayRef(P.Order).slice(Start, At + 1 - Start));
      Start = At + 1;
    }
  return Traces;
}

/// Whether \p From branches back to \p Id in a loop that the order keeps
/// together. All of an interpreter is one loop, so going back is not enough.
static bool topsLoop(const Plan &P, ArrayRef<BlockId> Position, BlockId Id,
                     BlockId From) {
  if (P.Graph[Id].Loop < 0 || Position[From] < Position[Id])
    return false;
  size_t At = Position[Id];
  while (At < Position[From] && P.Graph[P.Order[At]].armTo(P.Order[At + 1]))
    ++At;
  return At == Position[From] ||
         any_of(P.Paddings, [&](const Padding &X) { return X.Before == Id; });
}

static StringRef whyHere(const Plan &P, ArrayRef<BlockId> Position, BlockId Id,
                         BlockId Hottest) {
  const Block &B = P.Graph[Id];
  if (Position[Id] == NoBlock)
    return "removed";
  if (Position[Id] == 0)
    return "entry";
  if (B.Source != Id)
    return "copy";
  BlockId Above = P.Order[Position[Id] - 1];
  if (P.Graph[Above].armTo(Id)) {
    if (P.Graph[Above].Glued)
      return "glued";
    return Above == Hottest ? "hottest-way-in" : "falls-in";
  }
  if (B.KnownCold)
    return "cold";
  if (Hottest == NoBlock || !P.Graph[Hottest].armTo(Id))
    return "indirect";
  if (B.Rare)
    return "rare";
  if (topsLoop(P, Position, Id, Hottest))
    return "loop-top";
  return P.Graph[Hottest].armTo(blockAfter(P.Order, Position[Hottest]))
             ? "outbid"
             : "jumped-to";
}

std::vector<Placement> hotlane::explainPlacements(const Plan &P) {
  std::vector<Placement> All(P.Graph.size());
  std::vector<BlockId> Position = positionsIn(P.Graph, P.Order);
  for (const Edge &E : edgesByFlow(P.Graph, P.Order, ArmKind::All))
    if (All[E.To].HottestWayIn == NoBlock)
      All[E.To].HottestWayIn = E.From;
  for (auto [Id, Each] : enumerate(All))
    Each.Why = whyHere(P, Position, Id, Each.HottestWayIn);
  return All;
}

bool hotlane::isUsers(StringRef File) {
  return !File.starts_with("/usr/include/") && !File.starts_with("/usr/lib/") &&
         !File.starts_with("/rustc/");
}

std::vector<Doubt> hotlane::findDoubts(const Build &Whole, size_t Limit) {
  constexpr double LeastRarerSide = 0.25, LeastHeat = 0.1;
  struct Tally {
    Doubt Sum;
    double Largest = 0;
  };
  // Branches with no known line are told apart by function and block.
  std::map<std::tuple<StringRef, size_t, unsigned>, Tally> BySource;
  for (auto [Index, F] : enumerate(Whole.Functions)) {
    if (!F.Layout || heatOf(*F.Layout) < LeastHeat ||
        (Whole.RankedBy != Basis::Expected && !F.Measured.value_or(0)))
      continue;
    const LayoutRecord &R = *F.Layout;
    for (auto [Id, B, S] : enumerate(R.Input.Blocks, R.Sites)) {
      StringRef File = R.Strings[S.File];
      if (B.Direct.size() != 2 || R.Strings[S.Origin] != "estimate")
        continue;
      double Rarer = B.doubt();
      double Stake = F.weight() * B.Frequency * Rarer;
      if (Rarer < LeastRarerSide || Stake == 0 || B.isCold() || !isUsers(File))
        continue;
      Tally &T =
          S.Line ? BySource[{File, S.Line, 0}] : BySource[{"", Index, Id}];
      if (Stake > T.Largest) {
        T.Largest = Stake;
        T.Sum = {{File.str(), S.Line},
                 T.Sum.Stake,
                 Index,
                 static_cast<BlockId>(Id),
                 1 - Rarer,
                 S.ArmLines[B.Direct[0].Probability < 0.5],
                 S.ArmLines[B.Direct[0].Probability >= 0.5]};
      }
      T.Sum.Stake += Stake;
    }
  }
  std::vector<Doubt> Doubts;
  for (auto &[Key, T] : BySource)
    Doubts.push_back(std::move(T.Sum));
  sort(Doubts, [](const Doubt &A, const Doubt &B) {
    return std::tie(B.Stake, A.Function, A.Block) <
           std::tie(A.Stake, B.Function, B.Block);
  });
  Doubts.resize(std::min(Limit, Doubts.size()));
  return Doubts;
}

Totals hotlane::totalsOf(const Build &Whole) {
  Totals Sum;
  for (const FunctionReport &F : Whole.Functions) {
    Sum.Measured += F.Measured.value_or(0);
    for (const FalseDependency &D : F.Dependencies)
      ++(D.Fixed ? Sum.DependenciesFixed : Sum.DependenciesLeft);
    if (!F.Layout) {
      Sum.LeftToStock += !F.WithoutRecord;
      continue;
    }
    const LayoutRecord &R = *F.Layout;
    ++Sum.LaidOut;
    Sum.Profiled += R.Calls.has_value();
    Sum.Copies += R.Result.Graph.size() - R.Input.size();
    size_t Entries = count_if(R.Result.Paddings, [](const Padding &P) {
      return P.Before == EntryBlock;
    });
    Sum.AlignedEntries += Entries;
    Sum.Aligned += R.Result.Paddings.size() - Entries;
    Sum.Split += R.Result.Graph[R.Result.Order.back()].Belongs != Part::Hot;
    Sum.TakenBefore += F.weight() * R.TakenBefore;
    Sum.TakenAfter += F.weight() * R.TakenAfter;
    Sum.TakenFloor += F.weight() * R.TakenFloor;
  }
  return Sum;
}

/// The file itself, or the longest tail of its path that is under a folder.
std::string Sources::locate(StringRef File) const {
  if (sys::fs::is_regular_file(File))
    return File.str();
  for (StringRef Tail = File; !Tail.empty(); Tail = Tail.split('/').second)
    for (const std::string &Folder : Folders)
      if (sys::fs::is_regular_file(Folder + "/" + Tail))
        return (Folder + "/" + Tail).str();
  return "";
}

StringRef Sources::line(StringRef File, unsigned Line) {
  constexpr size_t MaxBytes = 160;
  return wholeLine(File, Line).trim().take_front(MaxBytes);
}

StringRef Sources::wholeLine(StringRef File, unsigned Line) {
  auto [It, IsNew] = Files.try_emplace(File);
  Text &Known = It->second;
  if (IsNew)
    if (auto Buffer = MemoryBuffer::getFile(locate(File))) {
      Known.Buffer = std::move(*Buffer);
      Known.Buffer->getBuffer().split(Known.Lines, '\n');
    }
  if (Line == 0 || Line > Known.Lines.size())
    return "";
  return Known.Lines[Line - 1];
}
