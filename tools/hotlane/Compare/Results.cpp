#include "Compare/Results.h"
#include "hotlane/Support/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <cmath>

using namespace llvm;
using namespace hotlane;

static Tally tallyOf(const Counts &All, const std::string &Function) {
  auto Found = All.Functions.find(Function);
  return Found == All.Functions.end() ? Tally() : Found->second;
}

/// Ranks by the spread of taken branches over the programs, then by their most.
static Words listedFunctions(const ComparisonResults &Results) {
  std::map<std::string, std::pair<uint64_t, uint64_t>> Weights;
  for (const Counts &Program : Results.Counted)
    for (const auto &Function : Program.Functions) {
      uint64_t Least = UINT64_MAX, Most = 0;
      for (const Counts &Other : Results.Counted) {
        uint64_t Taken = tallyOf(Other, Function.first).taken();
        Least = std::min(Least, Taken);
        Most = std::max(Most, Taken);
      }
      Weights[Function.first] = {Most - Least, Most};
    }
  auto Symbols = make_first_range(Weights);
  Words Names(Symbols.begin(), Symbols.end());
  sort(Names, [&](const std::string &A, const std::string &B) {
    return std::tie(Weights[B], A) < std::tie(Weights[A], B);
  });
  Names.resize(std::min<size_t>(Names.size(), Results.ListedFunctions));
  return Names;
}

/// A label, the baseline's value, then a value and a ratio for each other.
static Words countRow(const ComparisonResults &Results, std::string Label,
                      function_ref<uint64_t(const Counts &)> Figure) {
  Words Row = {std::move(Label)};
  uint64_t Baseline = Figure(Results.Counted.front());
  for (auto [I, Program] : enumerate(Results.Counted)) {
    Row.push_back(formatv("{0:N}", Figure(Program)));
    if (I)
      Row.push_back(
          Baseline ? formatv("{0:F3}", double(Figure(Program)) / Baseline).str()
                   : "-");
  }
  return Row;
}

static void addCountRows(const ComparisonResults &Results,
                         std::vector<Words> &Rows) {
  auto Add = [&](std::string Label, auto Figure) {
    Rows.push_back(countRow(Results, std::move(Label), Figure));
  };
  Add("Taken branches", [](auto &C) { return C.Total.taken(); });
  Add("  conditional", [](auto &C) { return C.Total.Conditional; });
  Add("  direct jumps", [](auto &C) { return C.Total.Jumps; });
  Add("  indirect jumps", [](auto &C) { return C.Total.Indirect; });
  Add("Instructions", [](auto &C) { return C.Total.Instructions; });
  if (Results.SimulatedCache)
    Add("Instruction cache misses",
        [](auto &C) { return C.Total.CacheMisses; });
  Add("Text, bytes", [](auto &C) { return C.TextBytes; });
}

static void addTimeRows(const ComparisonResults &Results,
                        std::vector<Words> &Rows) {
  Words Time = {"Run time, ms"}, Noise = {"  noise"};
  for (auto [I, Program] : enumerate(Results.Timed)) {
    Time.push_back(formatv("{0:F2}", Program.Seconds * 1000));
    Noise.push_back(formatv("+-{0:F2}", Program.Noise * Program.Seconds * 1e3));
    if (I) {
      Time.push_back(formatv("{0:F3}", Program.Ratio));
      Noise.push_back(formatv("+-{0:F3}", Program.RatioNoise));
    }
  }
  Rows.push_back(Time);
  Rows.push_back(Noise);
}

static void addFunctionRows(const ComparisonResults &Results,
                            std::vector<Words> &Rows) {
  constexpr size_t LongestName = 60;
  Rows.push_back({"Taken branches in"});
  for (const std::string &Name : listedFunctions(Results)) {
    std::string Label = Name.empty() ? "(no symbol)" : boundedDemangle(Name);
    Rows.push_back(countRow(Results, "  " + Label.substr(0, LongestName),
                            [&](auto &C) { return tallyOf(C, Name).taken(); }));
  }
}

