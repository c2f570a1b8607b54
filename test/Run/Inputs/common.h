// No system header, so that the programs compile for every target.

#ifdef __cplusplus
extern "C" {
#endif
int printf(const char *, ...);
__attribute__((noreturn)) void exit(int);
#ifdef __cplusplus
}
#endif

#define NOINLINE __attribute__((noinline))

static unsigned sum;

NOINLINE static void note(unsigned value) { sum = sum * 33 + value; }

// Calls the function with 0 to 63, and prints a checksum of all that it did.
#define TRY(function)                                                          \
  do {                                                                         \
    for (volatile unsigned n = 0; n < 64; n = n + 1)                           \
      note(function(n));                                                       \
    printf(#function " %x\n", sum);                                            \
  } while (0)
