"""Writes random programs of the kinds that Csmith does not, with no undefined behaviour.

For layout: jumps into loops, dispatch loops, computed and asm gotos, hints, early returns, exceptions and cleanups.
For the IR changes: state machines, and short functions with rare calls.
For false dependencies: byte and word arithmetic, compares as values, bit counts, conversions and vector inserts.
"""
from __future__ import annotations

import random

INTEGERS = {"a": "u32", "b": "u8", "c": "u8", "d": "u32", "h": "u16", "i": "u16", "q": "u64", "r": "u64"}
REALS = {"x": "double", "y": "double", "s": "float", "t": "float"}

# In these patterns, a word after $ is replaced by what the method or table of that name writes.
TABLES = {
    "integer": [
        "bytes[$int & 63]", "words[$int & 63]", "(u8)$int", "(u16)$int", "(u32)(signed char)$int",
        *(f"((u32)$int {operator} (u32)$int)" for operator in "+-*^&|"), "((u64)$int * $int)",
        "((u32)$int >> ($int & 31))", "((u64)$int << ($int & 63))", "((u32)$int / ((u32)$int | 1))",
        "(u8)((u32)$int >> 8)", "(u32)$test", "(u8)$test", "-(u32)$test", "($test ? $int : $int)",
        "(u32)__builtin_popcountll($int)", "(u32)__builtin_ctz($int | 4096)", "(u32)__builtin_clzll($int | 1)",
        "(31u - __builtin_clz($int | 1))", "(q & (q - 1))", "(d & -d)", "to_integer($real)", "v[$lane]", "w[$lane]"],
    "floating": [
        "reals[$int & 63]", "(double)(int)$int", "(float)(u16)$int", "(double)(long long)$int", "(float)$real",
        *(f"($real {operator} $real)" for operator in "+-*/"), "__builtin_sqrt(__builtin_fabs($real))",
        "__builtin_sqrtf(__builtin_fabsf($real))", "__builtin_floor($real)", "($test ? $real : $real)", "z[$lane]"],
    "test": [
        "($int & 1)", "($int & 48)", "($int < $int)", "((u8)$int > $number)", "((int)$int < (int)$int)",
        "($int % 5 == 0)", "($real < $real)", "($real != $real)", "($real == $real)", "!($real >= $real)"],
    "condition": [
        *["$test"] * 4, "$test && $test", "$test || $test", "__builtin_expect(!!$test, 0)",
        "__builtin_expect(!!$test, 1)"],
    "simple": [
        *["$integer_name = $int;", "$integer_name += $int;", "$real_name = $real;", "$real_name += $real;"] * 3,
        "bytes[$int & 63] = $int;", "words[$int & 63] = $int;", "reals[$int & 63] = $real;", "mix($int);",
        "mix_real($real);", "v[$lane] = $int;", "w[$lane] = $int;", "z[$lane] = $real;",
        "v += __builtin_convertvector((i16x4)__builtin_shufflevector(w, w, 0, 1, 2, 3), u32x4);",
        "z += __builtin_convertvector(v >> 8, floatx4);", "w ^= (u16x8)(v * (u32)$int);",
        "d += __atomic_fetch_xor(&shared, (u32)$int, __ATOMIC_RELAXED);", "$call", "$call",
        "if ($condition) return $int;", "if (fuel > 1000) abort();",
        "$integer_name += short_one($int, $int, $real);"],
    "nested": [
        *["if ($condition) {$block}", "if ($condition) {$block} else {$block}", "$loop"] * 2,
        "while (($condition) && --fuel > 0) {$block}", "do {$block} while (($condition) && --fuel > 0);",
        "if (($condition) && --fuel > 0) goto $label;", "$switch", "$dispatch", "$machine"],
    # These may not leave a scope that has a destructor.
    "indirect": [
        "if (--fuel > 0) { static void *const to[] = {&&$label, &&$label}; goto *to[$int & 1]; }",
        "if (--fuel > 0) GOTO_IF((u32)$int & 1, $label);"],
    "exceptional": [
        "if ($condition) throw (u32)$int;", "{ Guard guard = {(u32)$int};$scope}",
        "try {$scope} catch (u32 thrown) { d += thrown;$scope}"],
    "attribute": [
        *["NOINLINE"] * 6, "static", "NOINLINE __attribute__((cold))", "NOINLINE __attribute__((hot))",
        "NOINLINE __attribute__((minsize))", "NOINLINE CONVENTION(ms_abi)", "NOINLINE CONVENTION(preserve_most)"],
}


