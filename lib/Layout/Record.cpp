// Writes and reads a layout record. A build saves one row for every block, so
// rows are arrays and not objects.

#include "hotlane/Layout/Record.h"
#include "llvm/Support/JSON.h"
#include <charconv>
#include <cmath>

using namespace llvm;
using namespace hotlane;

static constexpr int64_t Version = 2;
static constexpr double HeatParts = 1000;

/// By their bit in a block's row.
static constexpr bool Block::*Flags[] = {&Block::Glued, &Block::Empty,
                                         &Block::Rare, &Block::KnownCold};

bool hotlane::sameFlow(const Block &A, const Block &B) {
  auto SameTarget = [](const Arm &X, const Arm &Y) { return X.To == Y.To; };
  return A.Frequency == B.Frequency && equal(A.arms(), B.arms(), SameTarget);
}

void hotlane::writeFigure(json::OStream &J, double Value) {
  char Digits[32];
  auto End = std::to_chars(Digits, std::end(Digits), Value,
                           std::chars_format::general, 5);
  J.rawValue(StringRef(Digits, End.ptr - Digits));
}

void hotlane::writeText(json::OStream &J, StringRef Text) {
  if (json::isUTF8(Text))
    J.value(Text);
  else
    J.value(json::fixUTF8(Text));
}

static void writeRow(json::OStream &J, std::initializer_list<int64_t> Numbers) {
  for (int64_t Number : Numbers)
    J.value(Number);
}

static void writeSite(json::OStream &J, const Site &S) {
  J.array([&] {
    writeRow(J, {S.File, S.Line, S.Column, S.Origin, S.Reason});
    if (S.ArmLines[0] || S.ArmLines[1])
      writeRow(J, {S.ArmLines[0], S.ArmLines[1]});
  });
}

static void writeBlock(json::OStream &J, BlockId Id, const Block &B) {
  int64_t Bits = 0;
  for (auto [Bit, Flag] : enumerate(Flags))
    Bits |= B.*Flag << Bit;
  J.array([&] {
    writeRow(J, {Id, B.Source, B.Size, B.Loop, Bits,
                 static_cast<int64_t>(B.Direct.size())});
    writeFigure(J, B.Frequency);
    for (const Arm &A : B.arms()) {
      J.value(A.To);
      writeFigure(J, A.Probability);
    }
  });
}

std::string hotlane::encodeRecord(const LayoutRecord &R) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS);
  J.objectBegin();
  J.attribute("version", Version);
  J.attributeArray("strings", [&] {
    for (StringRef Each : R.Strings)
      writeText(J, Each);
  });
  if (R.Calls)
    J.attribute("calls", *R.Calls);
  if (R.Heat)
    J.attribute("heat", std::lround(*R.Heat * HeatParts));
  if (R.HidesBranches)
    J.attribute("hidesBranches", true);
  J.attributeArray("figures", [&] {
    for (double Figure : {R.TakenBefore, R.TakenAfter, R.TakenFloor, R.Cost})
      writeFigure(J, Figure);
    writeRow(J, {R.BytesBefore, R.BytesAfter, R.Result.TooLarge});
  });
  J.attributeArray("sites", [&] {
    writeSite(J, R.Start);
    for (const Site &S : R.Sites)
      writeSite(J, S);
  });
  J.attributeArray("input", [&] {
    for (auto [Id, B] : enumerate(R.Input.Blocks))
      writeBlock(J, Id, B);
  });
  J.attributeArray("changed", [&] {
    for (auto [Id, B] : enumerate(R.Result.Graph.Blocks))
      if (Id >= R.Input.size() || !sameFlow(B, R.Input[Id]))
        writeBlock(J, Id, B);
  });
  J.attribute("order", json::Array(R.Result.Order));
  J.attributeArray("paddings", [&] {
    for (const Padding &P : R.Result.Paddings)
      J.array([&] { writeRow(J, {P.Before, P.Alignment, P.MaxBytes}); });
  });
  J.attributeArray("parts", [&] {
    for (BlockId Id : R.Result.Order)
      if (Part Own = R.Result.Graph[Id].Belongs; Own != Part::Hot)
        J.array([&] { writeRow(J, {Id, std::to_underlying(Own)}); });
  });
  J.objectEnd();
  return Text;
}

namespace {

/// Takes values from an array in turn. One that is missing, of the wrong type
/// or out of range reads as zero, and clears Sound.
class Cursor {
public:
  Cursor(const json::Value *Row, bool &Sound) : Sound(Sound) {
    if (const json::Array *All = Row ? Row->getAsArray() : nullptr)
      Rest = ArrayRef(All->data(), All->size());
    else
      Sound = false;
  }

  bool more() const { return Sound && !Rest.empty(); }
  Cursor row() { return {&take(), Sound}; }
  StringRef text() { return require(take().getAsString()); }

  double figure() {
    double Value = require(take().getAsNumber());
    return check(Value, Value >= 0 && Value < 1e100);
  }

