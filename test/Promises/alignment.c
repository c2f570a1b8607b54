// A loop gets the alignment that the user or the CPU asks for, however few trips the estimate gives it.
// RUN: %clang -O2 --target=x86_64-linux-gnu -falign-loops=64 -S -o - %s | grep 'p2align.6' | count 4
// RUN: %clang -O2 --target=aarch64-linux-gnu -mcpu=neoverse-n1 -S -o - %s | grep 'p2align.5' | count 4
// RUN: %clang -O2 --target=x86_64-linux-gnu '-DALIGN=[[clang::code_align(64)]]' -S -o - %s | grep 'p2align.6' | count 4
#ifndef ALIGN
#define ALIGN
#endif
struct Node { struct Node *next; int key; };
int more(void);

struct Node *search(struct Node *p, int key) { ALIGN for (; p; p = p->next) if (p->key == key) return p; return 0; }
void drain(void) { ALIGN while (more()) {} }
int compare(const char *a, const char *b) { ALIGN while (*a && *a == *b) a++, b++; return *a - *b; }
int spin(volatile int *lock) { int n = 0; ALIGN while (*lock) n++; return n; }
