// The optimizer turns conditions round at will, so the side is read from the
// source: an arm is the true one if it leads into the body under the `if`.

#include "Report/Guesses.h"
#include "Report/Explain.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace hotlane;

std::string WrongGuess::hint() const {
  if (Holds)
    return *Holds ? "__builtin_expect(!!(CONDITION), 1)"
                  : "__builtin_expect(!!(CONDITION), 0)";
  if (RareLine && RareLine != UsualLine && (!UsualLine || RareLine < UsualLine))
    return "[[unlikely]] on the way to line " + std::to_string(RareLine);
  return UsualLine && UsualLine != RareLine
             ? "[[likely]] on the way to line " + std::to_string(UsualLine)
             : "";
}

static size_t indentOf(StringRef Line) {
  StringRef Blank =
      Line.take_while([](char C) { return C == ' ' || C == '\t'; });
  return Blank.size() + 7 * Blank.count('\t');
}

/// Whether \p Line lies in the body of the statement that starts at \p At.
static bool isUnder(const Place &At, unsigned Line, Sources &Source) {
  constexpr unsigned LongestBody = 500;
  StringRef Head = Source.wholeLine(At.File, At.Line);
  if (Line == At.Line)
    return Head.contains(';') && !Head.contains("else ") &&
           !Head.contains("for");
  if (Line < At.Line || Line > At.Line + LongestBody)
    return false;
  for (unsigned Next = At.Line + 1; Next <= Line; ++Next) {
    StringRef Text = Source.wholeLine(At.File, Next), Bare = Text.trim();
    if (!Bare.empty() && Bare != "{" && !Bare.starts_with('#') &&
        indentOf(Text) <= indentOf(Head))
      return false;
  }
  return true;
}

static std::optional<bool> usualSideHolds(const WrongGuess &G,
                                          Sources &Source) {
  static const Regex Tests("^(} *)?(else +)?(if|while) *\\(");
  StringRef Text = Source.line(G.At.File, G.At.Line);
  bool Usual = isUnder(G.At, G.UsualLine, Source),
       Rare = isUnder(G.At, G.RareLine, Source);
  // One branch is only part of a longer condition.
  if (!Tests.match(Text) || Text.contains("||") || Text.contains("&&") ||
      Text.count('(') != Text.count(')') || Usual == Rare)
    return std::nullopt;
  return Usual;
}

std::vector<WrongGuess>
hotlane::findWrongGuesses(const Build &Whole, Sources &Source, size_t Limit) {
  struct Tally {
    WrongGuess Worst;
    int64_t Excess = 0;
    /// By the lines of the usual and the rare side, how far ahead the first is.
    std::map<std::pair<unsigned, unsigned>, int64_t> Lead;
  };
  std::map<std::pair<StringRef, unsigned>, Tally> BySource;
  for (auto [Index, F] : enumerate(Whole.Functions))
    for (auto [Id, Runs] : F.ArmCounts) {
      const LayoutRecord &R = *F.Layout;
      const Block &B = R.Result.Graph[Id];
      const Site &S = R.Sites[B.Source];
      bool Usual = Runs[1] > Runs[0];
      int64_t Excess = Runs[Usual] - Runs[!Usual];
      if (!S.Line || !Excess || !isUsers(R.Strings[S.File]))
        continue;
      Tally &T = BySource[{R.Strings[S.File], S.Line}];
      T.Lead[{S.ArmLines[Usual], S.ArmLines[!Usual]}] += Excess;
      const BlockOrder &Order = R.Result.Order;
      bool FallsTheOtherWay =
          blockAfter(Order, find(Order, Id) - Order.begin()) ==
          B.Direct[!Usual].To;
      if (B.Direct[Usual].Probability >= 0.5 || !FallsTheOtherWay)
        continue;
      T.Excess += Excess;
      if (Excess > T.Worst.Excess)
        T.Worst = {{R.Strings[S.File], S.Line},
                   Excess,
                   Index,
                   Id,
                   B.Direct[Usual].Probability,
                   1.0 * Runs[Usual] / (Runs[0] + Runs[1]),
                   S.ArmLines[Usual],
                   S.ArmLines[!Usual],
                   std::nullopt};
    }

  std::vector<WrongGuess> All;
  for (Tally &T : make_second_range(BySource)) {
    WrongGuess &G = T.Worst;
    // A hint would also reach the copies that mostly go the other way.
    G.Excess =
        T.Excess -
        (G.RareLine == G.UsualLine ? 0 : T.Lead[{G.RareLine, G.UsualLine}]);
    if (G.Excess > 0)
      All.push_back(std::move(G));
  }
  stable_sort(All, [](const WrongGuess &A, const WrongGuess &B) {
    return A.Excess > B.Excess;
  });
  All.resize(std::min(Limit, All.size()));
  for (WrongGuess &G : All)
    G.Holds = usualSideHolds(G, Source);
  return All;
}
