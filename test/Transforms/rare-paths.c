// REQUIRES: x86-64-host
// RUN: %clang -O2 -S %s -o - | FileCheck %s
// RUN: %clang -O2 -c %s -o %t.o -Rpass=hotlane-rare 2>&1 | FileCheck %s --check-prefix=REMARK
// REMARK: of the calls of append take is now append.rare

// RUN: %clang -O2 -S %s -o - -mllvm -hotlane-keep-size | not grep -F .rare
// RUN: %clang -O2 -S %s -o - -mllvm -hotlane-enable-estimate=0 | not grep -F .rare
// RUN: %clang -Os -S %s -o - | not grep -F .rare
// RUN: %clang -O2 -S %s -o - -pg | not grep -F .rare
// RUN: %clang -O2 -S %s -o - -fno-optimize-sibling-calls | not grep -F .rare
// RUN: %clang -O2 -S %s -o - -fno-inline | FileCheck %s --check-prefix=CALLED
// CALLED-LABEL: {{^}}user:
// CALLED: callq lookup{{(@PLT)?$}}

// A debugger sees the function and its parameters in the part.
// RUN: %clang -O2 -g -fverify-intermediate-code %s -o %t && %t
// RUN: gdb -nx -batch -ex "break grow" -ex run -ex bt %t | FileCheck %s --check-prefix=TRACE
// TRACE: #1 {{.*}} append ({{.*}}item={{(item@entry=)?}}41)

#include <stdio.h>
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))

struct list {
  int *items;
  long size, room;
};

NOINLINE void grow(struct list *list) {
  list->items = realloc(list->items, (list->room += 8) * sizeof(int));
}

// CHECK-LABEL: {{^}}append:
// CHECK-NOT: push
// CHECK: append.rare # TAILCALL
// CHECK-NOT: push
// CHECK: .Lfunc_end
NOINLINE void append(struct list *list, int item) {
  if (list->size == list->room)
    grow(list);
  list->items[list->size++] = item;
}

// CHECK-LABEL: {{^}}checked:
// CHECK-NOT: {{push|call}}
// CHECK: .Lfunc_end
NOINLINE int checked(struct list *list, long at) {
  if (!list->items)
    abort();
  if (at >= list->size)
    exit(at);
  return list->items[at];
}

// Its answer would change in another frame.
// CHECK-LABEL: {{^}}caller:
// CHECK-NOT: .rare
// CHECK: .Lfunc_end
NOINLINE void *caller(struct list *list) {
  if (__builtin_expect(list->size == list->room, 0))
    grow(list);
  return list->size ? __builtin_return_address(0) : 0;
}

#define NOISE printf("%d %d", key, *cache), printf("%ld", (long)cache), puts("?")
int lookup(int *cache, int key) {
  if (__builtin_expect(*cache != key, 0)) {
    NOISE, NOISE, NOISE, NOISE, NOISE, NOISE, NOISE, NOISE;
    *cache = key;
  }
  return cache[1];
}

// The fast path is inlined without the slow one.
// CHECK-LABEL: {{^}}user:
// CHECK-NOT: {{lookup(@PLT)?$}}
// CHECK: callq lookup.rare
NOINLINE int user(int *cache, int key) { return lookup(cache, key) + 1; }

int main(void) {
  struct list list = {0};
  for (int i = 0; i < 100; ++i)
    append(&list, i + 41);
  return checked(&list, 99) != 140;
}
