"""Tests Hotlane against stock clang. Stock's results are cached, so a second run builds only Hotlane's side."""
from __future__ import annotations

import argparse
import collections
import dataclasses
import os
import resource
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import cache, debian

from . import failures, sources, suites
from .modes import MODES, Mode
from .promises import Coverage
from .trial import Failure, Passed, Trial, judge, stock_failure

# Failures come in families, so the first few tell as much as all would.
MAX_REDUCTIONS = 3
# The share of variables' scope that has a location, in percent. It moves both ways with the order of the blocks, so
# it is judged over a whole run, and only if that has enough programs.
MAX_COVERAGE_LOSS, MIN_COVERAGE_PROGRAMS = 1, 20


def _modes(text: str) -> list[Mode]:
    groups = {"all": list(MODES.values()), "running": [mode for mode in MODES.values() if not mode.compile_only],
              "compile-only": [mode for mode in MODES.values() if mode.compile_only],
              **{name: [mode] for name, mode in MODES.items()}}
    try:
        return [mode for name in text.split(",") for mode in groups[name]]
    except KeyError as name:
        raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(groups)}") from None


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive number")
    return int(text)


def _seeds(text: str) -> list[int]:
    return [0 if seed == "0" else _count(seed) for seed in text.split(",")]


def _existing(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text}")
    return Path(text).resolve()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="utils/campaign/run", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, summary: str, modes: str = "", count: int = 0) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary,
                                      formatter_class=argparse.ArgumentDefaultsHelpFormatter)
        command.add_argument("--plugin", type=_existing, default=str(debian.ROOT / "build" / "lib" / "Hotlane.so"),
                             help="the plugin to test")
        command.add_argument("--option", action="append", default=[], help="an LLVM option for Hotlane's side")
        command.add_argument("--jobs", type=_count, default=len(os.sched_getaffinity(0)), help="how many run at once")
        if not modes:
            return command
        command.add_argument("--modes", type=_modes, default=modes, help="names from modes.py, with commas, or "
                             "'running', 'compile-only' or 'all'")
        command.add_argument("--save", action=argparse.BooleanOptionalAction, default=True,
                             help="save failures, and reduce the first few")
        command.add_argument("--failures", type=Path, default=debian.ROOT / "build" / "failures", help="where to")
        command.add_argument("--reduce-seconds", type=int, default=300, help="for each; 0 reduces none")
        command.add_argument("--stock-only", action="store_true", help="only fill the cache of stock's results")
        if count:
            command.add_argument("--count", type=_count, default=count, help="how many programs")
            command.add_argument("--seed", type=_count, default=1, help="the first program's seed")
        else:
            command.add_argument("--shuffles", type=_seeds, default="0,1", help="seeds; 0 is the real layout")
        return command

    add("random", "random programs over the modes, half of them shuffled", "running", 5000)
    add("stress", "random IR from llvm-stress, compiled and checked but not run", "all", 500)
    add("torture", "GCC's C torture execution tests", "O2")
    files = add("files", "the given programs, in each mode", "all")
    files.add_argument("paths", nargs="+", type=_existing, metavar="FILE")
    files.add_argument("--flag", action="append", default=[], help="a compiler flag for both sides")
    add("suites", "the test suites of the benchmark's programs").add_argument(
        "names", nargs="*", metavar="NAME", help=f"of {', '.join(suites.SUITES)}; all if none is given")
    return parser


def _jobs(args: argparse.Namespace) -> Iterable[sources.Job]:
    if args.command == "torture":
        return sources.torture(args.modes, args.shuffles)
    if args.command == "files":
        return sources.files(args.paths, args.modes, args.shuffles, tuple(args.flag))
    generate = sources.random_programs if args.command == "random" else sources.random_ir
    return generate(range(args.seed, args.seed + args.count), args.modes)


