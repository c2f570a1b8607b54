// The vocabulary, and the way from a symbol to its words.

#include "hotlane/Estimate/Words.h"
#include "hotlane/Support/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include <array>
#include <memory>
#include <vector>

using namespace llvm;
using namespace hotlane;

namespace {

/// Stems match anywhere in a name; `_` stands for the edge of a word.
constexpr std::pair<Word, StringLiteral> Vocabulary[] = {
    {Word::Fail, "error _err_ errno fail fatal abort panic _die_ throw raise "
                 "assert _bad invalid overflow _oom_ _bug_ exception corrupt "
                 "illegal unexpected _exit_ longjmp terminate"},
    {Word::Report, "warn _log_ debug trace dump verbos diagnos report msg "
                   "message _stats_ progress profil hook"},
    {Word::Grow, "grow realloc resize expand extend enlarge rehash reserve "
                 "slow refill _fill_ flush underflow uflow _more _gc_ garbage"},
    {Word::Print,
     "print puts fputc putchar fwrite _show display ostream _fmt_"},
    {Word::Free, "free delete destr release dealloc drop dispose cleanup close "
                 "unref decref finish finali"},
    {Word::Allocate, "alloc _new create _make _mk"},
    {Word::Compare, "cmp compar equal _eq_ less same"},
    {Word::Empty, "empty eof _end_ done"},
    {Word::Ask, "_is _has_ _can_ contains exists"},
    {Word::Check, "check valid verify ensure _test expect require need"},
    {Word::Start, "init setup reset open start begin clear prepare"},
    {Word::Find, "find lookup search match hash strchr memchr strstr index"},
    {Word::Copy, "cpy copy move_ dup clone swap memset"},
    {Word::Lock, "_lock unlock mutex thread signal"},
    {Word::Sort, "sort heap partition merge"},
    {Word::Remove, "_pop erase _del_ unlink discard"},
    {Word::Add, "append _add push insert emplace concat"},
    {Word::Write, "put write emit encode _out _gen"},
    {Word::Read, "next read scan lex token advance skip getc peek fetch"},
    {Word::Parse, "pars decod compil"},
    {Word::Set, "_set update store assign mark save"},
    {Word::Option, "_opt flag mode config enable _use_ _no_"},
    {Word::Limit, "max min limit capacity"},
    {Word::Size, "size len count _num depth level"},
    {Word::Get, "get _top _cur"},
    {Word::Run, "eval exec _run call apply process visit _main_ step _do_"},
    {Word::Convert, "_to_ conv cast _from_ lower upper"},
    {Word::Operator, "operator"},
};

struct Stem {
  StringRef Text;
  Word Kind;
};

using StemIndex = std::array<std::vector<Stem>, 256>;

} // namespace

static uint8_t bucketOf(StringRef Text) { return Text[0] * 31 + Text[1]; }

static const StemIndex &stems() {
  static const StemIndex Index = [] {
    StemIndex Result;
    for (auto [Kind, List] : Vocabulary)
      for (StringRef Text : split(List, ' '))
        Result[bucketOf(Text)].push_back({Text, Kind});
    return Result;
  }();
  return Index;
}

static Word wordOfText(StringRef Text) {
  SmallString<128> Words("_");
  char Before = 0;
  for (char C : Text.take_front(100)) {
    if (isUpper(C) && isLower(Before))
      Words += '_';
    Words += isAlpha(C) ? toLower(C) : '_';
    Before = C;
  }
  Words += '_';

  Word Best = Word::Other;
  const StemIndex &Index = stems();
  for (StringRef Rest = Words; Rest.size() > 1; Rest = Rest.drop_front())
    for (const Stem &Candidate : Index[bucketOf(Rest)])
      if (Candidate.Kind < Best && Rest.starts_with(Candidate.Text))
        Best = Candidate.Kind;
  return Best;
}

static Word wordOfPath(StringRef Path) {
  // Rust's generic arguments, as in `drop_in_place<T>` or `grow::<T>`.
  if (Path.ends_with(">"))
    Path = Path.take_front(Path.find('<', 1)).rtrim(':');
  return wordOfText(Path.substr(Path.rfind(':') + 1));
}

Word hotlane::wordOfSymbol(StringRef Symbol) {
  if (Symbol.empty())
    return Word::None;
  if (Symbol.starts_with("_R"))
    return wordOfPath(boundedDemangle(Symbol));
  if (!Symbol.starts_with("_Z"))
    return wordOfText(Symbol.take_front(Symbol.find('.', 1)));
  if (Symbol.starts_with("_Zn"))
    return Word::Allocate;

  std::string Mangled = Symbol.split(".llvm.").first.str();
  ItaniumPartialDemangler Name;
  if (Name.partialDemangle(Mangled.c_str()))
    return Word::Other;
  // Only a conversion's own name holds a type, which may be of any size.
  if (Name.isFunction() &&
      (!Symbol.contains("cv") || boundedDemangle(Mangled) != Mangled)) {
    std::unique_ptr<char, decltype(&std::free)> Part(
        Name.getFunctionBaseName(nullptr, nullptr), std::free);
    StringRef Text = Part.get();
    if (Name.isCtorOrDtor())
      return Text.starts_with("~") ? Word::Free : Word::Start;
    return wordOfText(Text);
  }
  std::string Whole = boundedDemangle(Mangled);
  StringRef Text = Whole;
  // Rust's older scheme ends each path with a hash.
  auto [Path, Last] = Text.rsplit("::");
  return wordOfPath(Last.size() == 17 && Last[0] == 'h' ? Path : Text);
}

bool hotlane::isComplaint(StringRef Text) {
  static constexpr StringLiteral Phrases[] = {
      "not ",     "n't",     "too ",   "must ",     "missing",    "unknown",
      "expected", "out of ", "unable", "undefined", "unsupported"};
  Text = Text.take_front(100);
  return wordOfText(Text) == Word::Fail ||
         any_of(Phrases,
                [&](StringRef Phrase) { return Text.contains(Phrase); });
}
