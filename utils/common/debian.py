"""Fetches other people's programs and inputs from Debian's packages, into a cache outside the checkout."""
from __future__ import annotations

import subprocess
from pathlib import Path

from .cache import CACHE as CACHE, once
from .process import run

ROOT = Path(__file__).resolve().parents[2]


def install(*packages: str) -> None:
    """Installs those of the packages that are missing."""
    subprocess.run([ROOT / "utils" / "install-packages", *packages], check=True)


def binary(package: str) -> Path:
    """The files of a binary package, unpacked without installing it or its dependencies."""
    folder = CACHE / "debian" / "binary" / package
    with once(folder) as work:
        if work:
            run(["apt-get", *_apt_options(), "download", package], work)
            run(["dpkg-deb", "-x", str(next(work.glob("*.deb"))), "tree"], work)
    return folder / "tree"


def source(package: str) -> Path:
    """The patched tree of a source package. Callers share it, so they build elsewhere."""
    folder = CACHE / "debian" / "source" / package
    with once(folder) as work:
        if work:
            install("dpkg-dev")
            run(["apt-get", *_apt_options(), "source", "--only-source", "--download-only", package], work)
            run(["dpkg-source", "--no-check", "-x", str(next(work.glob("*.dsc"))), "tree"], work)
    return folder / "tree"


def _apt_options() -> list[str]:
    """Options for a private index of the machine's own Debian mirror, with source packages added."""
    folder = CACHE / "debian" / "index"
    options = [f"-oDir::Etc::SourceList={folder}/sources.list", "-oDir::Etc::SourceParts=-",
               f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache={folder}"]
    with once(folder) as work:
        if work:
            (work / "lists" / "partial").mkdir(parents=True)
            mirrors = run(["apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE) main",
                           "Origin: Debian", "Created-By: Packages"], work)
            if not mirrors:
                raise SystemExit("apt knows no Debian mirror: run 'apt-get update' first")
            (work / "sources.list").write_text(
                "".join(f"deb {line}\ndeb-src {line}\n" for line in sorted(set(mirrors.splitlines()))))
            run(["apt-get", *options, "update"], work)
    return options
