"""Measures Hotlane beside its peers on real programs. See docs/benchmark.md.

steps:
  all       build, count, time and report (the default)
  build     build everything that timing needs, and check the programs' output
  count     build, count branches and instructions, and report them
  time      build, time, and report the run times
  report    report the counts and run times that are stored
  paths     print each program's executables, bitcode and arguments
  compile   measure compile time and peak memory
  cases     count the small layout cases
  selects   time the loops that need the right form, branch or select
  stalls    time the programs that stall on false dependencies
  sites     count the false dependencies that Hotlane fixes or leaves
  scaling   measure the passes on huge functions
  model     time the terms of the cost model
"""
from __future__ import annotations

import argparse
import json
import os
import platform
import shlex
from collections.abc import Collection
from pathlib import Path

from common import cache, debian, llvm
from common.process import progress

from . import compile_cost, cost_model, layout_cases, scaling, select_cases, stall_cases
from .builds import BUILDS, MORE_BUILDS, SLOW_BUILDS, Build, derive
from .measure import Meter
from .programs import LARGE_RECIPES, RECIPES, SLOW_RECIPES
from .suite import Suite
from .tables import Table
from .thinlto import ThinToolchain
from .toolchain import Toolchain

TIER_STEPS = "all", "build", "count", "time", "report", "paths"
STEPS = *TIER_STEPS, "compile", "cases", "selects", "stalls", "sites", "scaling", "model"
DEFAULT_BUILDS = {"compile": "clang,clang-again,hotlane", "cases": "clang,gcc,hotlane,pgo,pgo-hotlane",
                  "stalls": "clang,raised,gcc,false-deps,hotlane", "sites": "false-deps",
                  "selects": "by-hand,clang,pgo,tune"}


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    builds, slow = ("".join(f"  {build.name:<18}{build.description}\n" for build in tier.values())
                    for tier in (BUILDS | MORE_BUILDS, SLOW_BUILDS))
    lists = (f"builds:\n{builds}\nbuilds with --slow:\n{slow}\nprograms:\n  {' '.join(RECIPES)}\n"
             f"  large: {' '.join(LARGE_RECIPES)}; with --slow also cc1")
    parser = argparse.ArgumentParser(prog="utils/bench/run", description=__doc__, epilog=lists,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("step", nargs="?", choices=STEPS, default="all", metavar="STEP")
    add("--large", action="store_true", help="the programs with megabytes of text, in place of the small ones")
    add("--slow", action="store_true", help="the slow tier: GCC's cc1, at -O3 with ThinLTO")
    add("--programs", metavar="A,B", help="only these programs, or for scaling these shapes")
    add("--builds", metavar="A,B", help="only these builds (with --try, the default is none)")
    add("--baseline", metavar="BUILD", help="what the ratios are relative to (the first of --builds, or clang)")
    add("--try", dest="tries", action="append", default=[], metavar="NAME=BASE:OPTIONS[:FLAGS]",
        help="add a build: BASE with more LLVM or Hotlane options, and more compiler flags")
    add("--from-bitcode", action="store_true",
        help="start Hotlane's builds from stock's optimized bitcode: faster, but without its early IR step")
    add("--keep-profiles", action="store_true", help="for tuning: do not train again when the plugin changes")
    add("--plugin", type=Path, metavar="FILE", help="instead of build/lib/Hotlane.so")
    add("--tool", type=Path, metavar="FILE", default=debian.ROOT / "build/bin/hotlane",
        help="instead of build/bin/hotlane")
    add("--links", type=_positive, default=8, metavar="N", help="time each build as N differently padded links (8)")
    add("--runs", type=_positive, default=5, metavar="N", help="timed runs of each link, at least 5 (5)")
    add("--top", type=_positive, metavar="N", help="also list the N functions whose taken branches differ most")
    add("--files", type=_positive, default=8, metavar="N", help="compile: at most N files of each program (8)")
    add("--scale", type=float, default=1, metavar="X", help="scaling: multiply the sizes by X")
    add("--json", type=Path, metavar="FILE", help="also write the tables as JSON")
    add("-j", dest="jobs", type=_positive, default=len(os.sched_getaffinity(0)), metavar="N", help="parallel jobs")
    return parser


def _choose(text: str, known: Collection[str], what: str) -> list[str]:
    names = list(dict.fromkeys(name.strip() for name in text.split(",") if name.strip()))
    for name in names or [text]:
        if name not in known:
            raise ValueError(f"there is no {what} '{name}'; choose from {', '.join(known)}")
    return names


def _builds(options: argparse.Namespace) -> list[Build]:
    tier = SLOW_BUILDS if options.slow else BUILDS
    known = {stall_cases.RAISED.name: stall_cases.RAISED, select_cases.BY_HAND.name: select_cases.BY_HAND,
             **({} if options.slow else MORE_BUILDS), **tier}
    for recipe in options.tries:
        build = derive(recipe, known)
        known[build.name] = build
    default = (options.baseline or "clang") if options.tries else DEFAULT_BUILDS.get(options.step, ",".join(tier))
    tried = list(known)[len(known) - len(options.tries):]
    names = ",".join([options.baseline or "", options.builds or default, *tried])
    return [known[name] for name in _choose(names, known, "build")]


def _toolchain(options: argparse.Namespace) -> Toolchain:
    plugin = options.plugin or debian.ROOT / "build/lib/Hotlane.so"
    if options.plugin and not plugin.is_file():
        raise ValueError(f"there is no plugin at {plugin}")
    # The copy keeps a rebuild from changing the plugin in the middle of a run.
    copy = cache.snapshot(plugin) if plugin.is_file() else None
    if options.slow:
        return ThinToolchain(copy, options.from_bitcode, jobs=options.jobs)
    return Toolchain(copy, options.from_bitcode, options.tool.resolve(), options.keep_profiles)


def _print_paths(suite: Suite) -> None:
    for program in suite.programs:
        print(program.name, "arguments", shlex.join(map(str, program.measure)))
        for build in suite.builds:
            print(program.name, build.name, suite.toolchain.executable(program, build))
            if not build.gcc:
                bitcode = suite.toolchain.stock_bitcode(program, build.profile)
                print(program.name, f"{build.name}-bitcode", shlex.join(map(str, bitcode)))


def _run_step(options: argparse.Namespace) -> list[Table]:
    step, toolchain = options.step, _toolchain(options)
    if options.slow and step not in TIER_STEPS:
        raise ValueError(f"the slow tier has no step '{step}'")
    if step == "model":
        return cost_model.measure(Meter(options.tool.resolve()), options.runs)
    if step == "scaling":
        shapes = [shape + suffix for suffix in ("", "+fp") for shape in scaling.SIZES]
        chosen = _choose(options.programs or ",".join(scaling.SIZES), shapes, "shape")
        return scaling.measure(toolchain.plugin_path(), chosen, options.scale)

    recipes = {**(SLOW_RECIPES if options.slow else {}), **RECIPES, **LARGE_RECIPES}
    known = stall_cases.NAMES if step == "stalls" else list(recipes)
    group = SLOW_RECIPES if options.slow else LARGE_RECIPES if options.large else RECIPES
    default = known if step == "stalls" else list(group)
    builds, names = _builds(options), _choose(options.programs or ",".join(default), known, "program")
    if step in ("all", "time", "selects", "stalls") and (options.runs < 5 or len(builds) < 2):
        raise ValueError("timing needs at least two builds and five runs")
    debian.install(llvm.CLANG, llvm.tool("lld"), llvm.tool("llvm"), llvm.RUNTIME_PACKAGE, "zlib1g-dev", "valgrind",
                   *([llvm.tool("bolt"), f"libbolt-{llvm.MAJOR}-dev"] if any(build.bolt for build in builds) else []))
    # The slow tier spends its jobs on the files of one build.
    suite = Suite([], builds, toolchain, Meter(options.tool.resolve(), options.large or options.slow),
                  1 if options.slow else options.jobs, options.links)
    if step == "cases":
        return layout_cases.measure(suite)
    if step == "selects":
        return select_cases.measure(suite, options.runs)
    if step == "stalls":
        return stall_cases.measure(suite, names, options.runs)
    progress("fetching and configuring the programs")
    suite.programs = [recipes[name]() for name in names]
    if step == "compile":
        return compile_cost.measure(suite, options.files)
    if step == "sites":
        return stall_cases.sites(suite)
    if step == "paths":
        _print_paths(suite)
    if step in ("all", "build", "time"):
        suite.build()
    if step in ("all", "count"):
        suite.count()
    if step in ("all", "time"):
        suite.time(options.runs)
    return [*(suite.count_tables() if step in ("all", "count", "report") else []),
            *(suite.time_tables() if step in ("all", "time", "report") else []),
            *(suite.function_tables(options.top) if options.top else [])]


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if platform.machine() != "x86_64":
        parser.error("the benchmark runs on x86-64 only")
    if options.json and not options.json.parent.is_dir():
        parser.error(f"there is no folder {options.json.parent} for --json")
    try:
        tables = _run_step(options)
    except ValueError as problem:
        parser.error(str(problem))
    print("\n".join(table.markdown() for table in tables), end="")
    if options.json:
        options.json.write_text(json.dumps({table.title: table.json() for table in tables}, indent=2) + "\n")
