"""Trains the estimator's models and measures them. See docs/estimate.md.

steps:
  fit       build and run the corpus, and rewrite lib/Estimate/Models (the default)
  validate  score each program of the corpus with a model that has not seen it
  judge     score the shipped model on the benchmark's programs
"""
from __future__ import annotations

import argparse
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from common.debian import ROOT
from common.process import run

from . import corpus, forest, report
from .dataset import FEATURES, FUNCTION_FEATURES, Arms, Array, load_functions

MODELS = ROOT / "lib/Estimate/Models"
FOLDS = 5


def _gather(programs: list[corpus.Program], build: Path) -> list[Path]:
    subprocess.run(["cmake", "--build", build, "--target", "HotlaneCollect", "hotlane-extract"], check=True)
    corpus.collect_all(programs, build / "lib/HotlaneCollect.so")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda program: corpus.extract(program, build / "bin/hotlane-extract"), programs))


def fit(arms: Arms, functions: list[Array], schema: str) -> None:
    (MODELS / "Branches.inc").write_text(forest.table(forest.fit_branches(arms), FEATURES, schema))
    (MODELS / "Switches.inc").write_text(forest.table([forest.fit_switches(arms)], FEATURES, schema))
    (MODELS / "Functions.inc").write_text(forest.table([forest.fit_heat(functions)], FUNCTION_FEATURES, schema))


def validate(arms: Arms, functions: list[Array]) -> tuple[Array, list[Array]]:
    """The estimates for the arms and for the functions, each from models that have not seen its program."""
    estimate, chances = np.zeros(len(arms.count)), {}
    for fold in range(FOLDS):
        unseen = arms.program[arms.starts] % FOLDS == fold
        seen = arms.select(~unseen)
        estimate[unseen[arms.branch]] = forest.predict(forest.fit_branches(seen), forest.fit_switches(seen),
                                                       arms.select(unseen))
        heat = forest.fit_heat([own for index, own in enumerate(functions) if index % FOLDS != fold])
        for index in range(fold, len(functions), FOLDS):
            chances[index] = forest.raw_scores(heat, functions[index]["row"])
    return estimate, [chances[index] for index in range(len(functions))]


def main() -> None:
    parser = argparse.ArgumentParser("utils/train/train", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", nargs="?", default="fit", choices=("fit", "validate", "judge"))
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a configured build folder")
    options = parser.parse_args()

    programs = corpus.held_out() if options.step == "judge" else corpus.manifest()
    folders = _gather(programs, options.build.resolve())
    arms, functions = Arms.load(folders), [load_functions(folder) for folder in folders]
    if options.step == "fit":
        fit(arms, functions, run([options.build / "bin/hotlane-extract", "--schema"]).strip())
        return
    estimate, chances = (validate(arms, functions) if options.step == "validate"
                         else (arms.estimate, [own["estimate"].astype(float) for own in functions]))
    names = [program.name for program in programs]
    report.misses(names, arms, estimate)
    report.calibration(arms, estimate)
    report.trips(arms, estimate)
    report.heat(names, functions, chances)


if __name__ == "__main__":
    main()
