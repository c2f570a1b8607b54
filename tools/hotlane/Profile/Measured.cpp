#include "Profile/Measured.h"

using namespace llvm;
using namespace hotlane;

Error MeasuredProfile::add(StringRef Contents) {
  if (Contents.size() % sizeof(Outcomes))
    return createStringError("it is cut short");
  for (const Outcomes &More : Outcomes::in(Contents)) {
    if (!More.Runs)
      continue;
    Outcomes &Sum = ByKey[More.Key];
    Sum.Key = More.Key;
    Sum.Runs += More.Runs;
    Sum.Held += More.Held;
    Sum.Missed += More.Missed;
  }
  return Error::success();
}

std::string MeasuredProfile::write() const {
  return Outcomes::fileOf(to_vector(make_second_range(ByKey))).str();
}
