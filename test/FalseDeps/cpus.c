// Each row of the table of output dependencies, on CPUs that have it and on one
// that does not.
// DEFINE: %{run} = %clang --target=x86_64 -ffreestanding -O2 -S -o - %s -march=x86-64-v4
// RUN: %{run} -mtune=generic | FileCheck %s --check-prefixes=CHECK,POPCNT,LZCNT,TZCNT,BLSR,COMPRESS,PERM
// RUN: %{run} -mtune=haswell | FileCheck %s --check-prefixes=CHECK,POPCNT,LZCNT,TZCNT --implicit-check-not=xor
// RUN: %{run} -mtune=znver4 | FileCheck %s --check-prefixes=CHECK,COMPRESS --implicit-check-not=xor
// RUN: %{run} -mtune=znver5 | FileCheck %s --check-prefixes=CHECK,TZCNT,BLSR,COMPRESS --implicit-check-not=xor
// RUN: %{run} -mtune=sapphirerapids | FileCheck %s --check-prefixes=CHECK,PERM --implicit-check-not=xor
// RUN: %{run} -mtune=icelake-server | FileCheck %s --implicit-check-not=xor

typedef int Ints __attribute__((vector_size(32)));
typedef float Floats __attribute__((vector_size(32)));

// CHECK-LABEL: ones:
// POPCNT: xorl %eax, %eax
// CHECK: popcntl %edi, %eax
int ones(unsigned x) { return __builtin_popcount(x); }

// CHECK-LABEL: leading:
// LZCNT: xorl %eax, %eax
// CHECK: lzcntl %edi, %eax
int leading(unsigned x) { return __builtin_clz(x); }

// CHECK-LABEL: trailing:
// TZCNT: xorl %eax, %eax
// CHECK: tzcntl %edi, %eax
int trailing(unsigned x) { return __builtin_ctz(x); }

// CHECK-LABEL: rest:
// BLSR: xorl %eax, %eax
// CHECK: blsrl %edi, %eax
unsigned rest(unsigned x) { return x & (x - 1); }

// CHECK-LABEL: pack:
// COMPRESS: vxorps %xmm0, %xmm0, %xmm0
// CHECK: vpcompressd %ymm1, %ymm0 {%k1} {z}
Ints pack(Ints unused, Ints x, unsigned char keep) {
  return __builtin_ia32_compresssi256_mask(x, (Ints){0}, keep);
}

// CHECK-LABEL: shuffle:
// PERM: vxorps %xmm0, %xmm0, %xmm0
// CHECK: vpermps %ymm1, %ymm2, %ymm0
Floats shuffle(Floats unused, Floats x, Ints order) {
  return __builtin_ia32_permvarsf256(x, order) / x;
}
