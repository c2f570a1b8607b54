"""Configures GCC's C compiler and generates its sources, compiling as little as possible."""
from __future__ import annotations

from pathlib import Path

from common import cache, debian
from common.process import run, write_script

from . import recorded
from .program import Unit, Words

# RISC-V's machine description is far cheaper to compile than x86's, and its C types have the same sizes.
SCRIPT = r"""
mkdir source build
tar -xf "$1" -C source --strip-components=1 --exclude={'testsuite/*/*',ada,libgo,libphobos,libstdc++-v3}
cd build
../source/configure CFLAGS=-O2 CXXFLAGS=-O0 CFLAGS_FOR_BUILD=-O0 CXXFLAGS_FOR_BUILD=-O0 CXX="$2" MAKEINFO=true \
  --target=riscv64-linux-gnu --enable-languages=c --disable-{checking,lto,multilib,nls,plugin} \
  --with-system-zlib --without-{isl,zstd}
make all-{build-libiberty,build-libcpp,libbacktrace,libcpp,libdecnumber,libiberty} configure-gcc
make -C gcc cc1 COMPILER="$3" LINKER=true POSTCOMPILE=
"""
# Some of GCC's assertions have side effects, which it drops under any other compiler if they are off.
ASSERTIONS = "-DENABLE_ASSERT_CHECKING=1"
RECORDER = recorded.LOGGER + 'exec g++ "$@"\n'


def _configure(folder: Path) -> None:
    debian.install("make", "flex", "xz-utils")
    archive = next(debian.binary("gcc-12-source").glob("usr/src/gcc-12/gcc-*.tar.xz"))
    run(["bash", "-ec", SCRIPT, "configure", archive, write_script(folder / "record", RECORDER),
         write_script(folder / "pretend", recorded.PRETENDER)], folder)


def units_and_libraries() -> tuple[tuple[Unit, ...], Words]:
    """The compiler proper and its preprocessor; and its small C libraries, which every build shares."""
    debian.install("libgmp-dev", "libmpfr-dev", "libmpc-dev")
    folder = cache.made("bench/sources", [SCRIPT, RECORDER, recorded.PRETENDER], _configure)
    build = folder / "build"
    # ggc-none.o stands in for the garbage collector in GCC's other programs.
    units = [recorded.unit(where, [*words, ASSERTIONS]) for output, (where, words) in recorded.commands(folder).items()
             if where in (build / "gcc", build / "libcpp") and output.suffix == ".o" and output.is_file()
             and output.parent.name != "build" and output.name != "ggc-none.o"]
    archives = "libbacktrace/.libs/libbacktrace.a", "libiberty/libiberty.a", "libdecnumber/libdecnumber.a"
    return (tuple(sorted(units, key=lambda unit: unit.source)),
            (*(build / name for name in archives), "-lmpc", "-lmpfr", "-lgmp", "-lz"))
