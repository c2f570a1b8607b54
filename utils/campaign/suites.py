"""Builds the benchmark's programs with Hotlane under both checkers, and runs the tests that they ship with."""
from __future__ import annotations

import shlex
import tempfile
from pathlib import Path

from common import debian, llvm
from common.process import write_script

from .trial import MACHINE_VERIFIER, execute, plugin_flags

# Name: the Debian source package, what it needs installed, and a script that runs in a copy of its tree.
SUITES = {
    "bzip2": ("bzip2", "", "make CC=cc-hotlane libbz2.a bzip2 test"),
    "oniguruma": ("libonig", "cmake", """
        cmake -B out -DBUILD_SHARED_LIBS=OFF
        make -C out onig
        for test in test_utf8 test_syntax test_options testc testu test_back; do
          $CC -Isrc test/$test.c out/libonig.a
          ./a.out | tail -n 1
        done"""),
    "tinyxml2": ("tinyxml2", "", "mkdir -p resources/out; $CXX tinyxml2.cpp xmltest.cpp; ./a.out"),
    "zstd": ("libzstd", "", "make -C tests fuzzer CFLAGS=-O2; tests/fuzzer -s1 -i300 --no-big-tests"),
}


def run_suites(names: list[str], plugin: Path, options: tuple[str, ...], jobs: int) -> bool:
    if unknown := set(names) - set(SUITES):
        raise SystemExit(f"there is no suite {min(unknown)}: choose from {', '.join(SUITES)}")
    flags = shlex.join(["-O2", "-w", *plugin_flags(plugin, ("-hotlane-verify", MACHINE_VERIFIER, *options))])
    passed = True
    for name in names or SUITES:
        package, needs, script = SUITES[name]
        debian.install("make", *needs.split())
        with tempfile.TemporaryDirectory() as folder:
            # Wrappers, since some makefiles drop CFLAGS or split CC.
            for wrapper, compiler in ("cc-hotlane", llvm.CLANG), ("c++-hotlane", llvm.CLANGXX):
                write_script(Path(folder) / wrapper, f'#!/bin/sh\nexec {compiler} "$@" {flags}\n')
            done = execute(["bash", "-eco", "pipefail",
                            f'exec 2>&1; PATH=$PWD:$PATH; cp -a "$1" tree; cd tree; {script}', name,
                            debian.source(package)], Path(folder), 3600,
                           CC="cc-hotlane", CXX="c++-hotlane", MAKEFLAGS=f"-j{jobs}")
        ending = "\n".join(f"  {line}" for line in done.stdout.splitlines()[-40 if done.returncode else -4:])
        print(f"{'FAILED' if done.returncode else 'passed'} {name}\n{ending}", flush=True)
        passed &= not done.returncode
    return passed
