"""Runs other programs."""
from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]


def run(command: Command, folder: Path | None = None, status: int = 0,
        environment: Mapping[str, str] | None = None) -> str:
    """Returns what the command prints, or stops with its complaint. `environment` adds to ours."""
    done = subprocess.run(command, cwd=folder, env={**os.environ, **(environment or {})}, stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, errors="surrogateescape")
    if done.returncode != status:
        raise SystemExit(f"{shlex.join(map(str, command))[:2000]} ended with status {done.returncode}:\n"
                         f"{done.stderr[-4000:]}")
    return done.stdout
