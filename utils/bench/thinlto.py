"""The slow tier's toolchain: -O3 with ThinLTO, in cached steps of one file each.

    source --> parsed --> pre-link bitcode --> thin link --> optimized bitcode --> object
                 |              ^
                 '--> instrumented, trained

This is ThinLTO's distributed mode, which does in separate processes what lld does in one. A file is parsed once for all
builds, and an interrupted run loses one file's work.
"""
from __future__ import annotations

import concurrent.futures
import dataclasses
import functools
from collections.abc import Iterable
from pathlib import Path

from common import cache, llvm
from common.process import progress, run

from .builds import BUILDS, Build, Profile
from .program import Program, Words
from .toolchain import AS_BITCODE, NO_OPTIMIZER, Toolchain, compiler, link_command, output, write_profile

FLAGS = "-O3", "-w", "-ffunction-sections", "-c"
THIN = "-flto=thin"


@dataclasses.dataclass(frozen=True)
class ThinToolchain(Toolchain):
    jobs: int = 1

    def _outputs(self, stage: str, commands: Iterable[Words], name: str) -> list[Path]:
        with concurrent.futures.ThreadPoolExecutor(self.jobs) as pool:
            paths, every = [], list(commands)
            for path in pool.map(lambda command: output("thinlto", command, name), every):
                paths.append(path)
                progress(f"{stage}: {len(paths)} of {len(every)} files", seldom=True)
        return paths

    @functools.cache
    def _parsed(self, program: Program, flags: Words) -> list[Path]:
        return self._outputs("parsing", ((compiler(unit.is_cxx), *FLAGS, THIN, *NO_OPTIMIZER, *AS_BITCODE, *unit.flags,
                                          *flags, unit.source) for unit in program.units), "parsed.bc")

    def _before_link(self, stage: str, parsed: list[Path], flags: Words) -> list[Path]:
        return self._outputs(stage, ((llvm.CLANG, *FLAGS, THIN, *flags, path) for path in parsed), "unit.bc")

    def _profile_flags(self, program: Program, kind: Profile) -> Words:
        if kind is Profile.NONE:
            return ()
        parsed = self._parsed(program, ())

        def collect(folder: Path) -> None:
            # The counters are placed before the link, so the same counts come from a build that stops optimizing there.
            counting = self._before_link("instrumenting", parsed, ("-fprofile-generate",))
            objects = self._outputs("assembling", ((llvm.CLANG, "-O0", "-c", path) for path in counting), "unit.o")
            write_profile(program, objects, "-fprofile-generate", [], folder)

        return (f"-fprofile-use={cache.made('bench/profiles', [parsed, program.train], collect)}/merged.profdata",)

    def _after_link(self, program: Program, build: Build, *flags: str) -> list[Words]:
        """For each unit, the command that imports into it and optimizes it."""
        own = self._build_flags(program, build)
        units = self._before_link("optimizing before the link", self._parsed(program, build.flags),
                                  (*self._profile_flags(program, build.profile), *own))
        names = [f"{number}.o" for number in range(len(units))]

        def thin_link(folder: Path) -> None:
            # lld writes each index beside its input, and the inputs may be shared.
            for name, path in zip(names, units):
                (folder / name).symlink_to(path)
            run([*link_command(program), "-O3", THIN, "-Wl,--thinlto-index-only", *(folder / name for name in names),
                 *program.libraries], folder)

        folder = cache.made("bench/thinlto", [units, program.libraries], thin_link)
        return [(llvm.CLANG, *FLAGS, f"-fthinlto-index={folder / name}.thinlto.bc", *own, *flags, "-x", "ir",
                 folder / name) for name in names]

    @functools.cache
    def stock_bitcode(self, program: Program, kind: Profile) -> list[Path]:
        stock = dataclasses.replace(BUILDS["clang"], profile=kind)
        return self._outputs("optimizing after the link", self._after_link(program, stock, *AS_BITCODE), "unit.bc")

    @functools.cache
    def _objects(self, program: Program, build: Build) -> list[Path]:
        if self._from_source(build):
            return self._outputs("optimizing and generating code", self._after_link(program, build), "unit.o")
        return self._outputs("generating code", ((llvm.CLANG, *FLAGS, *NO_OPTIMIZER, path,
                                                  *self._build_flags(program, build))
                                                 for path in self.stock_bitcode(program, build.profile)), "unit.o")
