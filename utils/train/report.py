"""Prints how well guesses match the true counts."""
from __future__ import annotations

import numpy as np

from .dataset import FEATURES, Arms, Array, coverage

SHARES_OF_CODE = 0.1, 0.25, 0.5
# The value of the feature Edge for an arm that goes back to its loop's header.
BACK_EDGE = 2


def _table(title: str, heads: list[str], rows: list[tuple[str, Array]]) -> None:
    print(f"\n{title}\n{'':24}" + "".join(f"{head:>10}" for head in heads))
    for name, row in rows:
        print(f"{name:24}" + "".join(f"{value:10.1f}" for value in row))


def _by_program(title: str, names: list[str], columns: dict[str, Array]) -> None:
    values = 100 * np.array(list(columns.values())).T
    _table(title, list(columns), [*zip(names, values), ("mean", values.mean(0))])


def misses(names: list[str], arms: Arms, estimate: Array) -> None:
    guesses = {"LLVM": arms.stock, "Hotlane": estimate, "limit": arms.truth}
    _by_program("Wrong side, % of executed two-way branches (+: with switches)", names,
                {name + mark: arms.by_program(arms.misses(guess), runs)
                 for mark, runs in (("", arms.total * ~arms.flag("switch")), ("+", arms.total))
                 for name, guess in guesses.items()})


def calibration(arms: Arms, estimate: Array) -> None:
    """Each program weighs the same, and a branch as the root of its runs."""
    weight = np.sqrt(arms.total) * ~(arms.flag("switch") | arms.flag("hinted") | arms.flag("counted"))
    weight = (weight / np.bincount(arms.program[arms.starts], weight)[arms.program[arms.starts]])[arms.branch]
    rows = []
    for low, high in (50, 60), (60, 70), (70, 80), (80, 90), (90, 97), (97, 100):
        inside = weight * ((low < 100 * estimate) & (100 * estimate <= high))
        rows.append((f"{low} to {high}", 100 * np.array(
            [2 * inside.sum() / weight.sum(), *(np.average(p, weights=inside) for p in (estimate, arms.truth))])))
    _table("Calibration of the likelier arm, %", ["branches", "estimate", "true"], rows)


def trips(arms: Arms, estimate: Array) -> None:
    """Loop tests that ran at least 100 times, and whose count is not a constant."""
    edge = arms.rows[:, [feature.name for feature in FEATURES].index("Arm.Edge")]
    back = (edge == BACK_EDGE) & (~arms.flag("switch") & ~arms.flag("counted") & (arms.total >= 100))[arms.branch]
    true, *guesses = (1 / np.maximum(1 - p[back], 1e-3) for p in (arms.truth, arms.stock, estimate))
    _table("Trips of a loop", ["LLVM", "Hotlane", "true"],
           [("median", [np.median(count) for count in (*guesses, true)]),
            ("within a factor of 2, %", [100 * np.mean(abs(np.log2(count / true)) <= 1) for count in guesses])])


def heat(names: list[str], programs: list[Array], chances: list[Array]) -> None:
    _by_program("Executed branches in the share of the code that is guessed hottest, %", names,
                {f"{share:.0%}": np.array([coverage(*pair, share) for pair in zip(programs, chances)])
                 for share in SHARES_OF_CODE})
