"""Small programs on which stock layout does badly, each with the figure that a good layout reaches."""
from __future__ import annotations

import dataclasses
import math
import re
from pathlib import Path

from common import cache, llvm
from common.process import run

from .builds import Build
from .program import Program, Unit
from .suite import Suite
from .tables import Table

FOLDER = Path(__file__).resolve().parent / "cases"
# Taken branches in `kernel` per iteration. shared_latch needs a profile to get there.
WANTED = {"error_return": 0, "expect_in_callee": 0, "cold_in_loop": 3, "shared_latch": 0.75, "switch_dispatch": 1,
          "jmp_to_ret": 0.5, "computed_goto": 1}
LINE_BYTES = 64
PADS = range(4, LINE_BYTES + 1, 4)


def _case(name: str, *flags: str) -> Program:
    return Program(name, (Unit(cache.snapshot(FOLDER / f"{name}.c"), flags),), function="kernel")


def _iterations(case: Program) -> int:
    return int(re.findall(r"^#define N (\d+)$", case.units[0].source.read_text(), re.MULTILINE)[0])


def _straddles(executable: Path) -> bool:
    """Whether a loop in `kernel` lies on more cache lines than its size needs."""
    listing = run([llvm.tool("llvm-objdump"), "--disassemble-symbols=kernel", executable])
    for at, encoding, target in re.findall(r"^ *(\w+): ([0-9a-f ]+)\tj\w+\t0x(\w+)", listing, re.MULTILINE):
        top, end = int(target, 16), int(at, 16) + len(encoding.split())
        if top < end and math.ceil((top % LINE_BYTES + end - top) / LINE_BYTES) > math.ceil((end - top) / LINE_BYTES):
            return True
    return False


def measure(suite: Suite) -> list[Table]:
    suite = dataclasses.replace(suite, programs=[_case(name) for name in WANTED])
    suite.count()
    columns = ["wanted", *(build.name for build in suite.builds)]
    taken = Table("Taken branches per iteration", columns, formats=dict.fromkeys(columns, ".2f"))
    for case in suite.programs:
        taken.put(case.name, "wanted", WANTED[case.name])
        for build in suite.builds:
            counted = suite.meter.counts(case, suite.toolchain.executable(case, build))
            taken.put(case.name, build.name, counted["counts"]["taken"] / _iterations(case))

    def straddling(build: Build) -> int:
        return sum(_straddles(suite.toolchain.executable(_case("loop_straddle", f"-DPAD={pad}"), build))
                   for pad in PADS)

    lines = Table(f"Placements, of {len(PADS)}, in which a loop crosses a {LINE_BYTES}-byte line needlessly", columns,
                  formats=dict.fromkeys(columns, ".0f"))
    for column, count in zip(columns, [0, *map(straddling, suite.builds)]):
        lines.put("loop_straddle", column, count)
    return [taken, lines]
