"""Turns a program and a build into an executable. Each arrow's result is cached.

    source --> optimized bitcode --> object --> executable --> executable after BOLT
                     ^                              |                  ^
                     '----- profile <--- training run, instrumented ---'

Builds that differ only in the back end share their bitcode. Executables are filed by their objects' contents, so a
change that leaves a program's code alone also leaves its counts in the cache.
"""
from __future__ import annotations

import dataclasses
import functools
import random
import tempfile
from pathlib import Path

from common import cache, llvm
from common.process import run

from . import profiles
from .builds import BUILDS, Build, Profile
from .program import Program, Unit, Words

# A section for each function lets the linker pad between them.
FLAGS = "-O2", "-w", "-ffunction-sections"
NO_OPTIMIZER = "-Xclang", "-disable-llvm-passes"
# The order of uses is kept, since it steers code generation.
AS_BITCODE = "-emit-llvm", "-Xclang", "-emit-llvm-uselists"
BOLT_OPTIONS = "-reorder-blocks=ext-tsp", "-reorder-functions=cdsort", "-split-functions", "-split-all-cold"


@functools.cache
def version(tool: str) -> str:
    return run([tool, "--version"]).splitlines()[0]


def compiler(is_cxx: bool, gcc: bool = False) -> str:
    return ((llvm.CLANG, llvm.CLANGXX), ("gcc", "g++"))[gcc][is_cxx]


def output(kind: str, command: Words, name: str) -> Path:
    """The file that a compiler's command writes."""
    key = [version(str(command[0])), command]
    return cache.made(f"bench/{kind}", key, lambda folder: run([*command, "-o", folder / name])) / name


def link_command(program: Program) -> Words:
    return compiler(program.is_cxx), "-fuse-ld=lld", "-Wl,--as-needed"


def _link(program: Program, objects: list[Path], *flags: str) -> Path:
    command = [*link_command(program), *flags]
    libraries = [*program.libraries, "-lm"]
    key = [version(llvm.tool("ld.lld")), program.name, command,
           [cache.file_digest(path) for path in objects], libraries]
    folder = cache.made("bench/executables", key,
                        lambda folder: run([*command, *objects, *libraries, "-o", folder / program.name]))
    return folder / program.name


