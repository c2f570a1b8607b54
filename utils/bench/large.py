"""Finds the sources and flags of the programs with megabytes of text, by letting make run a compiler that pretends."""
from __future__ import annotations

import dataclasses
from pathlib import Path

from common import cache, debian
from common.process import run, write_script

from . import recorded
from .program import Unit

# Debian's patches to CPython need autoconf, and change nothing that is compiled here.
PYTHON = """
tar -xf "$1"/../*.orig.tar.gz --strip-components=1
./configure --with-build-python=/usr/bin/python3.11 --without-ensurepip CFLAGS=-O0
printf '%s\\n' '*static*' 'math mathmodule.c' '_json _json.c' '_struct _struct.c' '_random _randommodule.c' \\
  '_bisect _bisectmodule.c' '_heapq _heapqmodule.c' '_datetime _datetimemodule.c' '_pickle _pickle.c' '_csv _csv.c' \\
  'binascii binascii.c' 'array arraymodule.c' '_sha512 sha512module.c' '_opcode _opcode.c' > Modules/Setup.local
make Makefile
make CC="$2" AR=true FREEZE_MODULE_BOOTSTRAP='/usr/bin/python3.11 Programs/_freeze_module.py' \\
  FREEZE_MODULE_BOOTSTRAP_DEPS= FREEZE_MODULE_DEPS= PYTHON_FOR_FREEZE=/usr/bin/python3.11 libpython3.11.a
mkdir lib
ln -s ../Lib lib/python3.11
/usr/bin/python3.11 -m compileall -q -l Lib Lib/{collections,encodings,html,importlib,json,re,urllib,email,logging}
"""
HAPROXY = """
cp -r "$1"/. .
make CC="$2" LD=true TARGET=linux-glibc USE_PROMEX=1 USE_LIBCRYPT= USE_CRYPT_H= haproxy
"""
VIM = """
cp -r "$1"/src .
cd src
./configure --with-features=huge --with-tlib=tinfo --disable-gui --without-x --disable-nls --disable-selinux \\
  --disable-acl --disable-gpm --disable-canberra --disable-libsodium CFLAGS=-O0
make auto/osdef.h auto/pathdef.c
make CC="$2" objects/version.o vim
"""


def _units(script: str, source: str, *packages: str) -> tuple[tuple[Unit, ...], Path]:
    """What a script compiles, given the source package's tree and a compiler; and the folder in which it ran."""
    def prepare(folder: Path) -> None:
        debian.install("make", *packages)
        compiler = write_script(folder / "pretend", recorded.PRETENDER)
        run(["bash", "-ec", script, "prepare", debian.source(source), compiler], folder)

    folder = cache.made("bench/sources", [script, source], prepare)
    units = [recorded.unit(*command) for output, command in recorded.commands(folder).items() if output.suffix == ".o"]
    return tuple(sorted(units, key=lambda unit: unit.source)), folder


def python() -> tuple[tuple[Unit, ...], Path]:
    """All but main, and the folder that holds the standard library."""
    return _units(PYTHON, "python3.11", "python3.11")


def haproxy() -> tuple[Unit, ...]:
    """Its main is renamed, so that a driver can start a client beside it."""
    units, _ = _units(HAPROXY, "haproxy")
    return tuple(dataclasses.replace(unit, flags=(*unit.flags, "-Dmain=haproxy_main")) for unit in units)


def vim() -> tuple[Unit, ...]:
    return _units(VIM, "vim", "libncurses-dev")[0]
