// Stops LLVM's C++ demangler as it prints, and screens Rust's input.

#include "hotlane/Support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Demangle/ItaniumDemangle.h"
#include <vector>

using namespace llvm;
using namespace hotlane;

namespace {

class BoundedBuffer : public itanium_demangle::OutputBuffer {
public:
  ~BoundedBuffer() override { std::free(getBuffer()); }

  void printLeft(const itanium_demangle::Node &Part) override {
    if (++Parts <= MaxParts)
      OutputBuffer::printLeft(Part);
  }

  void printRight(const itanium_demangle::Node &Part) override {
    if (isWhole())
      OutputBuffer::printRight(Part);
  }

  bool isWhole() const { return Parts <= MaxParts; }

private:
  /// Some 100 KB of text, which nobody reads or matches.
  static constexpr unsigned MaxParts = 20000;
  unsigned Parts = 0;
};

} // namespace

/// Whether a Rust symbol is sure to stay small. Each `B` may begin a reference
/// to an earlier place, and then stands for at most all the text since.
static bool staysSmall(StringRef Symbol) {
  constexpr size_t MaxBytes = 1 << 22;
  std::vector<size_t> Before = {0};
  for (StringRef Rest = Symbol.drop_front(2); !Rest.empty();) {
    size_t Bytes = 1;
    if (Rest.consume_front("B")) {
      // In base 62, less one.
      StringRef Digits = Rest.take_while(isAlnum).take_front(5);
      size_t Place = 0;
      for (char C : Digits)
        Place = 62 * Place + (isDigit(C)   ? C - '0'
                              : isLower(C) ? 10 + C - 'a'
                                           : 36 + C - 'A');
      Place += !Digits.empty();
      if (Place < Before.size() && Rest.substr(Digits.size()).starts_with('_'))
        Bytes += Before.back() - Before[Place];
    } else {
      Rest = Rest.drop_front();
    }
    Before.push_back(Before.back() + Bytes);
    if (Before.back() > MaxBytes)
      return false;
  }
  return true;
}

std::string hotlane::boundedDemangle(StringRef Symbol) {
  std::string Mangled = Symbol.str();
  if (Symbol.starts_with("_R"))
    return staysSmall(Symbol) ? demangle(Symbol) : Mangled;
  // Microsoft's scheme can refer back to ten names only.
  if (Symbol.starts_with('?'))
    return demangle(Symbol);
  ItaniumPartialDemangler Name;
  if (!Symbol.starts_with('_') || Name.partialDemangle(Mangled.c_str()))
    return Mangled;
  BoundedBuffer Text;
  const char *Whole =
      Name.finishDemangle(static_cast<itanium_demangle::OutputBuffer *>(&Text));
  return Text.isWhole() ? Whole : Mangled;
}