def _train(program: Program, executable: Path, environment: dict[str, str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run([executable, *program.train], Path(scratch), program.status, environment)


def write_profile(program: Program, objects: list[Path], flag: str, earlier: list[Path], folder: Path) -> None:
    """Trains objects that were instrumented with `flag`, and leaves merged.profdata in the folder."""
    _train(program, _link(program, objects, flag), {"LLVM_PROFILE_FILE": str(folder / "raw")})
    run([llvm.tool("llvm-profdata"), "merge", "raw", *earlier, "-o", "merged.profdata"], folder)


def _source_command(unit: Unit, gcc: bool = False) -> Words:
    # The programs are older than GCC's default, C23.
    dialect = ["-std=gnu17"] if gcc and not unit.is_cxx else []
    return compiler(unit.is_cxx, gcc), *FLAGS, *dialect, *unit.flags, "-c", unit.source


def _profile(program: Program, kind: Profile) -> Path:
    earlier = [_profile(program, Profile.PLAIN)] if kind is Profile.CONTEXT_SENSITIVE else []
    flags = ["-fcs-profile-generate", f"-fprofile-use={earlier[0]}"] if earlier else ["-fprofile-generate"]

    def collect(folder: Path) -> None:
        objects = [output("objects", (*_source_command(unit), *flags), "unit.o") for unit in program.units]
        write_profile(program, objects, flags[0], earlier, folder)

    key = [version(llvm.CLANG), [_source_command(unit) for unit in program.units], program.train, earlier]
    return cache.made("bench/profiles", key, collect) / "merged.profdata"


def _profile_flags(program: Program, kind: Profile) -> Words:
    stock = kind in (Profile.PLAIN, Profile.CONTEXT_SENSITIVE)
    return (f"-fprofile-use={_profile(program, kind)}",) if stock else ()


def bitcode(program: Program, kind: Profile) -> list[Path]:
    """Each unit as stock clang hands it to the back end."""
    flags = *_profile_flags(program, kind), *AS_BITCODE
    return [output("bitcode", (*_source_command(unit), *flags), f"{unit.source.stem}.bc") for unit in program.units]


def _bolt(program: Program, executable: Path, seed: int, seconds: int) -> Path:
    def collect(folder: Path) -> None:
        if seconds:
            run([llvm.tool("perf2bolt"), executable, "-nl", "-p", profiles.samples(program, executable, seconds),
                 "-o", "fdata"], folder)
            return
        run([llvm.tool("llvm-bolt"), executable, "-instrument", f"-instrumentation-file={folder}/fdata",
             "-o", "probe"], folder)
        _train(program, folder / "probe", {})
        (folder / "probe").unlink()

    profile = cache.made("bench/profiles", [executable, program.train, *(["BOLT", seconds] if seconds else [])],
                         collect) / "fdata"
    command: Words = llvm.tool("llvm-bolt"), executable, f"-data={profile}", *BOLT_OPTIONS
    if seed:
        # BOLT moves every function that ran, so it has to do the padding itself, as lld would.
        ran = sorted({line.split()[1] for line in profile.read_text().splitlines() if line.startswith("1 ")})
        chosen = random.Random(seed).sample(ran, len(ran) // 16 + 1)
        command += ("-pad-funcs-before=" + ",".join(f"{name}:16" for name in chosen),)
    return output("executables", command, program.name)


@dataclasses.dataclass(frozen=True)
class Toolchain:
    plugin: Path | None
    # Builds without Hotlane start from bitcode as a rule, which gives the same code. Hotlane's early IR step, though,
    # runs only on source.
    hotlane_from_bitcode: bool = False
    tool: Path = Path("hotlane")
    # Lets a new plugin use the profiles that an earlier one made with this option.
    keep_profiles: bool = False

    def plugin_path(self) -> Path:
        if not self.plugin:
            raise SystemExit("there is no plugin: run utils/build, or give --plugin")
        return self.plugin

    @functools.cache
    def _installation(self) -> profiles.Installation:
        return profiles.Installation.copy(self.tool, self.plugin_path())

    def _own_profile(self, program: Program, build: Build) -> Path | None:
        tree, compiles = self._installation(), [_source_command(unit) for unit in program.units]
        key = [version(llvm.CLANG), compiles, program.train, build.seconds, build.rounds,
               None if self.keep_profiles else self.plugin]
        if build.profile is Profile.TUNED:
            return cache.made("bench/profiles", key, lambda folder: tree.tune(
                program, compiles, link_command(program), folder)) / "profile"
        if build.profile is not Profile.RECORDED:
            return None
        sampled = (BUILDS["recordable"] if build.rounds == 1
                   else dataclasses.replace(BUILDS["record"], recordable=True, rounds=build.rounds - 1))

        def link(folder: Path) -> None:
            (folder / "program").symlink_to(self._with_relocations(program, sampled))

        # All lengths of sampling share one build.
        executable = (cache.made("bench/profiles", [*key[:3], *key[4:], "recordable"], link) / "program").resolve()
        return tree.recorded(profiles.samples(program, executable, build.seconds))

    @functools.cache
    def _build_flags(self, program: Program, build: Build) -> Words:
        own: Words
        if build.recordable or build.profile in (Profile.TUNED, Profile.RECORDED):
            own = self._installation().flags(build.recordable, self._own_profile(program, build))
        else:
            own = (f"-fpass-plugin={self.plugin_path()}",) if build.hotlane else ()
        return *own, *(word for option in build.options for word in ("-mllvm", option)), *build.flags

    def source_command(self, program: Program, unit: Unit, build: Build) -> Words:
        """The whole compile of one file, but for its -o."""
        return (*_source_command(unit, build.gcc), *_profile_flags(program, build.profile),
                *self._build_flags(program, build))

    def stock_bitcode(self, program: Program, kind: Profile) -> list[Path]:
        return bitcode(program, kind)

    def _from_source(self, build: Build) -> bool:
        return build.gcc or bool(build.flags) or build.hotlane and not self.hotlane_from_bitcode

    @functools.cache
    def _objects(self, program: Program, build: Build) -> list[Path]:
        if self._from_source(build):
            commands = [self.source_command(program, unit, build) for unit in program.units]
        else:
            commands = [(llvm.CLANG, *FLAGS, *NO_OPTIMIZER, "-c", path, *self._build_flags(program, build))
                        for path in bitcode(program, build.profile)]
        return [output("objects", command, "unit.o") for command in commands]

    def _with_relocations(self, program: Program, build: Build) -> Path:
        return _link(program, self._objects(program, build), "-Wl,--emit-relocs")

    def executable(self, program: Program, build: Build, seed: int = 0) -> Path:
        """A seed other than 0 adds random padding between functions, and leaves their order alone."""
        if build.bolt:
            return _bolt(program, self._with_relocations(program, build), seed, build.seconds)
        objects = self._objects(program, build)
        return _link(program, objects, *([f"-Wl,--randomize-section-padding={seed}"] if seed else []))
