"""Times small programs that stall on false dependencies, and counts the fixes in real programs."""
from __future__ import annotations

import collections
import dataclasses
import functools
import os
import re
import shlex
from pathlib import Path

from common import cache, llvm
from common.process import progress, run

from .builds import Build
from .program import Program, Unit
from .suite import Suite
from .tables import Figure, Table
from .toolchain import bitcode

FOLDER = Path(__file__).resolve().parent / "stalls"
# One for each of stock's blind spots. The project's target is their geometric mean.
CORE = ["entry_round", "avx_neighbour", "call_clobber", "long_body", "minsize_loop", "bsr_varint", "punpck_gain",
        "movb_shift"]
NAMES = CORE + sorted({path.stem for path in FOLDER.glob("*.c")} - set(CORE))
RAISED = Build("raised", "clang -O2 with its own false-dependency thresholds raised",
               options=("-partial-reg-update-clearance=4000000", "-undef-reg-clearance=4000000"))
# The names of the pass's remarks, by what they cost.
SITES = {"renamed": ("UseSource", "UseIdle"), "before loop": ("ZeroBeforeLoop",), "widened": ("Widen",),
         "zeroed": ("Zero", "ZeroKeepingFlags"), "cold or minsize": ("Cold", "MinSize"), "no fix": ("Live", "Mask")}


def _case(name: str) -> Program:
    source = cache.snapshot(FOLDER / f"{name}.c")
    flags = shlex.split(source.read_text().splitlines()[0].removeprefix("// flags:"))
    return Program(name, (Unit(source, (*flags, f"-I{cache.snapshot(FOLDER / 'stall.h').parent}")),))


def _runs_here(case: Program) -> bool:
    def extensions(*flags: str | Path) -> set[str]:
        macros = run([llvm.CLANG, *flags, "-dM", "-E", "-xc", os.devnull])
        return set(re.findall(r"__(?:S?SSE\d|AVX|BMI|POPCNT)\w*", macros))

    if missing := extensions(*case.units[0].flags) - extensions("-march=native"):
        progress(f"skipping {case.name}: this CPU lacks {min(missing).strip('_')}")
    return not missing


def measure(suite: Suite, names: list[str], runs: int) -> list[Table]:
    suite = dataclasses.replace(suite, programs=list(filter(_runs_here, map(_case, names))))
    suite.build()
    suite.time(runs)
    tables = []
    for times in suite.time_tables():
        core, others = (suite.ratio_table(f"Speed-up of {which} stalled programs", "ms", ".1f")
                        for which in ("the core", "the other"))
        for case in suite.programs:
            table = core if case.name in CORE else others
            for column, figure in times.rows[case.name].items():
                value = figure.value if column == "ms" else 1 / figure.value
                table.put(case.name, column, value, figure.noise and value * figure.noise / figure.value)
        tables += suite.summarized([core, others])
    return tables


def _remarks(suite: Suite, program: Program, build: Build) -> list[str]:
    """Each remark of the pass, as YAML."""
    units = tuple(Unit(unit.source, (*unit.flags, *build.flags)) for unit in program.units)
    commands = [[llvm.tool("llc"), "-O2", "-relocation-model=pic", f"-load-pass-plugin={suite.toolchain.plugin_path()}",
                 *build.options, "-pass-remarks-filter=hotlane-false-deps", "-pass-remarks-output=remarks",
                 "-filetype=null", str(path)]
                for path in bitcode(dataclasses.replace(program, units=units), build.profile)]
    folders = [cache.made("bench/remarks", command, functools.partial(run, command)) for command in commands]
    return [remark for folder in folders for remark in (folder / "remarks").read_text().split("--- !")[1:]]


def sites(suite: Suite) -> list[Table]:
    suite = dataclasses.replace(suite, builds=[build for build in suite.builds if build.hotlane])
    if not suite.builds:
        raise ValueError("sites needs a build with Hotlane")
    suite.each("compiled", functools.partial(_remarks, suite))
    tables = []
    for build in suite.builds:
        columns = [*SITES, "cycles fixed", "cycles left"]
        table = Table(f"False dependencies in the build {build.name}", columns, formats=dict.fromkeys(columns, ".0f"))
        total = collections.Counter[str]()
        for program in suite.programs:
            found = collections.Counter[str]()
            for remark in _remarks(suite, program, build):
                name = re.findall(r"^Name: +(\w+)", remark, re.MULTILINE)[0]
                found.update(column for column, names in SITES.items() if name in names)
                found["cycles left" if remark.startswith("Missed") else "cycles fixed"] += "- Cycles:" in remark
            total += found
            table.rows[program.name] = {column: Figure(found[column]) for column in columns}
        table.rows["**total**"] = {column: Figure(total[column]) for column in columns}
        tables.append(table)
    return tables
