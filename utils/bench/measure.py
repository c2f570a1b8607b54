"""Counts and times executables with `hotlane compare`, and keeps the results."""
from __future__ import annotations

import dataclasses
import json
import tempfile
import time
from pathlib import Path
from typing import Any

from common import cache
from common.process import run

from .program import Program


def _result(program: Program, executable: Path) -> dict[str, str]:
    """What a measured run prints and writes."""
    with tempfile.TemporaryDirectory() as scratch:
        printed = run([executable, *program.measure], Path(scratch), program.status)
        Path(scratch, "standard output").write_text(printed, errors="surrogateescape")
        return {path.name: cache.file_digest(path) for path in Path(scratch).iterdir()}


def check_output(program: Program, executable: Path, stock: Path, build_name: str) -> None:
    def check(_: Path) -> None:
        wanted, found = _result(program, stock), _result(program, executable)
        if differing := sorted({name for name, _ in wanted.items() ^ found.items()}):
            raise SystemExit(f"WRONG OUTPUT from {program.name}, built as {build_name}: {', '.join(differing)}\n"
                             f"  executable: {executable}\n  stock: {stock}\n"
                             f"  arguments: {' '.join(map(str, program.measure))}")

    cache.made("bench/checks", [executable, stock, program.measure], check)


@dataclasses.dataclass(frozen=True)
class Meter:
    tool: Path
    simulate_cache: bool = False

    def _compare(self, program: Program, executables: list[Path], *options: str) -> Any:
        if not self.tool.is_file():
            raise SystemExit(f"there is no {self.tool}: run utils/build, or give --tool")
        with tempfile.TemporaryDirectory() as scratch:
            return json.loads(run([self.tool, "compare", *executables, "--json", f"--status={program.status}", *options,
                                   "--", *program.measure], Path(scratch)))["programs"]

    def counts(self, program: Program, executable: Path, only_if_known: bool = False) -> Any:
        """The executable's entry in the tool's JSON, with every function that ran."""
        def count(folder: Path) -> None:
            only = [f"--function={program.function}"] if program.function else []
            found = self._compare(program, [executable], "--counts-only", "--top=1000000",
                                  f"--cache={int(self.simulate_cache)}", *only)
            (folder / "counts.json").write_text(json.dumps(found[0]))

        key = [executable, program.measure, program.function, self.simulate_cache]
        if only_if_known and not cache.is_made("bench/counts", key):
            return None
        return json.loads((cache.made("bench/counts", key, count) / "counts.json").read_text())

    def time(self, program: Program, executables: list[Path], runs: int) -> None:
        """Times the executables against each other, and stores that as one session."""
        distinct = list(dict.fromkeys(executables))
        # Builds that give the same code share an executable, and the tool wants two.
        timed = self._compare(program, distinct if distinct[1:] else distinct * 2, "--time-only", "--pin",
                              f"--runs={runs}")
        folder = _sessions_folder(program)
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f"{time.time_ns()}.draft"
        draft.write_text(json.dumps({entry["path"]: entry["time"]["seconds"] for entry in timed}))
        draft.rename(draft.with_suffix(".json"))


def _sessions_folder(program: Program) -> Path:
    return cache.place("bench/timings", [program.name, program.measure])


def stored_times(program: Program, executables: list[Path]) -> list[float] | None:
    """Seconds, from the latest session that timed them all. Times from different sessions do not compare."""
    for path in sorted(_sessions_folder(program).glob("*.json"), reverse=True):
        session = json.loads(path.read_text())
        if all(str(executable) in session for executable in executables):
            return [session[str(executable)] for executable in executables]
    return None
