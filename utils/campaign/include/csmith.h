// What Csmith's programs need to run. It stands in for Csmith's own header,
// whose inlined checksum takes longer to compile than a small program does.

#include <float.h>
#include <limits.h>
#include <stdint.h>

int printf(const char *, ...);
char *getenv(const char *);
int setitimer(int, const void *, void *);
double fabs(double);
float fabsf(float);

#define STATIC static
#define UNDEFINED(value) (value)
#define FUNC_NAME(name) (safe_##name)
#define LOG_EXEC
#define LOG_INDEX
#include <csmith/safe_math.h>

static uint32_t crc32_context;

__attribute__((noinline)) static void mix(uint64_t value) {
  crc32_context = (crc32_context ^ value ^ value >> 31) * 16777619u;
}

// One program in ten never ends. Stock's run finds them, in less than the whole
// second that a resource limit would take.
__attribute__((noinline)) static void platform_main_begin(void) {
  const long tenth_of_a_second[4] = {0, 0, 0, 100000};
  if (getenv("STOCK_RUN"))
    setitimer(/*ITIMER_VIRTUAL*/ 1, tenth_of_a_second, 0);
}

#define transparent_crc(value, name, verbose) mix(value)
#define crc32_gentab()
#define platform_main_end(sum, verbose) printf("%x\n", (unsigned)(sum))

// Or nearly all of a program is folded into main and then away.
#define static