class _Function:
    def __init__(self, draw: random.Random, index: int, cxx: bool) -> None:
        self.draw, self.index, self.cxx = draw, index, cxx
        # With few variables, registers are free; with many, they are spilled.
        self.integers = draw.sample(sorted(INTEGERS), draw.randint(2, len(INTEGERS)))
        self.reals = draw.sample(sorted(REALS), draw.randint(1, len(REALS)))
        self.labels = [f"L{number}" for number in range(draw.randint(1, 4))]
        self.unplaced = list(self.labels)
        self.counters = 0
        self.statements_left = draw.randint(6, 30)
        self.expression_depth = self.block_depth = self.scope_depth = 0

    def expand(self, pattern: str) -> str:
        text, *parts = pattern.split("$")
        for part in parts:
            rest = part.lstrip("abcdefghijklmnopqrstuvwxyz_")
            word = part[:len(part) - len(rest)]
            text += (self.pick(word) if word in TABLES else getattr(self, f"_{word}")()) + rest
        return text

    def pick(self, table: str) -> str:
        return self.expand(self.draw.choice(TABLES[table]))

    def _expression(self, table: str, leaves: list[str]) -> str:
        if self.draw.random() < 0.3 + 0.3 * self.expression_depth:
            return self.draw.choice(leaves)
        self.expression_depth += 1
        text = self.pick(table)
        self.expression_depth -= 1
        return text

    def _int(self) -> str:
        return self._expression("integer", [*self.integers * 2, f"{self._number()}u"])

    def _real(self) -> str:
        return self._expression("floating", [*self.reals * 2, "1.5"])

    def _integer_name(self) -> str:
        return self.draw.choice(self.integers)

    def _real_name(self) -> str:
        return self.draw.choice(self.reals)

    def _number(self) -> str:
        return str(self.draw.randrange(256))

    def _lane(self) -> str:
        return str(self.draw.randrange(4))

    def _label(self) -> str:
        return self.draw.choice(self.labels)

    def _call(self) -> str:
        if not self.index:
            return self.pick("simple")
        use = self.draw.choice(("$integer_name =", "$integer_name =", "if ($condition) return"))
        return self.expand(f"{use} f{self.draw.randrange(self.index)}($int, $int, $real);")

    def _counter(self) -> str:
        self.counters += 1
        return f"n{self.counters}"

    def _loop(self) -> str:
        n = self._counter()
        return self.expand(f"for ({n} = 0; {n} < (bytes[{self.counters % 64}] & 7) && {n} < 8; ++{n}) "
                           f"{{ $integer_name += {n};$block}}")

    def _switch(self) -> str:
        cases = [f"\ncase {value}:$block {self.draw.choice(('break;', 'break;', ''))}"
                 for value in self.draw.sample(range(8), self.draw.randint(2, 7))]
        return self.expand(f"switch ($int & 7) {{{''.join(cases)}}}")

    def _dispatch(self) -> str:
        n, handlers = self._counter(), self.draw.randint(4, 8)
        code = "".join(f"{self.draw.randrange(handlers)}, " for _ in range(15)) + str(handlers)
        cases = "".join(f"\ncase {value}:$block continue;" for value in range(handlers))
        return self.expand(f"for ({n} = $int;;) {{ static const volatile u8 code[] = {{{code}}};\n"
                           f"switch (code[{n}++ & 15]) {{{cases} }} break; }}")

    def _machine(self) -> str:
        n, states = self._counter(), self.draw.randint(3, 6)

        def state() -> str:
            choice = self.draw.choice(("{}", "{}", "($test ? {} : {})", "($test ? {} : $test ? {} : {})", "$int % 7"))
            return choice.format(*(self.draw.randint(0, states) for _ in range(3)))

        cases = "".join(f"\ncase {value}: $simple {n} = {state()}; continue;" for value in range(states))
        return self.expand(f"for ({n} = $int % {states}; --fuel > 0;) {{ switch ({n}) {{{cases} }} break; }}")

    def write_short(self) -> str:
        self.integers, self.reals = ["a", "q"], ["x"]
        rare = ["mix($int);", "mix($int); a += sum;", "mix_real($real); q ^= sum;", "mix(a); return $int;",
                "{ volatile u32 slot[2] = {a, 3}; mix(slot[q & 1]); }", "if (fuel > 1000) abort();",
                "for (u32 n = a & 3; n; --n) mix(n + q);", *["throw a;", "Guard guard = {a}; mix(q);"] * self.cxx]
        tests = ["__builtin_expect(!!$test, 0)", "__builtin_expect(!!$test, 0)", "(u8)$int == $number"]
        steps = "".join(f"\nif ({self.draw.choice(tests)}) {{ {self.draw.choice(rare)} }} $integer_name += $int;"
                        for _ in range(self.draw.randint(1, 3)))
        linkage = self.draw.choice(("NOINLINE", "static", "static NOINLINE", *["inline NOINLINE"] * self.cxx))
        return self.expand(f"{linkage} u32 short_one(u32 a, u64 q, double x) {{\nconst u32 d = 5; "
                           f"const u32x4 v = {{1}}; const u16x8 w = {{2}}; const floatx4 z = {{3}};"
                           f"{steps}\nreturn $int;\n}}\n\n")

    def _scope(self) -> str:
        self.scope_depth += 1
        text = self._block()
        self.scope_depth -= 1
        return text

    def _statement(self) -> str:
        self.statements_left -= 1
        label = ""
        if self.unplaced and not self.scope_depth and self.draw.random() < 0.15:
            label = f"{self.unplaced.pop()}: "
        tables = ["simple"] * (3 + 4 * self.block_depth)
        if self.statements_left > 0 and self.block_depth < 4:
            tables += ["nested"] * 10 + ["exceptional"] * 3 * self.cxx + ["indirect"] * (not self.scope_depth)
        return label + self.pick(self.draw.choice(tables))

    def _block(self) -> str:
        self.block_depth += 1
        text = "".join(f"\n{self._statement()}" for _ in range(self.draw.choice((1, 1, 2, 3))))
        self.block_depth -= 1
        return text + "\n"

    def write(self) -> str:
        body = ""
        while self.statements_left > 0:
            body += self._block()
        locals_ = "".join(f"{kind} {name} = seed * {self._number()} + low; " for name, kind in INTEGERS.items())
        locals_ += "".join(f"{kind} {name} = real + {self._number()}; " for name, kind in REALS.items())
        locals_ += "".join(f"u32 n{number + 1} = 0; " for number in range(self.counters))
        results = [*self.integers, *(f"to_integer({name} * 64)" for name in self.reals), "v[1]", "w[2]"]
        return (f"{self.pick('attribute')} u64 f{self.index}(u32 seed, u8 low, double real) {{\n"
                f"{locals_}\nu32x4 v = {{seed, 1, 2, 3}}; u16x8 w = {{low}}; floatx4 z = {{1}};\n"
                f"if (--fuel < 0) return seed;{body}{''.join(f'{label}: ' for label in self.unplaced)}"
                f"return {' + '.join(['0ull', *self.draw.sample(results, 3)])};\n}}\n\n")


def program(seed: str, cxx: bool) -> str:
    draw = random.Random(seed)
    count = draw.randint(2, 3)
    calls = "".join(f"mix(f{index}(sum, round, reals[round]));" for index in reversed(range(count)))
    if cxx:
        calls = f"try {{ {calls} }} catch (u32 thrown) {{ mix(thrown); }}"
    return ('#include "tangle.h"\n\n' + _Function(draw, 0, cxx).write_short()
            + "".join(_Function(draw, index, cxx).write() for index in range(count))
            + f"int main(void) {{\nfor (u32 round = 0; round < 64; ++round) {{ fill(sum); {calls} }}\n"
            'printf("%llx\\n", sum);\nreturn 0;\n}\n')
