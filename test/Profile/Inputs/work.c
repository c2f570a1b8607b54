// `often` runs 15 times for each run of `seldom`, and `never` does not run.
#include <stdio.h>

volatile unsigned sink;

__attribute__((noinline)) static void often(unsigned i) {
  for (int k = 0; k < 4; ++k)
    sink += i ^ k;
}

__attribute__((noinline)) static void seldom(unsigned i) {
  for (int k = 0; k < 4; ++k)
    sink -= i | k;
}

__attribute__((noinline)) void never(unsigned i) { printf("%u\n", i); }

void work(unsigned rounds) {
  for (unsigned i = 0; i < rounds; ++i) {
    if (i % 16 == 0)
      seldom(i);
    else
      often(i);
    if (i == 4000000000u) {
      never(i * sink), never(i + sink), never(i / sink), never(i % sink);
      never(i - sink), never(i | sink), never(i & sink), never(i ^ sink);
    }
  }
}
