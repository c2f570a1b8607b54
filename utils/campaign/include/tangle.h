// What the programs of tangle.py share. It needs no other header, so that they
// compile for any target.

#ifdef __cplusplus
extern "C" {
#endif
int printf(const char *, ...);
__attribute__((noreturn)) void abort(void);
#ifdef __cplusplus
}
#endif

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef u32 u32x4 __attribute__((vector_size(16)));
typedef u16 u16x8 __attribute__((vector_size(16)));
typedef short i16x4 __attribute__((vector_size(8)));
typedef float floatx4 __attribute__((vector_size(16)));

#define NOINLINE __attribute__((noinline))

// The unwinder restores only the registers that the default convention saves.
#if defined(__x86_64__) && !defined(__cplusplus)
#define CONVENTION(name) __attribute__((name))
#else
#define CONVENTION(name)
#endif

#ifdef __aarch64__
#define GOTO_IF(value, label)                                                  \
  __asm__ goto("cbnz %w0, %l1" : : "r"(value) : : label)
#else
#define GOTO_IF(value, label)                                                  \
  __asm__ goto("test %0, %0; jnz %l1" : : "r"(value) : "cc" : label)
#endif

u8 bytes[64];
u16 words[64];
double reals[64];
u32 shared;
u64 sum;
// Every jump back and every call uses some, so that each program ends.
int fuel;

NOINLINE void mix(u64 value) { sum = (sum ^ value ^ sum >> 29) * 0x9e3779b1; }

// Which NaN an operation gives is not defined.
NOINLINE void mix_real(double value) {
  mix(value == value ? __builtin_bit_cast(u64, value) : 1);
}

static inline u32 to_integer(double value) {
  return value > -1e9 && value < 1e9 ? (int)value : 7;
}

#ifdef __cplusplus
struct Guard {
  u32 value;
  ~Guard() { mix(value); }
};
#endif

static inline void fill(u32 seed) {
  for (u32 i = 0; i < 64; ++i) {
    seed = seed * 1664525 + 1013904223;
    bytes[i] = seed >> 24;
    words[i] = seed >> 12;
    reals[i] = i % 16 ? (int)seed / 1048576.0 : __builtin_nan("");
  }
  fuel = 60;
}
