"""Finds a program's sources and flags by watching its own build."""
from __future__ import annotations

from pathlib import Path

from .program import Unit

# Logs a command's folder and words, separated by tabs.
LOGGER = """#!/bin/bash
(IFS=$'\\t'; printf '%s\\n' "$PWD$IFS$*") >> "${0%/*}/commands"
"""
# Leaves an empty object, which is enough for make.
PRETENDER = LOGGER + """object=$(basename -- "${!#}" .cc).o
while (($#)); do [[ $1 != -o ]] || object=$2; shift; done
touch "$object"
"""
KEPT_FLAGS = "-I", "-D", "-fno-exceptions", "-fno-rtti", "-Wno-narrowing", "-fwrapv"


def commands(folder: Path) -> dict[Path, tuple[Path, list[str]]]:
    """What the loggers in `folder` saw: for each file that was written, the working folder and the other words."""
    found = {}
    for line in (folder / "commands").read_text().splitlines():
        where, *words = line.split("\t")
        if "-o" in words:
            at = words.index("-o")
            found[(Path(where) / words[at + 1]).resolve()] = Path(where), words[:at] + words[at + 2:]
        elif "-c" in words:
            found[Path(where) / Path(words[-1]).with_suffix(".o").name] = Path(where), words
    return found


def unit(where: Path, words: list[str]) -> Unit:
    flags = [f"-I{(where / word[2:]).resolve()}" if word.startswith("-I") else word
             for word in words if word.startswith(KEPT_FLAGS)]
    return Unit((where / next(word for word in words if word.endswith((".c", ".cc")))).resolve(), tuple(flags))
