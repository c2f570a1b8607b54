"""Trains the estimator's models and measures them. See docs/estimate.md.

steps:
  fit       build and run the corpus, and rewrite lib/Frequency/Models (the default)
  validate  score each program of the corpus with a model that has not seen it
  judge     score the shipped model on the benchmark's programs
"""
from __future__ import annotations

import argparse
import subprocess
from pathlib import Path

import numpy as np

from common.debian import ROOT

from . import corpus, forest
from .dataset import FEATURES, Arms, Array

MODELS = ROOT / "lib/Frequency/Models"
FOLDS = 5


def _gather(programs: list[corpus.Program], build: Path) -> Arms:
    subprocess.run(["cmake", "--build", build, "--target", "HotlaneCollect", "hotlane-extract"], check=True)
    corpus.collect_all(programs, build / "lib/HotlaneCollect.so")
    return Arms.load([corpus.extract(program, build / "bin/hotlane-extract") for program in programs])


def _report(programs: list[corpus.Program], arms: Arms, estimate: Array) -> None:
    guesses = {"LLVM": arms.stock, "Hotlane": estimate, "profile": arms.truth}
    columns = [100 * arms.by_program(arms.misses(guess), runs)
               for runs in (arms.total * ~arms.flag("switch"), arms.total) for guess in guesses.values()]
    print(f"{'Wrong side, % of runs':24}{'two-way branches':>27}{'with switches':>27}")
    print(" " * 24 + "".join(f"{name:>9}" for name in guesses) * 2)
    for name, row in [*zip((program.name for program in programs), zip(*columns)), ("mean", np.mean(columns, 1))]:
        print(f"{name:24}" + "".join(f"{value:9.1f}" for value in row))


def _validate(arms: Arms) -> Array:
    estimate = np.zeros(len(arms.count))
    for fold in range(FOLDS):
        unseen = arms.program[arms.starts] % FOLDS == fold
        estimate[unseen[arms.branch]] = forest.predict(forest.fit(arms.select(~unseen), forest.Recipe()),
                                                       arms.select(unseen))
    return estimate


def main() -> None:
    parser = argparse.ArgumentParser("utils/train/train", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", nargs="?", default="fit", choices=("fit", "validate", "judge"))
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a configured build folder")
    options = parser.parse_args()

    programs = corpus.held_out() if options.step == "judge" else corpus.manifest()
    arms = _gather(programs, options.build.resolve())
    if options.step == "fit":
        (MODELS / "Branches.inc").write_text(forest.table(forest.fit(arms, forest.Recipe()), FEATURES))
    else:
        _report(programs, arms, arms.estimate if options.step == "judge" else _validate(arms))


if __name__ == "__main__":
    main()
