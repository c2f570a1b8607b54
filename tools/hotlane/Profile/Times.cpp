#include "Profile/Times.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hotlane;

Error TimeProfile::add(StringRef Contents) {
  for (StringRef Line : split(Contents, '\n')) {
    auto [Number, Symbol] = Line.split(' ');
    uint64_t Time = 0;
    if (!Line.empty() && !to_integer(Number, Time))
      return createStringError("a line does not start with a time");
    if (Time)
      Microseconds[Symbol.str()] += Time;
  }
  return Error::success();
}

std::string TimeProfile::write() const {
  std::string Text;
  for (const auto &[Symbol, Time] : Microseconds)
    Text += formatv("{0:f0} {1}\n", Time, Symbol);
  return Text;
}
