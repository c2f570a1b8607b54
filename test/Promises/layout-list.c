// An entry that plainly means this function turns its layout off, and anything else is an error.
// RUN: rm -rf %t && mkdir -p %t/src && cd %t && cp %s src/a.c
// DEFINE: %{cc} = %clang -O2 -mllvm -hotlane-layout-list=list -Rpass-missed=hotlane -c
// DEFINE: %{left} = 2>&1 | grep "left parse to stock"
// RUN: echo 'src:./src/a.c' > list && %{cc} src/a.c %{left}
// RUN: echo 'src:%t/src/a.c' > list && %{cc} src/a.c %{left}
// RUN: echo 'src:src/a.c' > list && %{cc} ./src/a.c %{left}
// RUN: %{cc} %t/src/a.c %{left}
// RUN: %clang -O2 -flto -fPIC -shared src/a.c %lld -Wl,-mllvm,-hotlane-layout-list=list,-mllvm,-pass-remarks-missed=hotlane %{left}
// RUN: echo ' fun: parse = off  # slow' > list && %{cc} src/a.c %{left}
// RUN: python3 -c "open('list', 'w', encoding='utf-8-sig').write('[hotlane-*]\nfun:parse')" && %{cc} src/a.c %{left}
// RUN: echo 'src:rc/a.c' > list && %{cc} src/a.c 2>&1 | count 0
// RUN: echo '[layout]' > list && not %{cc} src/a.c 2>&1 | grep "list: line 1: expected"
int get(int);
int parse(int x) { return x ? get(x) + 1 : 0; }
