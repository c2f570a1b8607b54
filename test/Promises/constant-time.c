// What stock compiles without a jump has none.
// RUN: clang -O2 --target=x86_64-linux-gnu -S -o - %s | FileCheck %s
// RUN: %clang -O2 --target=x86_64-linux-gnu -S -o - %s | FileCheck %s
// RUN: %clang -O3 --target=aarch64-linux-gnu -mcpu=neoverse-v2 -S -o - %s | FileCheck %s
// CHECK-NOT: {{^[[:space:]]+(j[a-z]+|b\.[a-z]+|[ct]bn?z)[[:space:]]}}
static inline int big(unsigned x) { return __builtin_expect(x > 1000, 0); }
static inline int odd(unsigned x) { return __builtin_expect(x & 1, 1); }
static inline unsigned mix(unsigned a) { return a ^ 5; }
void put(unsigned);

unsigned pick(unsigned secret, unsigned a, unsigned b) { return big(secret) ? a : b; }
unsigned constants(unsigned secret) { return big(secret) ? 7 : 1234; }
unsigned both(unsigned secret, unsigned a, unsigned b) { return big(secret) && odd(a) ? a : b; }
unsigned nested(unsigned secret, unsigned a, unsigned b) { return big(secret) ? odd(secret) ? a : 3 : b; }
unsigned inlined(unsigned secret, unsigned a, unsigned b) { if (big(secret)) return mix(a); return b; }
void stored(unsigned secret, unsigned *p, unsigned a) { *p = 1; if (big(secret)) *p = a; }
int sunk(unsigned secret, unsigned a, unsigned b) { if (big(secret)) put(a); else put(b); return 0; }
