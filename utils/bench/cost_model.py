"""Times the terms of layout's cost model, each as the difference between two chains of blocks."""
from __future__ import annotations

import dataclasses
import random
from pathlib import Path

from common import cache
from common.process import run

from .measure import Meter, stored_times
from .program import Program
from .tables import Table

# A chain that fits the decoded-instruction cache, and one that needs the second-level cache. In between, the two
# chains of a term would fall on different sides of a cache's edge.
LENGTHS = 128, 8192
BLOCKS_RUN = 1 << 22
# As in real code, a misprediction now and then empties the queues that would hide a slow front end.
COIN_EVERY = 32
COIN = "imul $1664525, %edi, %edi\ninc %edi\njs 1f\nnop\n1:\n"


def _work(block: int) -> str:
    count = random.Random(block).randint(1, 4)
    return COIN * (block % COIN_EVERY == 0) + "lea 1(%rdx), %rsi\n" * count + "test %eax, %eax\n"


@dataclasses.dataclass(frozen=True)
class Chain:
    # How a block reaches the next, whose label is {0}. The zero flag is set.
    ending: str = "jz {0}\nint3"
    before: str = ""
    shuffled: bool = False

    def assembly(self, length: int) -> str:
        order = random.Random(1).sample(range(length), length) if self.shuffled else range(length)
        blocks = "".join(f"{self.before.format(i)}\n.L{i}:\n{_work(i)}{self.ending.format(f'.L{i + 1}')}\n"
                         for i in order)
        return (f".globl main\nmain:\nxor %eax, %eax\nmov ${BLOCKS_RUN // length}, %ecx\njmp .L0\n"
                f".p2align 6\n.Lfirst:\n{blocks}.L{length}:\ndec %ecx\njnz .L0\nret\n"
                '.section .note.GNU-stack, ""\n')


FALLS, TAKEN = Chain("jnz {0}"), Chain()
HALF_LINE, OWN_LINE = Chain(before=".p2align 5"), Chain(before=".p2align 6")
# The dearer chain, the cheaper one, and how many of the thing they differ by in each block.
TERMS = {
    "taken branch": (TAKEN, FALLS, 1),
    "extra jump": (Chain("jnz {0}\njmp {0}\nint3"), TAKEN, 1),
    "far target": (dataclasses.replace(OWN_LINE, shuffled=True), OWN_LINE, 1),
    "line touched": (OWN_LINE, HALF_LINE, 0.5),
    "line crossed": (Chain(before=".org .Lfirst + {0} * 64 + 58"), OWN_LINE, 1),
    "byte of padding run": (Chain("jnz {0}\n.nops 10"), FALLS, 10),
}


def _executable(text: str) -> Path:
    def build(folder: Path) -> None:
        (folder / "chain.s").write_text(text)
        run(["gcc", "chain.s", "-o", "chain"], folder)

    return cache.made("bench/executables", text, build) / "chain"


def measure(meter: Meter, runs: int) -> list[Table]:
    columns = [f"{length} blocks" for length in LENGTHS]
    table = Table("Nanoseconds for each", columns, formats=dict.fromkeys(columns, ".3f"))
    chains = list(dict.fromkeys(chain for pair in TERMS.values() for chain in pair[:2]))
    program = Program("chain", ())
    for length, column in zip(LENGTHS, columns):
        executables = [_executable(chain.assembly(length)) for chain in chains]
        meter.time(program, executables, runs)
        seconds = dict(zip(chains, stored_times(program, executables) or []))
        for term, (dearer, cheaper, count) in TERMS.items():
            table.put(term, column, (seconds[dearer] - seconds[cheaper]) * 1e9 / BLOCKS_RUN / count)
    return [table]
