"""Reads what hotlane-extract wrote, and scores predictions against the true counts."""
from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Array = Any
DEFINITIONS = Path(__file__).resolve().parents[2] / "include/hotlane/Frequency/Features.def"


@dataclass(frozen=True)
class Feature:
    name: str
    is_category: bool
    evidence: int


def _features() -> list[Feature]:
    """In the order of hotlane::FeatureRow."""
    found = re.findall(r"^(SITE|ARM)\((\w+), (\w+), (\w+)\)", DEFINITIONS.read_text(), re.MULTILINE)
    return [Feature(f"{part}.{name}", kind == "Category", EVIDENCE.index(evidence))
            for part, wanted in (("Site", "SITE"), ("Arm", "ARM"), ("Rival", "ARM"))
            for macro, name, kind, evidence in found if macro == wanted]


EVIDENCE = re.findall(r"^EVIDENCE\((\w+),", DEFINITIONS.read_text(), re.MULTILINE)
FEATURES = _features()
RECORD = np.dtype([("count", "u4"), ("stock", "u4"), ("estimate", "u4"), ("function", "u4"), ("first", "?"),
                   ("hinted", "?"), ("switch", "?"), ("counted", "?"), ("row", "u1", len(FEATURES))], align=True)


class Arms:
    """The arms of many branches. Each branch's arms are adjacent."""

    def __init__(self, records: Array, program: Array) -> None:
        self.records, self.program = records, program
        self.rows = np.ascontiguousarray(records["row"])
        self.starts = np.flatnonzero(records["first"])
        self.branch = np.cumsum(records["first"]) - 1
        self.count = records["count"].astype(float)
        self.total = self.sum(self.count)
        self.truth = self.count / self.total[self.branch]
        self.stock = records["stock"] / 2.0**31
        self.estimate = records["estimate"] / 2.0**31

    def flag(self, name: str) -> Array:
        """One for each branch."""
        return self.records[name][self.starts]

    @staticmethod
    def load(paths: list[Path]) -> Arms:
        parts = [np.fromfile(path, RECORD) for path in paths]
        return Arms(np.concatenate(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts]))

    def select(self, branches: Array) -> Arms:
        chosen = branches[self.branch]
        return Arms(self.records[chosen], self.program[chosen])

    def sum(self, values: Array) -> Array:
        """One sum a branch."""
        return np.add.reduceat(values, self.starts)

    def softmax(self, scores: Array) -> Array:
        odds = np.exp(scores)
        return odds / self.sum(odds)[self.branch]

    def misses(self, probability: Array) -> Array:
        """For each branch, the share of its runs that left the likeliest arm. A tie counts as a coin toss."""
        best = probability >= np.maximum.reduceat(probability, self.starts)[self.branch] - 1e-7
        return 1 - self.sum(self.truth * best) / self.sum(best.astype(float))

    def loss(self, probability: Array) -> Array:
        """For each branch, the bits a run."""
        return self.sum(-self.truth * np.log2(np.maximum(probability, 1e-4)))

    def by_program(self, values: Array, weights: Array) -> Array:
        """The weighted mean of one value a branch, for each program that has any weight."""
        program = self.program[self.starts]
        whole = np.bincount(program, weights)
        return np.bincount(program, weights * values)[whole > 0] / whole[whole > 0]
