// The allocator sees longer inner loops, and layout sees the estimate as it was.
// RUN: clang --target=x86_64-linux-gnu -O2 -fno-unroll-loops -S -emit-llvm %s -o %t.ll
// RUN: %llc %t.ll -stop-before=hotlane-hedge -o - | grep successors: > %t.before
// RUN: %llc %t.ll -stop-after=hotlane-hedge -o - | grep successors: | diff - %t.before

// The allocator's remarks give each spill's cost, which is its frequency.
// DEFINE: %{cost} = -pass-remarks-missed=regalloc -o /dev/null 2>&1 | grep 'in function' | grep -oE '[0-9.e+]+ total (folded )?reloads cost' | head -1 | cut -d' ' -f1
// RUN: %llc %t.ll %{cost} > %t.hedged
// RUN: %llc %t.ll -stop-after=hotlane-hedge -o %t.mir && %llc %t.mir -start-before=greedy %{cost} > %t.plain
// RUN: python3 -c "import sys; hedged, plain = (float(open(p).read()) for p in sys.argv[1:]); assert hedged > 2 * plain" %t.hedged %t.plain

double step(double);

double walk(double **rows, double scale) {
  double sum = 0;
  for (; *rows; ++rows)
    for (double *cell = *rows; *cell; ++cell)
      sum += step(*cell) * scale;
  return sum;
}
