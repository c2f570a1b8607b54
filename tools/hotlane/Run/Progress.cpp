#include "Run/Progress.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>

using namespace llvm;
using Clock = std::chrono::steady_clock;

void hotlane::showProgress(const Twine &Message) {
  static Clock::time_point LastLine = Clock::now();
  if (errs().is_displayed()) {
    clearProgress();
    errs() << Message;
  } else if (Clock::now() - LastLine > std::chrono::seconds(3)) {
    errs() << Message << '\n';
    LastLine = Clock::now();
  }
}

void hotlane::clearProgress() {
  if (errs().is_displayed())
    errs() << "\r\033[K";
}
