// A host that the plugin cannot work in gets a message, and not a crash. This
// program stands in for such hosts.
// RUN: clang %s -rdynamic -DMAJOR=21 -o %t && not %t %plugin 2>&1 | FileCheck %s -DMAJOR=%major --check-prefix=OTHER
// OTHER: error: Hotlane needs LLVM [[MAJOR]], but this program uses LLVM 21. Use clang-[[MAJOR]] and lld-[[MAJOR]].
// RUN: clang %s -o %t && not %t %plugin 2>&1 | FileCheck %s -DMAJOR=%major --check-prefix=OLD
// OLD: error: Hotlane needs LLVM [[MAJOR]], but this program uses an older LLVM
// RUN: clang %s -rdynamic -DMAJOR=%major -o %t && not %t %plugin 2>&1 | FileCheck %s -DMAJOR=%major --check-prefix=PART
// PART: error: Hotlane was built for another build of LLVM [[MAJOR]]: this one lacks _Z{{.*}}4llvm{{.*}} LLVM_DIR

// The check reads either kind of hash table.
// DEFINE: %{whole} = -Wl,--whole-archive %build/lib/Plugin/weakened.a -Wl,--no-whole-archive -fuse-ld=lld
// DEFINE: %{part} = 2>&1 | FileCheck %s -DMAJOR=%major --check-prefix=PART
// RUN: clang %s -rdynamic -DMAJOR=%major -Wl,--hash-style=gnu -o %t && not %t %plugin %{part}
// RUN: clang++ -shared %{whole} -Wl,--hash-style=gnu -o %t.gnu.so && not %t %t.gnu.so %{part}
// RUN: clang++ -shared %{whole} -Wl,--hash-style=sysv -o %t.sysv.so && not %t %t.sysv.so %{part}
// RUN: clang -O2 -fpass-plugin=%t.gnu.so -Rpass-analysis=hotlane-layout -S %s -o /dev/null 2>&1 | grep "laid out main"

// RUN: cp %plugin %t.so
// RUN: not clang %config -fplugin=%t.so -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=TWO
// TWO: error: two different copies of Hotlane.so are loaded

#include <dlfcn.h>
#include <stdio.h>

#ifdef MAJOR
void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch) { *major = MAJOR; }
#endif

int main(int argc, char **argv) {
  if (!dlopen(argv[1], RTLD_LAZY))
    puts(dlerror());
}
