"""Reads what hotlane-extract wrote, and scores predictions against the true counts."""
from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Array = Any
DEFINITIONS = Path(__file__).resolve().parents[2] / "include/hotlane/Estimate/Features.def"


@dataclass(frozen=True)
class Feature:
    name: str
    is_category: bool
    evidence: int


def _features(macro: str, part: str) -> list[Feature]:
    found = re.findall(rf"^{macro}\((\w+), (\w+), (\w+)\)", DEFINITIONS.read_text(), re.MULTILINE)
    return [Feature(f"{part}.{name}", kind == "Category", EVIDENCE.index(evidence)) for name, kind, evidence in found]


EVIDENCE = re.findall(r"^EVIDENCE\((\w+),", DEFINITIONS.read_text(), re.MULTILINE)
# In the order of hotlane::FeatureRow.
FEATURES = _features("SITE", "Site") + _features("ARM", "Arm") + _features("ARM", "Rival")
FUNCTION_FEATURES = _features("FUNCTION", "Function")
ARM = np.dtype([("count", "u4"), ("stock", "u4"), ("estimate", "u4"), ("first", "?"), ("hinted", "?"),
                ("switch", "?"), ("counted", "?"), ("views", "u1"), ("row", "u1", len(FEATURES))], align=True)
FUNCTION = np.dtype([("count", "u4"), ("size", "u4"), ("estimate", "u4"), ("row", "u1", len(FUNCTION_FEATURES))],
                    align=True)


def load_functions(folder: Path) -> Array:
    return np.fromfile(folder / "functions", FUNCTION)


def is_hot(functions: Array) -> Array:
    """As hotlane::chanceOfBeingHot defines it, for one program's functions."""
    order = np.argsort(-(functions["count"] / functions["size"]), kind="stable")
    counts = functions["count"][order].astype(float)
    return (np.cumsum(counts) - counts < 0.99 * counts.sum())[np.argsort(order)]


def coverage(functions: Array, heat: Array, share_of_code: float) -> float:
    """The share of one program's executed branches in the code that `heat` ranks first."""
    ranked = functions[np.argsort(-heat, kind="stable")]
    code, runs = (np.append(0, np.cumsum(ranked[field])) / ranked[field].sum() for field in ("size", "count"))
    return float(np.interp(share_of_code, code, runs))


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

    def seen_from(self, viewpoint: int) -> Array:
        """Picks one arm of each two-way branch."""
        return self.records["views"] & (1 << viewpoint) != 0

    def flag(self, name: str) -> Array:
        """One for each branch."""
        return self.records[name][self.starts]

    @staticmethod
    def load(folders: list[Path]) -> Arms:
        parts = [np.fromfile(folder / "arms", ARM) for folder in folders]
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

    def by_program(self, values: Array, weights: Array) -> Array:
        """The weighted mean of one value a branch, for each program that has any weight."""
        program = self.program[self.starts]
        whole = np.bincount(program, weights)
        return np.bincount(program, weights * values)[whole > 0] / whole[whole > 0]
