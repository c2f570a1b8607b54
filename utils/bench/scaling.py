"""How the cost of Hotlane's passes, and of llc as a whole, grows with the size of one function."""
from __future__ import annotations

import os
import re
from pathlib import Path

from common import cache, llvm
from common.process import Command, progress, run

from . import huge_function
from .builds import Profile
from .compile_cost import side_by_side
from .program import Program, Unit
from .tables import Table
from .toolchain import bitcode

# Two sizes of each shape; the second has ten times the blocks and edges. A threaded interpreter's edges grow with
# the square of its handlers.
SIZES = {"switch": (300, 3000), "threaded": (253, 800), "chain": (300, 3000), "diamonds": (300, 3000),
         "loops": (100, 1000), "nests": (300, 3000), "irreducible": (600, 6000), "eh": (100, 1000)}
FORMATS = {"small N": ".0f", "large N": ".0f", "passes, ms": ".1f", "time growth": ".1f", "passes, MB": ".1f",
           "memory growth": ".1f", "stock llc, s": ".2f", "llc time": ".3f", "llc memory": ".3f"}


def _bitcode(shape: str, size: int) -> Path:
    name = "stress.cpp" if shape.startswith("eh") else "stress.c"
    text = huge_function.generate(shape, size)
    source = cache.made("bench/sources", [name, text], lambda folder: (folder / name).write_text(text)) / name
    return bitcode(Program(shape, (Unit(source),)), Profile.NONE)[0]


def _pass_costs(llc: Command) -> tuple[float, float]:
    """The CPU seconds of Hotlane's passes together, and the most bytes that one of them takes."""
    source = cache.snapshot(Path(__file__).resolve().parent / "drivers" / "peak_heap.c")
    meter = cache.made("bench/objects", source, lambda folder: run(
        [llvm.CLANG, "-O2", "-shared", "-fPIC", source, "-o", folder / "meter.so"])) / "meter.so"
    report = run([*llc, "-time-passes", "-track-memory", "-info-output-file=-"], environment={"LD_PRELOAD": str(meter)})
    # A row ends with user + system time, wall time, bytes and the name. LLVM leaves out columns that are all zero.
    rows = re.findall(r"([\d.]+) \([ \d.]+%\) +[\d.]+ \([ \d.]+%\) +(\d+) +Hotlane", report)
    if not rows:
        raise SystemExit("llc's report names no pass of Hotlane's")
    return sum(float(seconds) for seconds, _ in rows), max(int(size) for _, size in rows)


def measure(plugin: Path, shapes: list[str], scale: float) -> list[Table]:
    table = Table("One huge function: costs at the large size, growth from the small one, and llc relative to stock",
                  list(FORMATS), formats=FORMATS)
    for shape in shapes:
        progress(f"scaling {shape}")
        sizes = [max(2, round(size * scale)) for size in SIZES[shape.removesuffix("+fp")]]
        stock = [(llvm.tool("llc"), "-O2", "-relocation-model=pic", "-filetype=obj", _bitcode(shape, size),
                  "-o", os.devnull)
                 for size in sizes]
        ours = [(*command, f"-load-pass-plugin={plugin}") for command in stock]
        # The small run is over in milliseconds, so it takes the best of three.
        small, large = min(_pass_costs(ours[0]) for _ in range(3)), _pass_costs(ours[1])
        before, after = side_by_side([stock[1], ours[1]])
        figures = (*sizes, large[0] * 1e3, large[0] / small[0], large[1] / 2**20, large[1] / small[1], before.seconds,
                   after.seconds / before.seconds, after.megabytes / before.megabytes)
        for column, value in zip(FORMATS, figures):
            table.put(shape, column, value)
    return [table]
