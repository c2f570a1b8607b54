// On a target or a function that is out of scope, both the IR and the code are stock's, even when shuffled.
// DEFINE: %{flags} =
// DEFINE: %{same} = clang -O2 -S -nogpulib %{flags} %s -o %t.stock && \
// DEFINE:           %clang -O2 -S -nogpulib %{flags} %s -mllvm -hotlane-shuffle=1 -o - | diff %t.stock -

// REDEFINE: %{flags} = --target=x86_64-linux-gnu
// RUN: clang -O2 -S %{flags} %s -o %t.stock
// RUN: %clang -O2 -S %{flags} %s -mllvm -hotlane-shuffle=1 -o - | not diff %t.stock -

// REDEFINE: %{flags} = --target=wasm32
// RUN: %{same}
// REDEFINE: %{flags} = --target=wasm32 -emit-llvm
// RUN: %{same}
// REDEFINE: %{flags} = --target=wasm32 -flto
// RUN: %{same}
// REDEFINE: %{flags} = --target=amdgcn-amd-amdhsa -mcpu=gfx900
// RUN: %{same}
// REDEFINE: %{flags} = --target=nvptx64-nvidia-cuda
// RUN: %{same}
// REDEFINE: %{flags} = --target=spirv64
// RUN: %{same}
// REDEFINE: %{flags} = --target=bpf
// RUN: %{same}
// REDEFINE: %{flags} = --target=riscv64-linux-gnu
// RUN: %{same}
// REDEFINE: %{flags} = --target=riscv64-linux-gnu -flto=thin
// RUN: %{same}
// REDEFINE: %{flags} = --target=thumbv7-linux-gnueabihf
// RUN: %{same}
// REDEFINE: %{flags} = --target=powerpc64le-linux-gnu
// RUN: %{same}
// REDEFINE: %{flags} = --target=hexagon
// RUN: %{same}
// REDEFINE: %{flags} = --target=aarch64-pc-windows-msvc
// RUN: %{same}
// REDEFINE: %{flags} = --target=aarch64_be-linux-gnu
// RUN: %{same}
// REDEFINE: %{flags} = --target=arm64e-apple-ios
// RUN: %{same}
// REDEFINE: %{flags} = --target=x86_64-linux-gnux32
// RUN: %{same}
// REDEFINE: %{flags} = --target=x86_64-linux-gnu -fsplit-stack
// RUN: %{same}
// REDEFINE: %{flags} = --target=x86_64-linux-gnu -DATTRIBUTE=optnone
// RUN: %{same}

#ifndef ATTRIBUTE
#define ATTRIBUTE
#endif

__attribute__((ATTRIBUTE)) int steps(unsigned n, volatile unsigned *odd) {
  int count = 0;
  for (; n != 1; count++) {
    if (!n)
      return -1;
    if (n % 2)
      n = 3 * (*odd = n) + 1;
    else
      n /= 2;
  }
  return count;
}
