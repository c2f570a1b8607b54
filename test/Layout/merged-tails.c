// Hundreds of handlers end alike. One run of the branch folder leaves four
// copies of that ending, which stock placement would have merged.
// RUN: %clang --target=x86_64-linux-gnu -O2 -S -o - %s -mllvm -hotlane-refine=0 | grep -c "call.*release" | FileCheck %s
// CHECK: {{^[12]$}}

struct object { int references; };
struct object *slot, *make(int);
void release(struct object *), collect(void);
volatile int opcode, pending;

#define ONE(n)                                                                 \
  case n: {                                                                    \
    struct object *old = slot;                                                 \
    slot = make(n);                                                            \
    if (old && --old->references == 0) {                                       \
      release(old);                                                            \
      if (pending)                                                             \
        collect();                                                             \
    }                                                                          \
    continue;                                                                  \
  }
#define FIVE(f, n) f(5 * (n)) f(5 * (n) + 1) f(5 * (n) + 2) f(5 * (n) + 3) f(5 * (n) + 4)
#define SOME(n) ONE(2 * (n)) ONE(2 * (n) + 1)
#define MANY(n) SOME(4 * (n)) SOME(4 * (n) + 1) SOME(4 * (n) + 2) SOME(4 * (n) + 3)
#define MORE(n) MANY(3 * (n)) MANY(3 * (n) + 1) MANY(3 * (n) + 2)

void run(void) {
  for (;;)
    switch (opcode) {
      FIVE(MORE, 0) FIVE(MORE, 1) FIVE(MORE, 2)
    default:
      return;
    }
}
