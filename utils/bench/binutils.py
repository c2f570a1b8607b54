"""Finds the sources and flags of objdump and gas, by watching binutils' own build."""
from __future__ import annotations

import re
from pathlib import Path

from common import cache, debian
from common.process import run, write_script

from . import recorded
from .program import Unit

RECORDER = recorded.LOGGER + 'exec gcc "$@"\n'
CONFIGURE = ["CFLAGS=-O0", "MAKEINFO=true", "--disable-nls", "--disable-werror", "--disable-libctf",
             "--disable-gprofng", "--disable-shared", "--disable-plugins", "--disable-dependency-tracking",
             "--with-system-zlib", "--without-zstd", "--without-debuginfod", "--without-msgpack"]


def _build(folder: Path) -> None:
    debian.install("make", "flex", "bison", "xz-utils", "zlib1g-dev")
    archive = next(debian.binary("binutils-source").glob("usr/src/binutils/binutils-*.tar.xz"))
    (folder / "source").mkdir()
    run(["tar", "-xf", archive, "--strip-components=1", "--exclude=testsuite/*/*"], folder / "source")
    recorder = write_script(folder / "record", RECORDER)
    (folder / "build").mkdir()
    run([folder / "source" / "configure", f"CC={recorder}", *CONFIGURE], folder / "build")
    run(["make", "MAKEINFO=true", "all-binutils", "all-gas"], folder / "build")


def units(program: str) -> tuple[Unit, ...]:
    """The files that the linker puts into `program`, and no other member of its archives."""
    folder = cache.made("bench/sources", [RECORDER, CONFIGURE], _build)
    commands = recorded.commands(folder)

    def trace(work: Path) -> None:
        where, words = next(command for output, command in commands.items() if output.name == program)
        names = run(["gcc", *words, "-Wl,-t,-t", "-o", work / program], where).splitlines()
        objects = []
        for name in names:
            # An archive's member is "(../bfd/.libs/libbfd.a)elf.o", and was compiled as ../bfd/elf.o.
            objects.append(str((where / re.sub(r"^\((.*?/)(\.libs/)?[^/]*\.a\)", r"\1", name)).resolve()))
        (work / "objects").write_text("\n".join(objects))

    linked = (cache.made("bench/sources", [folder, program], trace) / "objects").read_text().splitlines()
    return tuple(recorded.unit(*commands[Path(name)]) for name in linked
                 if name.endswith(".o") and Path(name) in commands)
