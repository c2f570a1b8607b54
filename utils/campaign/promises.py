"""What a build with Hotlane must share with stock's besides its output. Each check reads the results of both."""
from __future__ import annotations

import dataclasses
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from common import llvm
from common.process import run

# No heuristic of either compiler chooses 128 bytes, so each such directive answers a request.
ALIGNMENT_FLAGS = "-falign-loops=128 -falign-functions=128"
_REQUESTED = re.compile(r"\.p2align\s+7\b")

# The warnings that can come from the optimizer or the code generator. The front end's are many, and never differ.
WARNING_FLAGS = ("-Wno-everything", "-Wbackend-plugin", "-Wattribute-warning", "-Winline-asm", "-Wsource-mgr",
                 "-Wpass-failed", "-Wmisexpect", "-Wprofile-instr-out-of-date")

DEBUGGER = ("gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-x",
            str(Path(__file__).resolve().parent / "stops.gdb"))

# For each stop in the debugger, the variables that have a value there.
Stops = Sequence[dict[str, str]]


@dataclasses.dataclass(frozen=True)
class Coverage:
    """Bytes of code in the scope of local variables, and how many of them give the variable a location."""
    scope: int = 0
    located: int = 0

    def __add__(self, other: Coverage) -> Coverage:
        return Coverage(self.scope + other.scope, self.located + other.located)

    @property
    def percent(self) -> float:
        return 100 * self.located / self.scope


def diagnostics(text: str) -> list[str]:
    """The warnings and errors in a compiler's output, without their places, which a cached result cannot share."""
    return sorted(set(re.findall(r"\b(?:warning|error): .*", text)))


def _functions(assembly: str) -> Iterable[tuple[str, str, str]]:
    """The name, the directives in front, and the body of each function."""
    for name, text in re.findall(r"-- Begin function (\S+)(.*?)-- End function", assembly, re.DOTALL):
        head, _, body = text.partition(f"\n{name}:")
        yield name, head, body


def dropped_alignments(stock: str, ours: str) -> list[str]:
    """Inlining and copying change how many loops a function has, so this asks that it keep some alignment."""
    expected = {name: (head, body) for name, head, body in _functions(stock)}
    dropped = []
    for name, head, body in _functions(ours):
        stock_head, stock_body = expected.get(name, ("", ""))
        if _REQUESTED.search(stock_head) and not _REQUESTED.search(head):
            dropped.append(f"the entry of {name}")
        if _REQUESTED.search(stock_body) and "Loop Header" in body and not _REQUESTED.search(body):
            dropped.append(f"the loops of {name}")
    return dropped


def variable_coverage(program: Path) -> Coverage:
    figures = json.loads(run([llvm.tool("llvm-dwarfdump"), "--statistics", program]))
    return Coverage(figures["sum_all_local_vars(#bytes in parent scope)"],
                    figures["sum_all_local_vars(#bytes in parent scope covered by DW_AT_location)"])


def counters(folder: Path) -> str:
    """What a run of a program that was built for code coverage has counted."""
    counts = run([llvm.tool("llvm-profdata"), "show", "--all-functions", "--text", "default.profraw"], folder)
    arcs = [path.read_bytes().hex() for path in sorted(folder.glob("*.gcda"))]
    return "\n".join([*sorted(counts.split("\n\n")), *arcs])


def stops(transcript: str) -> Stops:
    """Only integers are read. Addresses differ between builds, and so may the kind of a NaN."""
    return [dict(re.findall(r"(?m)^(\w+) = (-?\d+)(?: '.*')?$", stop)) for stop in transcript.split("--- stop\n")[1:]]


def false_values(truth: Stops, stock: Stops, ours: Stops) -> list[str]:
    """Variables for which Hotlane's build shows a wrong value, where stock's shows the right one."""
    return [f"at stop {index}, {name} is {right[name]}, but is shown as {value}"
            for index, (right, theirs, shown) in enumerate(zip(truth, stock, ours)) for name, value in shown.items()
            if name in right and value != right[name] == theirs.get(name)]
