"""Fetches other people's programs and inputs from Debian's packages, into a cache outside the checkout."""
from __future__ import annotations

import contextlib
import fcntl
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("HOTLANE_CACHE") or Path.home() / ".cache" / "hotlane")


def install(*packages: str) -> None:
    """Installs those of the packages that are missing."""
    subprocess.run([ROOT / "utils" / "install-packages", *packages], check=True)


def binary(package: str) -> Path:
    """The files of a binary package, unpacked without installing it or its dependencies."""
    folder = CACHE / "debian" / "binary" / package
    with _once(folder) as work:
        if work:
            _run(["apt-get", *_apt_options(), "download", package], work)
            _run(["dpkg-deb", "-x", str(next(work.glob("*.deb"))), "tree"], work)
    return folder / "tree"


def source(package: str) -> Path:
    """The patched tree of a source package. Callers share it, so they build elsewhere."""
    folder = CACHE / "debian" / "source" / package
    with _once(folder) as work:
        if work:
            install("dpkg-dev")
            _run(["apt-get", *_apt_options(), "source", "--only-source", "--download-only", package], work)
            _run(["dpkg-source", "--no-check", "-x", str(next(work.glob("*.dsc"))), "tree"], work)
    return folder / "tree"


def _apt_options() -> list[str]:
    """Options for a private index of the machine's own Debian mirror, with source packages added."""
    folder = CACHE / "debian" / "index"
    options = [f"-oDir::Etc::SourceList={folder}/sources.list", "-oDir::Etc::SourceParts=-",
               f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache={folder}"]
    with _once(folder) as work:
        if work:
            (work / "lists" / "partial").mkdir(parents=True)
            mirrors = _run(["apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE) main",
                            "Origin: Debian", "Created-By: Packages"], work)
            if not mirrors:
                raise SystemExit("apt knows no Debian mirror: run 'apt-get update' first")
            (work / "sources.list").write_text(
                "".join(f"deb {line}\ndeb-src {line}\n" for line in sorted(set(mirrors.splitlines()))))
            _run(["apt-get", *options, "update"], work)
    return options


@contextlib.contextmanager
def _once(folder: Path) -> Iterator[Path | None]:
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


def _run(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout
