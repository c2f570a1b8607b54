"""Runs other programs, and tells the user how far the work has come."""
from __future__ import annotations

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]
_last_progress = time.monotonic()


def progress(message: str, seldom: bool = False) -> None:
    """A `seldom` message is dropped unless nothing has been said for a while."""
    global _last_progress
    if not seldom or time.monotonic() - _last_progress > 30:
        print(message, file=sys.stderr, flush=True)
        _last_progress = time.monotonic()


def run(command: Command, folder: Path | None = None, status: int = 0,
        environment: Mapping[str, str] | None = None) -> str:
    """Returns what the command prints, or stops with its complaint. `environment` adds to ours."""
    done = subprocess.run(command, cwd=folder, env={**os.environ, **(environment or {})}, stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, errors="surrogateescape")
    if done.returncode != status:
        raise SystemExit(f"{shlex.join(map(str, command))[:2000]} ended with status {done.returncode}:\n"
                         f"{done.stderr[-4000:]}")
    return done.stdout


def write_script(path: Path, text: str) -> Path:
    path.write_text(text)
    path.chmod(0o755)
    return path
