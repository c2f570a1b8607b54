"""Writes a runnable program with one ordinary but very large function, `stress`.

The shape `eh` is C++ and the others are C. `+fp` after a shape adds an integer-to-double conversion to every arm, which
has a false dependency. Arms store to volatile memory or call out, so that the optimizer can neither turn them into
selects nor merge them.
"""
from __future__ import annotations

import random
from collections.abc import Callable, Iterator

PRELUDE = """#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
static volatile uint32_t sink[64];
static volatile double real;
static inline uint32_t next(uint32_t x) { return x * 1664525u + 1013904223u; }
"""
MAIN = """int main(int argc, char **argv) {
  uint32_t x = argc > 1 ? (uint32_t)atoi(argv[1]) : 1, sum = 0;
  %s
  for (int i = 0; i < %d; ++i) sum = sum * 31 + stress(x = next(x), sum);
  for (int i = 0; i < 64; ++i) sum = sum * 31 + sink[i];
  printf("%%08x\\n", sum);
  return 0;
}
"""
HEAD = "__attribute__((noinline)) uint32_t stress(uint32_t x, uint32_t a) {"


class Draw(random.Random):
    floating = False


def work(r: Draw) -> str:
    """One small, distinct statement list with a side effect."""
    k = r.randrange(3, 1 << 24)
    op = r.choice([f"a += x ^ {k}u", f"a = a * {k | 1}u + 1", f"a ^= (x >> {k % 13 + 1}) + {k}u",
                   f"a = (a << {k % 7 + 1} | a >> {31 - k % 7}) - {k}u"])
    return f"{op}; sink[{r.randrange(64)}] = a;" + (" real = (int32_t)a;" if r.floating else "")


def test(r: Draw) -> str:
    """A data-dependent condition, true with a probability from 1/16 to 15/16."""
    return f"(x = next(x)) < {r.randrange(1 << 28, 15 << 28)}u"


def bytecode(n: int) -> str:
    """Set-up code for a skewed program of opcodes in [0, n), ended by opcode n."""
    return ("for (int i = 0; i < 4096; ++i) { x = next(x); uint32_t span = 1 + (%du >> (x >> 29));"
            " x = next(x); code[i] = (x >> 8) %% span %% %du; } code[4096] = %du;" % (n, n, n))


def handler(r: Draw, i: int) -> str:
    return work(r) + (f" if ({test(r)}) {{ {work(r)} }}" if i % 4 == 0 else "")


def switch(n: int, r: Draw) -> Iterator[str]:
    """A switch interpreter with n opcodes; every fourth has a branch of its own."""
    yield "uint32_t code[4097];"
    yield HEAD
    yield "  for (const uint32_t *pc = code;;) switch (*pc++) {"
    for i in range(n):
        yield f"  case {i}: {handler(r, i)} break;"
    yield "  default: return a;\n  }\n}"
    yield MAIN % (bytecode(n), 100)


def threaded(n: int, r: Draw) -> Iterator[str]:
    """The same interpreter with a computed goto at the end of each handler."""
    yield "uint32_t code[4097];"
    yield HEAD
    yield "  static void *const table[] = {" + ",\n".join(f"&&op{i}" for i in range(n + 1)) + "};"
    yield "  const uint32_t *pc = code;\n  goto *table[*pc++];"
    for i in range(n):
        yield f"op{i}: {handler(r, i)} goto *table[*pc++];"
    yield f"op{n}: return a;\n}}"
    yield MAIN % (bytecode(n), 100)


def chain(n: int, r: Draw) -> Iterator[str]:
    """n mask-and-compare rules, first match wins (an if/else chain).

    Written with `goto done`: a literal `else if` nests in clang's parser and
    draws -Wstack-exhausted at about 6,000 arms. The control flow is the same.
    """
    yield HEAD
    bits = min(20, max(2, n.bit_length() - 1))
    for _ in range(n):
        mask = sum(1 << b for b in r.sample(range(32), bits))
        yield f"  if ((x & {mask}u) == {mask & r.getrandbits(32)}u) {{ {work(r)} goto done; }}"
    yield "done: return a;\n}"
    yield MAIN % ("", max(20, 1000000 // n))


def diamonds(n: int, r: Draw) -> Iterator[str]:
    """n if/else statements, one after another."""
    yield HEAD
    for _ in range(n):
        yield f"  if ({test(r)}) {{ {work(r)} }} else {{ sink[{r.randrange(64)}] = x; {work(r)} }}"
    yield "  return a;\n}"
    yield MAIN % ("", max(20, 1000000 // n))


def loops(n: int, r: Draw, depth: int = 0) -> Iterator[str]:
    """One nest of n loops. A shared fuel counter bounds the run time."""
    depth = depth or n
    yield HEAD
    yield f"  int fuel = {4 * n};"
    for first in range(0, n, depth):
        levels = range(first, min(n, first + depth))
        for i in levels:  # do { ... } while, spelt with labels to stay under -fbracket-depth
            yield f"top{i}: {work(r)}"
        for i in reversed(levels):
            yield f"  {work(r)} if (((x = next(x)) >> 28) < (uint32_t)(--fuel > 0) * 3) goto top{i};"
    yield "  return a;\n}"
    yield MAIN % ("", max(20, 200000 // n))


def nests(n: int, r: Draw) -> Iterator[str]:
    """n loops in consecutive nests that are 16 deep."""
    return loops(n, r, 16)


def irreducible(n: int, r: Draw) -> Iterator[str]:
    """A state machine of n states: each goes to the next or to a random one."""
    yield HEAD
    yield f"  int fuel = {8 * n};\n  if (x >> 31) goto s{n // 2};"
    for i in range(n):
        stop = " if (--fuel < 0) return a;" if i % 4 == 0 else " --fuel;"
        yield f"s{i}: {work(r)}{stop} if ({test(r)}) goto s{r.randrange(n)};"
    yield "  if (fuel > 0) goto s0;\n  return a;\n}"
    yield MAIN % ("", max(5, 100000 // n))


def eh(n: int, r: Draw) -> Iterator[str]:
    """n try statements, each with two handlers and two destructor cleanups."""
    yield """struct Soft { uint32_t code; };
struct Hard { uint32_t code; };
struct Guard {
  uint32_t id;
  ~Guard() { sink[id % 64] = sink[id % 64] + id; }
};
__attribute__((noinline)) uint32_t step(uint32_t x) {
  x = next(x);
  if (x >> 24 == 0) throw Soft{x};
  if (x >> 24 == 1) throw Hard{x};
  return x;
}"""
    yield HEAD
    for i in range(n):
        yield (f"  try {{ Guard g{{{2 * i}}}; a += step(x = next(x)); Guard h{{{2 * i + 1}}}; a ^= step(a); }}"
               f" catch (const Soft &e) {{ a += e.code; {work(r)} }} catch (const Hard &) {{ {work(r)} }}")
    yield "  return a;\n}"
    yield MAIN % ("", max(1, 20000 // n))


SHAPES: dict[str, Callable[[int, Draw], Iterator[str]]] = {
    "switch": switch, "threaded": threaded, "chain": chain, "diamonds": diamonds, "loops": loops, "nests": nests,
    "irreducible": irreducible, "eh": eh}


def generate(shape: str, n: int) -> str:
    r = Draw("1")
    r.floating = shape.endswith("+fp")
    return PRELUDE + "\n".join(SHAPES[shape.removesuffix("+fp")](n, r))
