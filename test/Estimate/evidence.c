// The model reads the usual signs, whichever way round the source puts them.
// RUN: %clang -O2 -gline-tables-only -Rpass-analysis=hotlane-freq -fno-caret-diagnostics -S -emit-llvm %s -o %t.ll 2>%t.remarks
// RUN: %opt -passes='print<hotlane-freq>' -disable-output %t.ll 2>&1 | FileCheck %s --check-prefix=PRINT
// RUN: FileCheck %s < %t.remarks

// Debug information and the names of values change nothing.
// RUN: %clang -O2 -c %s -o %t.o && llvm-objcopy -O binary -j .text %t.o %t.plain
// RUN: %clang -O2 -g -fno-discard-value-names -c %s -o %t.o && llvm-objcopy -O binary -j .text %t.o %t.debug
// RUN: cmp %t.plain %t.debug

struct list { struct list *next; int size, room, *items; };
void report_error(const char *), use(int), grow(struct list *);
_Noreturn void stop(void);
__attribute__((cold)) void seldom(void);

// CHECK: branch in refuses goes{{(.*,)?}} {{1?[0-9]\.[0-9]+%}} to line [[#@LINE+3]]{{.*}} by estimate ({{.+}})
int refuses(struct list *l, int at) {
  if (at >= l->size) {
    report_error("the index is too large");
    return -1;
  }
  use(l->items[at]);
  return 0;
}

// CHECK: branch in accepts goes{{(.*,)?}} {{[89][0-9]\.[0-9]+%}} to line [[#@LINE+3]]
int accepts(struct list *l, int at) {
  if (at < l->size) {
    use(l->items[at]);
    return 0;
  }
  report_error("the index is too large");
  return -1;
}

// CHECK: branch in append goes{{(.*,)?}} {{1?[0-9]\.[0-9]+%}} to line [[#@LINE+3]]
void append(struct list *l, int item) {
  if (l->size == l->room)
    grow(l);
  l->items[l->size++] = item;
}

// CHECK: branch in doubtful goes {{[3-6][0-9]\.[0-9]+%}}
void doubtful(int a, int b, int *x, int *y) {
  if (a < b)
    *(volatile int *)x = a;
  else
    *(volatile short *)y = b;
}

// CHECK: branch in halts goes{{(.*,)?}} 0.00% {{.*}} (an arm fails or is cold)
void halts(int x) {
  if (x)
    stop();
}

// CHECK: branch in cold goes {{.*}}0.39% {{.*}} (an arm fails or is cold)
void cold(int x) {
  if (x)
    seldom();
  use(x);
}

// PRINT-LABEL: 'counted'
// PRINT: frequency {{300|299\.9[0-9]*|300\.0[0-9]*}}, estimate (a known trip count)
void counted(void) {
  for (int i = 100; i < 1000; i += 3)
    use(i);
}

// A loop of unknown length runs a few times, not LLVM's 20.
// PRINT-LABEL: 'walks'
// PRINT: [[LOOP:%[0-9]+]]: frequency {{.*}}, estimate (the loop)
// PRINT-NEXT: -> [[LOOP]] {{([5-8][0-9]|9[0-2])\.[0-9]+}}%
void walks(struct list *l) {
  for (int i = 0; i < l->size; i++)
    use(l->items[i]);
}
