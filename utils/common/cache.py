"""A cache outside the checkout, which any number of processes and threads may fill at once."""
from __future__ import annotations

import contextlib
import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

CACHE = Path(os.environ.get("HOTLANE_CACHE") or Path.home() / ".cache" / "hotlane").resolve()


@contextlib.contextmanager
def once(folder: Path) -> Iterator[Path | None]:
    """Yields an empty folder to fill, or None if an earlier run finished filling it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (folder / "done").exists():
            yield None
            return
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        yield folder
        (folder / "done").touch()


def place(kind: str, key: object) -> Path:
    """Where a thing belongs. The key is all that decides its contents: JSON values and paths."""
    return CACHE / kind / _digest(json.dumps(key, default=str).encode())


def made(kind: str, key: object, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills, now or in an earlier run with the same key."""
    folder = place(kind, key)
    if not is_made(kind, key):
        with once(folder) as work:
            if work:
                make(work)
    return folder


def is_made(kind: str, key: object) -> bool:
    return (place(kind, key) / "done").exists()


def file_digest(path: Path) -> str:
    return _digest(path.read_bytes())


def snapshot(path: Path) -> Path:
    """A copy that never changes, at a path that depends only on the file's name and contents."""
    contents = path.read_bytes()

    def write(folder: Path) -> None:
        (folder / path.name).write_bytes(contents)
        shutil.copymode(path, folder / path.name)

    return made("snapshots", [path.name, _digest(contents)], write) / path.name


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]
