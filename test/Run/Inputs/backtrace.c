// Unwinds from inside every block: after each instruction on x86-64, where the
// trap flag stops the program, and at each call elsewhere. Every walk must find
// the driver's frame, with the register that the driver keeps.

#include "common.h"
#include <signal.h>
#include <unwind.h>

#ifdef __x86_64__
#define KEPT "rbx"
#define KEPT_NUMBER 3
#define TRAP_FLAG(operation) __asm__ volatile("pushf; " operation ", (%%rsp); popf" ::: "cc", "memory")
#else
#define KEPT "x19"
#define KEPT_NUMBER 19
#define TRAP_FLAG(operation)
#endif

NOINLINE static unsigned driver(unsigned n);
static volatile unsigned walks, found;

static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *unused) {
  if (_Unwind_GetRegionStart(frame) == (_Unwind_Ptr)driver)
    found += _Unwind_GetGR(frame, KEPT_NUMBER) == 1234;
  return _URC_NO_REASON;
}

NOINLINE static void walk(int signal) {
  ++walks;
  _Unwind_Backtrace(visit, 0);
}

#ifdef __x86_64__
#define CALL(value) note(value)
#else
#define CALL(value) (walk(0), note(value))
#endif

NOINLINE unsigned several_exits(unsigned n) {
  if (n < 3)
    return n;
  unsigned kept = n * n;
  if (n & 1) {
    CALL(n);
    if (n & 2)
      kept ^= sum;
  } else if (n & 4) {
    CALL(kept);
    CALL(1);
  }
  return kept / (n - 2) + sum;
}

NOINLINE unsigned dispatch(unsigned n) {
  if (n == 0)
    return 0;
  for (unsigned code = n | 7 << 6;; code >>= 3)
    switch (code & 7) {
    case 0: CALL(n); break;
    case 1: n *= 3; break;
    case 2: n += several_exits(n & 15); break;
    case 3: n ^= sum; break;
    case 4: return several_exits(n & 7);
    case 5: if (n & 8) CALL(2); break;
    case 6: n -= 9; break;
    case 7: return n;
    }
}

static unsigned driver(unsigned n) {
  register unsigned long kept __asm__(KEPT) = 1234;
  __asm__ volatile("" : "+r"(kept));
  TRAP_FLAG("orl $256");
  n = several_exits(n);
  n = dispatch(n & 63);
  TRAP_FLAG("andl $~256");
  __asm__ volatile("" : "+r"(kept));
  return n;
}

int main(void) {
  signal(SIGTRAP, walk);
  TRY(driver);
  printf("%s\n", walks > 64 && found == walks ? "unwound" : "lost");
  return walks <= 64 || found != walks;
}
