// An inner loop over bytes is likelier to be hot than code that sets up and reports. The figures are the shipped
// model's, so they also show any change in what it is fed.
// RUN: %clang -O2 -S -emit-llvm %s -o - | FileCheck %s
// CHECK: @match_length({{.*}} !hotlane.heat ![[HOT:[0-9]+]]
// CHECK: @init_options({{.*}} !hotlane.heat ![[COLD:[0-9]+]]
// CHECK: ![[HOT]] = !{i32 2, i32 166}
// CHECK: ![[COLD]] = !{i32 2, i32 81}

void print_error(const char *), set_option(const char *, int);

int match_length(const unsigned char *a, const unsigned char *b, int most) {
  int length = 0;
  while (length < most && a[length] == b[length])
    length++;
  return length;
}

void init_options(int level) {
  if (level < 0)
    print_error("the level is negative");
  set_option("level", level);
  set_option("verbose", 0);
}