def _try(job: sources.Job, args: argparse.Namespace, plugin: Path) -> tuple[Trial, Passed | Failure | str | None]:
    """A string says why stock gives nothing to compare with."""
    for trial in job:
        trial = dataclasses.replace(trial, options=(*trial.options, *args.option))
        reason = stock_failure(trial)
        if not reason and args.stock_only:
            return trial, None
        if not reason:
            try:
                return trial, judge(trial, plugin)
            except Failure as failure:
                return trial, failure
    return trial, reason


def _keeps_coverage(programs: list[tuple[Coverage, Coverage]]) -> bool:
    stock, ours = (sum((pair[side] for pair in programs), Coverage()) for side in (0, 1))
    if not stock.scope or not ours.scope:
        return True
    kept = len(programs) < MIN_COVERAGE_PROGRAMS or ours.percent >= stock.percent - MAX_COVERAGE_LOSS
    print(f"{' ' if kept else 'FAILED:'} in {len(programs)} with debug information, variables have a location in "
          f"{ours.percent:.1f}% of their scope, and with stock in {stock.percent:.1f}%", flush=True)
    return kept


def _campaign(args: argparse.Namespace, plugin: Path) -> bool:
    debian.install(*sorted({package for mode in args.modes for package in mode.packages.split()}))
    jobs = list(_jobs(args))
    tally: collections.Counter[str] = collections.Counter(passed=0)
    failed: list[tuple[Trial, Failure]] = []
    coverage: list[tuple[Coverage, Coverage]] = []
    pool = ThreadPoolExecutor(args.jobs)
    try:
        for done, (trial, result) in enumerate(pool.map(lambda job: _try(job, args, plugin), jobs), 1):
            if isinstance(result, Failure):
                print(f"FAILED {trial.name}: {result}", flush=True)
                failed.append((trial, result))
                if args.save:
                    failures.save(trial, result, args.plugin, args.failures / trial.name)
            elif isinstance(result, str):
                if args.command != "torture":
                    print(f"SKIPPED {trial.name}: with stock, {result}", flush=True)
            elif result:
                shuffled = any(option.startswith("-hotlane-shuffle") for option in trial.options)
                tally.update(passed=1, ran=result.ran, shuffled=shuffled, rewritten=result.rewritten,
                             copied=result.copied and not shuffled, shuffled_copied=result.copied and shuffled)
                coverage += [result.coverage] if result.coverage else []
            if done % 250 == 0:
                print(f"{done} of {len(jobs)}, {len(failed)} failed", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)
    if args.stock_only:
        return True

    print(f"{tally['passed']} passed, {len(failed)} failed, "
          f"{len(jobs) - tally['passed'] - len(failed)} skipped because stock fails them\n"
          f"  {tally['ran']} were run, the others only compiled and checked\n"
          f"  {tally['passed'] - tally['shuffled']} had the real layout, {tally['copied']} with copies\n"
          f"  {tally['shuffled']} were shuffled, {tally['shuffled_copied']} with copies\n"
          f"  {tally['rewritten']} had false dependencies fixed", flush=True)
    covered = _keeps_coverage(coverage)
    if failed and args.save:
        print(f"Saved in {args.failures}", flush=True)
        for trial, failure in failed[:MAX_REDUCTIONS if args.reduce_seconds > 0 else 0]:
            print("Reduced to", failures.reduce(trial, failure, plugin, args.failures.resolve() / trial.name,
                                                args.reduce_seconds))
    return tally["passed"] > 0 and covered and not failed


def main() -> None:
    args = _parser().parse_args()
    # A copy, so that the plugin can be rebuilt during a long run.
    plugin = cache.snapshot(args.plugin)
    if args.command == "suites":
        passed = suites.run_suites(args.names, plugin, tuple(args.option), args.jobs)
    else:
        passed = _campaign(args, plugin)
    seconds = sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"{seconds:.0f} CPU-seconds", file=sys.stderr)
    sys.exit(not passed)
