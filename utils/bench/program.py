"""What the benchmark needs to know of a program."""
from __future__ import annotations

import dataclasses
from pathlib import Path

Words = tuple[str | Path, ...]


@dataclasses.dataclass(frozen=True)
class Unit:
    """One source file. It lies in the cache, so its path stands for its contents."""
    source: Path
    flags: Words = ()

    @property
    def is_cxx(self) -> bool:
        return self.source.suffix != ".c"


@dataclasses.dataclass(frozen=True)
class Program:
    name: str
    units: tuple[Unit, ...]
    # The arguments of the run that profiles are trained on, and of the measured run. A run's result is what it
    # prints and the files that it leaves in its working folder.
    train: Words = ()
    measure: Words = ()
    libraries: Words = ()
    status: int = 0
    front_end_bound: bool = False
    # If set, only this function is counted.
    function: str = ""

    @property
    def is_cxx(self) -> bool:
        return any(unit.is_cxx for unit in self.units)
