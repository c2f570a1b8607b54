"""Times small loops that are slow in the wrong form, branch or select, against their hand-tuned forms."""
from __future__ import annotations

import dataclasses
from pathlib import Path

from common import cache

from .builds import Build
from .program import Program, Unit
from .suite import Suite
from .tables import Table

FOLDER = Path(__file__).resolve().parent / "selects"
BY_HAND = Build("by-hand", "clang -O2 on the hand-tuned form of a case", flags=("-DBEST",))


def measure(suite: Suite, runs: int) -> list[Table]:
    headers = cache.snapshot(FOLDER / "select.h").parent
    # An argument changes the data.
    cases = [Program(path.stem, (Unit(cache.snapshot(path), (f"-I{headers}",)),), train=("other",))
             for path in sorted(FOLDER.glob("*.c"))]
    suite = dataclasses.replace(suite, programs=cases)
    suite.build()
    suite.time(runs)
    return suite.time_tables()
