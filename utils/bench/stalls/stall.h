/* What the stalled programs share. The first line of each gives its compiler flags. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Stands for "in another file". */
#define NOINLINE __attribute__((noinline))

static inline uint64_t next_random(void) {
  static uint64_t s = 88172645463325252u;
  s ^= s << 13;
  s ^= s >> 7;
  s ^= s << 17;
  return s;
}
