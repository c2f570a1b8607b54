"""Where trials come from. Each job is a list of candidates, of which the first that stock clang passes is tried."""
from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from common import cache, debian, llvm
from common.process import run

from . import tangle
from .modes import Mode, Profile
from .trial import Trial

Job = Iterable[Trial]

CSMITH = ("csmith --concise --no-argc --no-packed-struct --max-funcs 4 --max-block-depth 4 --max-expr-complexity 3 "
          "--max-array-dim 1 --max-array-len-per-dim 6 --max-struct-fields 4").split()
CSMITH_BYTES = range(15_000, 60_000)
CANDIDATES = 20
# Most of GCC's tests are older than the rules that these flags lift.
OLD_C = ("-std=gnu17", "-Wno-implicit-int", "-Wno-implicit-function-declaration", "-Wno-int-conversion",
         "-Wno-incompatible-pointer-types", "-Wno-return-mismatch")


def _shuffle(seed: int) -> tuple[str, ...]:
    return (f"-hotlane-shuffle={seed}",) if seed else ()


def _file(name: str, key: object, write: Callable[[Path], str]) -> Path:
    return cache.made("campaign/programs", key, lambda folder: (folder / name).write_text(write(folder))) / name


def _csmith(draw: random.Random) -> tuple[Path, tuple[str, ...]]:
    first = draw.getrandbits(30)

    def write(folder: Path) -> str:
        texts = (run([*CSMITH, "--seed", str(seed)], folder) for seed in range(first, first + 1000))
        return next(text for text in texts if len(text) in CSMITH_BYTES)

    return _file("csmith.c", [CSMITH, CSMITH_BYTES, first], write), ()


def _tangle(draw: random.Random) -> tuple[Path, tuple[str, ...]]:
    cxx = draw.random() < 0.3
    text = tangle.program(str(draw.random()), cxx)
    # Contraction could change a result.
    return _file("tangle.cpp" if cxx else "tangle.c", text, lambda _: text), ("-ffp-contract=off", "-fno-math-errno")


def _stress(draw: random.Random) -> tuple[Path, tuple[str, ...]]:
    command = [llvm.tool("llvm-stress"), f"-seed={draw.getrandbits(30)}", "-size=300"]
    return _file("stress.ll", command, lambda _: run(command)), ("-Xclang", "-disable-llvm-passes")


def _random_job(seed: int, mode: Mode, generate: Callable[[random.Random], tuple[Path, tuple[str, ...]]]) -> Job:
    draw = random.Random(seed)
    # Odd seeds are shuffled. A few of the others take the paths that switches open.
    options = _shuffle(seed) if seed % 2 else draw.choice(
        [()] * 9 + [("-hotlane-refine=0",), ("-hotlane-enable-estimate=0",), ("-hotlane-rotate-loops=0",)])
    for _ in range(CANDIDATES):
        source, flags = generate(draw)
        yield Trial(f"{source.stem}-{seed}-{mode.name}", source, mode, flags, options)


def random_programs(seeds: range, modes: list[Mode]) -> Iterator[Job]:
    debian.install("csmith", "libcsmith-dev")
    for seed in seeds:
        mode = random.Random(f"mode {seed}").choices(modes, [mode.weight for mode in modes])[0]
        yield _random_job(seed, mode, _tangle if seed // 2 % 2 else _csmith)


def random_ir(seeds: range, modes: list[Mode]) -> Iterator[Job]:
    modes = [mode for mode in modes if mode.profile is Profile.NONE and not re.search("-flto|-g$", mode.flags)]
    if not modes:
        raise SystemExit("random IR is only compiled, so it needs a mode with no profile, LTO or -g")
    for seed in seeds:
        yield _random_job(seed, modes[seed // 2 % len(modes)], _stress)


def files(paths: Iterable[Path], modes: list[Mode], shuffles: list[int], flags: tuple[str, ...]) -> Iterator[Job]:
    for path in paths:
        for mode in modes:
            for seed in shuffles:
                yield [Trial(f"{path.stem}-{mode.name}-{seed}", path, mode, flags, _shuffle(seed))]


def torture(modes: list[Mode], shuffles: list[int]) -> Iterator[Job]:
    archive = next(debian.binary("gcc-12-source").glob("usr/src/gcc-12/gcc-*.tar.xz"))
    tree = cache.made("campaign/torture", archive, lambda folder: run(
        ["tar", "-xf", archive, "--strip-components=3", "--wildcards", "*/testsuite/gcc.c-torture/execute",
         "*/testsuite/gcc.dg/*.h"], folder)) / "gcc.c-torture" / "execute"
    for path in sorted(tree.rglob("*.c")):
        if path.parent.name == "lib" or path.stem.endswith("-lib"):
            continue
        asked = re.findall(r"-f(?:wrapv|gnu89-inline|no-strict-overflow|no-strict-aliasing)|-std=gnu89",
                           path.read_text(errors="replace"))
        if path.parent.name == "builtins":
            asked += [str(path.with_stem(f"{path.stem}-lib")), str(path.parent / "lib" / "main.c")]
        yield from files([path], modes, shuffles, (*OLD_C, *asked))
