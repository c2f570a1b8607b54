// Walks the trees without a branch that depends on the data.

#include "hotlane/Estimate/Forest.h"

using namespace llvm;
using namespace hotlane;

uint32_t Score::odds(unsigned Deficit) {
  // 2^(-1/2), 2^(-1/4) and so on, in parts of 2^30.
  static constexpr uint32_t Roots[] = {759250125,  902905651,  984625594,
                                       1028218693, 1050733751, 1062175491,
                                       1067942999, 1070838486};
  uint64_t Odds = 1 << 30;
  unsigned Bit = One;
  for (uint32_t Root : Roots)
    if (Deficit & (Bit /= 2))
      Odds = Odds * Root >> 30;
  return Odds >> std::min(Deficit / One, 31U);
}

void Forest::add(const void *Row, Score &Sum) const {
  const auto *Values = static_cast<const uint8_t *>(Row);

  for (const Tree *First = Trees.begin(); First != Trees.end();
       First += Batch) {
    std::array<size_t, Batch> At;
    At.fill(1);
    for (unsigned Level = 0; Level < Depth; ++Level) {
#pragma GCC unroll 8
      for (unsigned I = 0; I < Batch; ++I) {
        const Tree &T = First[I];
        At[I] = 2 * At[I] + (T.Sets[At[I]] >> Values[T.Features[At[I]]] & 1);
      }
    }
#pragma GCC unroll 8
    for (unsigned I = 0; I < Batch; ++I) {
      int Leaf = First[I].Values[At[I] - Leaves];
      Sum.Total += Leaf >> 4;
      Sum.Parts[Leaf & 15] += Leaf >> 4;
    }
  }
}
