"""Builds, counts and times a set of programs in a set of ways, and tabulates the ratios to a baseline."""
from __future__ import annotations

import concurrent.futures
import dataclasses
import math
import statistics
from collections.abc import Callable
from pathlib import Path

from common.process import progress

from .builds import BUILDS, Build
from .measure import Meter, check_output, stored_times
from .program import Program
from .tables import Table
from .toolchain import Toolchain


def _mean_and_noise(ratios: list[float]) -> tuple[float, float | None]:
    mean = statistics.geometric_mean(ratios)
    if len(ratios) < 3:
        return mean, None
    # Student's t for a 95% interval, to within 4%.
    t = 1.96 + 2.4 / (len(ratios) - 1.9)
    return mean, mean * t * statistics.stdev(map(math.log, ratios)) / math.sqrt(len(ratios))


@dataclasses.dataclass
class Suite:
    programs: list[Program]
    # The first is the baseline.
    builds: list[Build]
    toolchain: Toolchain
    meter: Meter
    jobs: int
    links: int

    def each(self, verb: str, work: Callable[[Program, Build], object]) -> None:
        def task(program: Program, build: Build) -> str:
            work(program, build)
            return f"{program.name} ({build.name})"

        pool = concurrent.futures.ThreadPoolExecutor(self.jobs)
        try:
            # Neighbours in the queue are different programs, so they seldom wait for the same file.
            tasks = [pool.submit(task, program, build) for build in self.builds for program in self.programs]
            for number, done in enumerate(concurrent.futures.as_completed(tasks), 1):
                progress(f"[{number}/{len(tasks)}] {verb} {done.result()}")
        finally:
            pool.shutdown(cancel_futures=True)

    def _checked(self, program: Program, build: Build, seed: int = 0) -> Path:
        executable = self.toolchain.executable(program, build, seed)
        check_output(program, executable, self.toolchain.executable(program, BUILDS["clang"]), build.name)
        return executable

    def _padded(self, program: Program, build: Build) -> list[Path]:
        return [self.toolchain.executable(program, build, build.first_seed + i) for i in range(self.links)]

    def build(self) -> None:
        self.each("built", lambda program, build: (self._checked(program, build), self._padded(program, build)))

    def count(self) -> None:
        self.each("counted", lambda program, build: self.meter.counts(program, self._checked(program, build)))

    def time(self, runs: int) -> None:
        for program in self.programs:
            progress(f"timing {program.name}")
            self.meter.time(program, [path for build in self.builds for path in self._padded(program, build)], runs)

    def ratio_table(self, title: str, unit: str, style: str) -> Table:
        """An empty table, with a column for the baseline's own figure and one for each other build's ratio."""
        baseline, *others = (build.name for build in self.builds)
        return Table(f"{title}, relative to {baseline}", [unit, *others], formats={unit: style})

    def summarized(self, tables: list[Table]) -> list[Table]:
        for table in tables:
            table.summarize([program.name for program in self.programs if program.front_end_bound])
        return [table for table in tables if table.rows]

    def count_tables(self) -> list[Table]:
        tables = [self.ratio_table("Taken branches", "millions", ".2f"),
                  self.ratio_table("Instructions", "millions", ".0f"), self.ratio_table("Text size", "KB", ".0f")]
        if self.meter.simulate_cache:
            tables.append(self.ratio_table("Simulated instruction cache misses", "millions", ".2f"))
        for program in self.programs:
            found = [self.meter.counts(program, self.toolchain.executable(program, build), only_if_known=True)
                     for build in self.builds]
            figures = [entry and (entry["counts"]["taken"] / 1e6, entry["counts"]["instructions"] / 1e6,
                                  entry["text_bytes"] / 1e3, entry.get("cache_misses", 0) / 1e6) for entry in found]
            for i, table in enumerate(tables):
                table.rows[program.name] = {}
                for column, own in zip(table.columns, figures):
                    if own and figures[0]:
                        table.put(program.name, column, own[i] if column in table.formats else own[i] / figures[0][i])
        return self.summarized(tables)

    def time_tables(self) -> list[Table]:
        table = self.ratio_table("Run time", "ms", ".1f")
        for program in self.programs:
            table.rows[program.name] = {}
            for build in self.builds[1:]:
                times = stored_times(program, self._padded(program, self.builds[0]) + self._padded(program, build))
                if times:
                    before, after = times[:self.links], times[self.links:]
                    table.put(program.name, "ms", 1000 * statistics.geometric_mean(before))
                    table.put(program.name, build.name, *_mean_and_noise([b / a for a, b in zip(before, after)]))
        return self.summarized([table]) if any(table.rows.values()) else []

    def function_tables(self, count: int) -> list[Table]:
        """For each program, the functions whose taken branches differ most between the builds."""
        tables = []
        for program in self.programs:
            names = [build.name for build in self.builds]
            table = Table(f"Thousands of taken branches in {program.name}", names, formats=dict.fromkeys(names, ",.0f"))
            found = [self.meter.counts(program, self._checked(program, build))["functions"] for build in self.builds]
            taken = {function: [entry.get(function, {}).get("taken", 0) / 1e3 for entry in found]
                     for function in sorted(set().union(*found))}
            for function in sorted(taken, key=lambda f: (min(taken[f]) - max(taken[f]), -max(taken[f])))[:count]:
                for name, value in zip(names, taken[function]):
                    table.put(function, name, value)
            tables.append(table)
        return tables
