// These names demangle to hundreds of megabytes.
// RUN: echo fun:other > %t.list
// RUN: bash -c 'ulimit -v 4000000; exec "$@"' limited %clangxx -O2 -mllvm -hotlane-layout-list=%t.list \
// RUN:   -fsave-optimization-record -c %s -o %t.o
// RUN: bash -c 'ulimit -v 4000000; exec "$@"' limited hotlane report %t.opt.yaml | grep _Z1fP1P
template <class A, class B> struct P {};
template <int N> struct Nest { using T = P<typename Nest<N - 1>::T, typename Nest<N - 1>::T>; };
template <> struct Nest<0> { using T = int; };
using Deep = Nest<25>::T;
void work();

template <class T> struct Box { static inline int value; };
void g(int x) { if (Box<Deep>::value > x) work(); }
void f(Deep *p) { if (p) work(); }
