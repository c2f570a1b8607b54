"""The ways to build a program: Hotlane's and its peers'."""
from __future__ import annotations

import dataclasses
import enum
import shlex


class Profile(enum.Enum):
    NONE = enum.auto()
    PLAIN = enum.auto()
    CONTEXT_SENSITIVE = enum.auto()
    # From `hotlane tune` and `hotlane record`.
    TUNED = enum.auto()
    RECORDED = enum.auto()


@dataclasses.dataclass(frozen=True)
class Build:
    name: str
    description: str
    profile: Profile = Profile.NONE
    # Options for LLVM's back end or for Hotlane, and flags for the compiler's driver.
    options: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    hotlane: bool = False
    gcc: bool = False
    bolt: bool = False
    recordable: bool = False
    # How long the training load is sampled for, and how many times over: each round samples the last one's build.
    seconds: int = 0
    rounds: int = 1
    # Builds with the same first seed are linked with the same random padding.
    first_seed: int = 1


EXT_TSP = ("-enable-ext-tsp-block-placement",)
BUILDS = {build.name: build for build in (
    Build("clang", "clang -O2"),
    Build("clang-again", "the same, linked with other padding: the noise floor", first_seed=1001),
    Build("ext-tsp", "clang -O2 with ext-TSP", options=EXT_TSP),
    Build("loop-flags", "clang -O2 with cold blocks out of loops and precise rotation",
          options=("-force-loop-cold-block", "-force-precise-rotation-cost")),
    Build("gcc", "gcc -O2", gcc=True),
    Build("hotlane", "clang -O2 with Hotlane", hotlane=True),
    Build("no-estimate", "Hotlane with the estimate off", hotlane=True, options=("-hotlane-enable-estimate=0",)),
    Build("false-deps", "Hotlane's false-dependency pass alone", hotlane=True,
          options=("-hotlane-enable-estimate=0", "-hotlane-enable-layout=0")),
    Build("pgo", "clang -O2 with a profile", Profile.PLAIN),
    Build("pgo-ext-tsp", "PGO with ext-TSP", Profile.PLAIN, EXT_TSP),
    Build("pgo-bolt", "PGO, then BOLT", Profile.PLAIN, bolt=True),
    Build("pgo-hotlane", "PGO with Hotlane", Profile.PLAIN, hotlane=True),
    Build("cs", "context-sensitive PGO", Profile.CONTEXT_SENSITIVE),
    Build("cs-ext-tsp", "context-sensitive PGO with ext-TSP", Profile.CONTEXT_SENSITIVE, EXT_TSP),
    Build("cs-best", "context-sensitive PGO with ext-TSP and function splitting: stock's best",
          Profile.CONTEXT_SENSITIVE, (*EXT_TSP, "-enable-split-machine-functions")),
    Build("cs-hotlane", "context-sensitive PGO with Hotlane", Profile.CONTEXT_SENSITIVE, hotlane=True),
    Build("tune", "hotlane tune", Profile.TUNED, hotlane=True),
    Build("recordable", "Hotlane with --record", hotlane=True, recordable=True),
    Build("record", "hotlane record, from 10 s of samples", Profile.RECORDED, hotlane=True, seconds=10),
)}
# Only on request.
MORE_BUILDS = {build.name: build for build in (
    Build("O3", "clang -O3", flags=("-O3",)),
    Build("inline-600", "clang -O2 with a raised inlining threshold", flags=("-mllvm", "-inline-threshold=600")),
    Build("record-1", "hotlane record, from 1 s", Profile.RECORDED, hotlane=True, seconds=1),
    Build("record-100", "hotlane record, from 100 s", Profile.RECORDED, hotlane=True, seconds=100),
    Build("record-again", "hotlane record, of a build that used such a profile", Profile.RECORDED, hotlane=True,
          seconds=10, rounds=2),
    Build("record-bolt", "the recordable build, then BOLT on the same 10 s of samples", hotlane=True, bolt=True,
          recordable=True, seconds=10),
)}
SLOW_BUILDS = {build.name: build for build in (
    Build("clang", "clang -O3 with ThinLTO"),
    BUILDS["clang-again"],
    Build("hotlane", "the same with Hotlane", hotlane=True),
    Build("bolt", "clang, then BOLT", bolt=True),
    Build("hotlane-bolt", "Hotlane, then BOLT", hotlane=True, bolt=True),
    Build("pgo", "clang with a profile", Profile.PLAIN),
    BUILDS["pgo-hotlane"],
    BUILDS["pgo-bolt"],
    Build("pgo-hotlane-bolt", "PGO with Hotlane, then BOLT", Profile.PLAIN, hotlane=True, bolt=True),
)}


def derive(recipe: str, known: dict[str, Build]) -> Build:
    """Reads NAME=BASE:LLVM-OPTIONS[:COMPILER-FLAGS]."""
    name, _, rest = recipe.partition("=")
    base_name, options, flags = (*rest.split(":", 2), "", "")[:3]
    if not name or name in known or base_name not in known:
        raise ValueError(f"'{recipe}' is not NEW-NAME=BASE:OPTIONS[:FLAGS], with BASE one of {', '.join(known)}")
    base = known[base_name]
    if base.gcc and options:
        raise ValueError(f"gcc takes no LLVM options: write {name}={base_name}::FLAGS")
    return dataclasses.replace(base, name=name, description=f"{base_name} with {options} {flags}".strip(),
                               options=(*base.options, *shlex.split(options)), flags=(*base.flags, *shlex.split(flags)))
