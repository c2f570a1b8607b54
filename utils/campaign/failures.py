"""Saves a failed trial with a command that repeats it, and reduces its program with C-Vise."""
from __future__ import annotations

import shlex
import shutil
import subprocess
from pathlib import Path

from common import debian, llvm
from common.process import write_script

from .trial import Failure, Trial, compiler_for

RUN = Path(__file__).resolve().parent / "run"


def _command(trial: Trial, plugin: Path, source: str) -> str:
    return shlex.join([str(RUN), "files", source, f"--plugin={plugin}", f"--modes={trial.mode.name}", "--shuffles=0",
                       "--no-save", *(f"--flag={flag}" for flag in trial.flags),
                       *(f"--option={option}" for option in trial.options)])


def _write_script(path: Path, text: str) -> None:
    write_script(path, f"#!/bin/sh\n{text}\n")


def save(trial: Trial, failure: Failure, plugin: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(trial.source, folder)
    (folder / "failure.txt").write_text(f"{failure}\n")
    _write_script(folder / "repeat", _command(trial, plugin, str(trial.source)))


def reduce(trial: Trial, failure: Failure, plugin: Path, folder: Path, seconds: int) -> Path:
    """The smallest program found in that time which fails in the same way."""
    debian.install("cvise", llvm.RUNTIME_PACKAGE)
    reduced = folder / f"reduced{trial.source.suffix}"
    shutil.copy(trial.source, reduced)
    test = (f"HOTLANE_CACHE=$PWD/cache {_command(trial, plugin, reduced.name)} | "
            f"grep -qF -- {shlex.quote(f': {failure.kind}')}")
    if failure.kind.startswith(("the output", "the program")):
        # Or reduction would drift to a program whose behaviour is not defined.
        test += " && " + shlex.join([
            *compiler_for(reduced), "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
            "-Werror=uninitialized", "-Werror=return-type", "-Werror=format", reduced.name, *trial.flags, "-lm"])
        test += " && prlimit --cpu=5 ./a.out"
    _write_script(folder / "interesting", test)
    with open(folder / "reduction.txt", "w") as log:
        subprocess.run(["timeout", "--signal=INT", str(seconds), "cvise", "--tidy", "./interesting", reduced.name],
                       cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    return reduced