static void printColumns(raw_ostream &OS, const std::vector<Words> &Rows) {
  std::vector<size_t> Widths(Rows.front().size());
  for (const Words &Row : Rows)
    for (auto [I, Cell] : enumerate(Row))
      Widths[I] = std::max(Widths[I], Cell.size());
  for (const Words &Row : Rows) {
    OS << left_justify(Row.front(), Row.size() > 1 ? Widths.front() : 0);
    for (size_t I = 1; I < Row.size(); ++I)
      OS << right_justify(Row[I], Widths[I] + 2);
    OS << '\n';
  }
}

static std::string verdict(const Timing &Time, StringRef Own,
                           StringRef Baseline) {
  if (Time.Is == Verdict::CannotTell)
    return formatv("Cannot tell {0} from {1} in this much noise: give more "
                   "--runs, or use a quieter machine.",
                   Own, Baseline);
  if (Time.Is == Verdict::Same)
    return formatv("{0} takes the same time as {1}, to within {2:P0}.", Own,
                   Baseline, SameWithin);
  return formatv("{0} takes {1:P1} {2} time than {3}.", Own,
                 std::abs(Time.Ratio - 1),
                 Time.Is == Verdict::Faster ? "less" : "more", Baseline);
}

void ComparisonResults::printTable(raw_ostream &OS) const {
  std::vector<Words> Rows = {{""}};
  for (auto [I, Program] : enumerate(Programs)) {
    Rows.front().push_back(Program);
    if (I)
      Rows.front().push_back("ratio");
  }
  if (!Counted.empty())
    addCountRows(*this, Rows);
  if (!Timed.empty())
    addTimeRows(*this, Rows);
  if (ListedFunctions)
    addFunctionRows(*this, Rows);
  printColumns(OS, Rows);

  OS << '\n';
  for (auto [Program, Sum] : zip(Programs, Counted))
    OS << "Counted for " << Program << ": " << join(Sum.Files, ", ") << ".\n";
  if (Programs.size() > 1)
    OS << (OutputChecked ? "The programs print the same.\n"
                         : "The output was not compared.\n");
  if (Timed.empty())
    return;
  OS << formatv("Time is the {0}th percentile of {1} shuffled runs{2}; noise "
                "is its 95% interval.\n",
                TimePercentile, Timed.front().Samples.size(),
                Pinned ? " on one CPU" : "");
  for (size_t I = 1; I < Programs.size(); ++I)
    OS << verdict(Timed[I], Programs[I], Programs.front()) << '\n';
}

static json::Object toJson(const Tally &Sum) {
  return json::Object{
      {"taken", Sum.taken()},     {"conditional", Sum.Conditional},
      {"jumps", Sum.Jumps},       {"instructions", Sum.Instructions},
      {"indirect", Sum.Indirect}, {"nops", Sum.Nops}};
}

static json::Object toJson(const Timing &Time) {
  static constexpr StringLiteral Verdicts[] = {"faster", "slower", "same",
                                               "cannot tell"};
  return json::Object{{"verdict", Verdicts[std::to_underlying(Time.Is)]},
                      {"seconds", Time.Seconds},
                      {"noise", Time.Noise},
                      {"ratio", Time.Ratio},
                      {"ratio_noise", Time.RatioNoise},
                      {"samples", Time.Samples}};
}

void ComparisonResults::printJson(raw_ostream &OS) const {
  Words Functions = listedFunctions(*this);
  json::Array List;
  for (auto [I, Path] : enumerate(Programs)) {
    json::Object Program{{"path", Path}};
    if (!Counted.empty()) {
      Program["counts"] = toJson(Counted[I].Total);
      Program["files"] = json::Array(Counted[I].Files);
      if (SimulatedCache)
        Program["cache_misses"] = Counted[I].Total.CacheMisses;
      Program["text_bytes"] = Counted[I].TextBytes;
    }
    if (ListedFunctions) {
      json::Object ByName;
      for (const std::string &Name : Functions)
        ByName[Name] = toJson(tallyOf(Counted[I], Name));
      Program["functions"] = std::move(ByName);
    }
    if (!Timed.empty())
      Program["time"] = toJson(Timed[I]);
    List.push_back(std::move(Program));
  }
  json::Value Root = json::Object{{"programs", std::move(List)},
                                  {"output_checked", OutputChecked},
                                  {"pinned", Pinned}};
  OS << formatv("{0:2}\n", Root);
}
