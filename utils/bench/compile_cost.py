"""The time and memory that compiling takes.

A shared machine's speed drifts by more than the 1% that matters here. So the compilers that are being compared run at
the same moment on one CPU, in slices of a few milliseconds, and each is charged its own CPU time.
"""
from __future__ import annotations

import dataclasses
import os
import shlex
import subprocess
from collections.abc import Sequence

from common.process import Command, progress

from .suite import Suite
from .tables import Table


@dataclasses.dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def side_by_side(commands: Sequence[Command]) -> list[Cost]:
    pin = "taskset", "-c", str(max(os.sched_getaffinity(0)))
    children = [subprocess.Popen([*pin, *command]) for command in commands]
    endings = [os.wait4(child.pid, 0) for child in children]
    for command, child, (_, status, _) in zip(commands, children, endings):
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise SystemExit(f"{shlex.join(map(str, command))} ended with status {child.returncode}")
    return [Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024) for _, _, usage in endings]


def measure(suite: Suite, files: int) -> list[Table]:
    """Compiles up to `files` files of each program from source: the middle ones of as many groups by size."""
    time = suite.ratio_table("Compile time", "seconds", ".1f")
    memory = suite.ratio_table("Peak memory of a compile", "MB", ".0f")
    for program in suite.programs:
        progress(f"compiling {program.name}")
        units = sorted(program.units, key=lambda unit: (unit.source.stat().st_size, unit.source))
        if len(units) > files:
            units = [units[(2 * i + 1) * len(units) // (2 * files)] for i in range(files)]
        by_build = list(zip(*(side_by_side([(*suite.toolchain.source_command(program, unit, build), "-o", os.devnull)
                                            for build in suite.builds]) for unit in units)))
        for table, totals in ((time, [sum(cost.seconds for cost in costs) for costs in by_build]),
                              (memory, [max(cost.megabytes for cost in costs) for costs in by_build])):
            for column, total in zip(table.columns, totals):
                table.put(program.name, column, total if column in table.formats else total / totals[0])
    return suite.summarized([time, memory])
