// Reads a list of numbers, strings and names, and adds up what it finds.

namespace scan {

struct Totals {
  double sum;
  int strings, names, lines;
};

static bool isDigit(char c) { return c >= '0' && c <= '9'; }
static bool isLetter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

[[gnu::noinline]] const char *skipString(const char *at) {
  for (; *at != '"'; at++) {
    if (*at == 0)
      return nullptr;
    if (*at == '\\' && at[1])
      at++;
  }
  return at + 1;
}

[[gnu::noinline]] const char *skipComment(const char *at) {
  while (*at && *at != '\n')
    at++;
  return at;
}

[[gnu::noinline]] bool list(const char *at, Totals &totals) {
  while (char c = *at++) {
    if (isDigit(c)) {
      long value = c - '0';
      while (isDigit(*at))
        value = 10 * value + (*at++ - '0');
      totals.sum += value;
    } else if (isLetter(c)) {
      while (isLetter(*at))
        at++;
      totals.names++;
    } else if (c == '"') {
      at = skipString(at);
      if (__builtin_expect(!at, 0))
        return false;
      totals.strings++;
    } else if (c == '#') {
      at = skipComment(at);
    } else if (c == '\n') {
      totals.lines++;
    }
  }
  return true;
}

} // namespace scan

extern "C" int score(const char *text) {
  scan::Totals totals = {};
  return scan::list(text, totals) ? totals.sum + totals.strings + totals.names + totals.lines : -1;
}