  int64_t below(int64_t End = UINT32_MAX, int64_t Least = 0) {
    int64_t Value = require(take().getAsInteger());
    return check(Value, Value >= Least && Value < End);
  }

private:
  const json::Value &take() {
    static const json::Value Missing = nullptr;
    return Rest.empty() ? Missing : Rest.consume_front();
  }

  template <typename T> T check(T Value, bool Holds) {
    Sound &= Holds;
    return Holds ? Value : T();
  }

  template <typename T> T require(std::optional<T> Value) {
    return check(Value.value_or(T()), Value.has_value());
  }

  ArrayRef<json::Value> Rest;
  bool &Sound;
};

} // namespace

static Site readSite(Cursor Row, size_t Strings) {
  Site S;
  S.File = Row.below(Strings);
  S.Line = Row.below();
  S.Column = Row.below();
  S.Origin = Row.below(Strings);
  S.Reason = Row.below(Strings);
  for (unsigned &Line : S.ArmLines)
    Line = Row.more() ? Row.below() : 0;
  return S;
}

/// Each row replaces a block or adds the next one.
static void readBlocks(Cursor Rows, size_t Sources, FlowGraph &Graph) {
  while (Rows.more()) {
    Cursor Row = Rows.row();
    BlockId Id = Row.below(Graph.size() + 1);
    Block B;
    B.Source = Row.below(Sources);
    B.Size = Row.below();
    B.Loop = Row.below(INT32_MAX, -1);
    int64_t Bits = Row.below();
    for (auto [Bit, Flag] : enumerate(Flags))
      B.*Flag = Bits >> Bit & 1;
    size_t Direct = Row.below(3);
    B.Frequency = Row.figure();
    while (Row.more()) {
      Arm A = {static_cast<BlockId>(Row.below()), Row.figure()};
      if (B.Direct.size() < Direct)
        B.Direct.push_back(A);
      else
        B.Fixed.push_back(A);
    }
    (Id < Graph.size() ? Graph[Id] : Graph.Blocks.emplace_back()) = B;
  }
}

static bool armsStayInside(const FlowGraph &Graph) {
  return all_of(Graph.Blocks, [&](const Block &B) {
    return all_of(B.arms(), [&](const Arm &A) { return A.To < Graph.size(); });
  });
}

Expected<LayoutRecord> hotlane::decodeRecord(StringRef Text) {
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    return createStringError("is damaged: " + toString(Parsed.takeError()));
  const json::Object *Top = Parsed->getAsObject();
  std::optional<int64_t> Written =
      Top ? Top->getInteger("version") : std::nullopt;
  if (!Written)
    return createStringError("is damaged: it has no version");
  if (*Written < 1 || *Written > Version)
    return createStringError("has format " + Twine(*Written) +
                             ", and this Hotlane reads formats up to " +
                             Twine(Version));

  bool Sound = true;
  auto List = [&](StringRef Key) { return Cursor(Top->get(Key), Sound); };
  LayoutRecord R;
  R.Strings.clear();
  for (Cursor Each = List("strings"); Each.more();)
    R.Strings.push_back(Each.text().str());
  if (const json::Value *Calls = Top->get("calls"))
    R.Calls = Calls->getAsUINT64();
  if (std::optional<double> Heat = Top->getNumber("heat"))
    R.Heat = std::clamp(*Heat / HeatParts, 0.0, 1.0);
  R.HidesBranches = Top->getBoolean("hidesBranches").value_or(false);
  Cursor Figures = List("figures");
  for (double *Figure : {&R.TakenBefore, &R.TakenAfter, &R.TakenFloor, &R.Cost})
    *Figure = Figures.figure();
  R.BytesBefore = Figures.below();
  R.BytesAfter = Figures.below();
  R.Result.TooLarge = Figures.below(2);

  Cursor Sites = List("sites");
  R.Start = readSite(Sites.row(), R.Strings.size());
  while (Sites.more())
    R.Sites.push_back(readSite(Sites.row(), R.Strings.size()));
  readBlocks(List("input"), R.Sites.size(), R.Input);
  FlowGraph &Graph = R.Result.Graph = R.Input;
  readBlocks(List("changed"), R.Sites.size(), Graph);
  for (Cursor Each = List("order"); Each.more();)
    R.Result.Order.push_back(Each.below(Graph.size()));
  for (Cursor Each = List("paddings"); Each.more();) {
    Cursor Row = Each.row();
    Padding &P = R.Result.Paddings.emplace_back();
    P.Before = Row.below(Graph.size());
    P.Alignment = Row.below();
    P.MaxBytes = Row.below();
  }
  // Version 1 split no function.
  if (*Written > 1)
    for (Cursor Each = List("parts"); Each.more();) {
      Cursor Row = Each.row();
      BlockId Id = Row.below(Graph.size());
      auto Own =
          static_cast<Part>(Row.below(std::to_underlying(Part::Unused) + 1));
      if (Sound)
        Graph[Id].Belongs = Own;
    }
  if (!Sound || R.Result.Order.empty() || R.Input.size() != R.Sites.size() ||
      !armsStayInside(R.Input) || !armsStayInside(Graph))
    return createStringError("is damaged: a value is missing or out of range");
  return R;
}
