"""Builds and runs the programs of corpus.toml, once each, keeping their optimized bitcode and true counts."""
from __future__ import annotations

import hashlib
import os
import resource
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from bench import programs as benchmark
from common import debian, llvm, process

HERE = Path(__file__).resolve().parent
FOLDER = debian.CACHE / "train"
CPU_SECONDS = 60


@dataclass(frozen=True)
class Program:
    """One entry of the manifest, whose head explains the fields."""
    name: str
    language: str
    build: str
    run: str
    source: str = ""
    crates: list[str] = field(default_factory=list)
    configure: str = ""

    @property
    def folder(self) -> Path:
        return FOLDER / "programs" / self.name


def manifest() -> list[Program]:
    entries = tomllib.loads((HERE / "corpus.toml").read_text())
    return [Program(name, **entry) for name, entry in entries.items()]


def held_out() -> list[Program]:
    """The benchmark's programs, with their measured inputs. They judge the model and never train it."""
    def words(values: Iterable[object]) -> str:
        return shlex.join(map(str, values))

    programs = []
    for name, recipe in benchmark.RECIPES.items():
        own = recipe()
        steps = [f"${'CXX' if unit.is_cxx else 'CC'} {words(unit.flags)} -c {words([unit.source])} -o {number}.o"
                 for number, unit in enumerate(own.units)]
        steps.append(f"${'CXX' if own.is_cxx else 'CC'} *.o {words(own.libraries)} -o run")
        programs.append(Program(f"benchmark-{name}", "C++" if own.is_cxx else "C", "\n".join(steps),
                                f"./run {words(own.measure)} || [ $? = {own.status} ]"))
    return programs


def extract(program: Program, tool: Path) -> Path:
    """The folder with the records of a program that has been collected."""
    folder, counts = program.folder, program.folder / "counts.profdata"
    done = folder / "extracted"
    if not done.exists() or done.stat().st_mtime < max(tool.stat().st_mtime, counts.stat().st_mtime):
        # By size, since the names are random.
        modules = sorted((folder / "modules").glob("*.bc"), key=lambda path: path.stat().st_size)
        process.run([tool, "-disable-vp", folder, counts, *modules])
        done.touch()
    return folder


def collect(program: Program, plugin: Path) -> None:
    """Leaves modules/*.bc and counts.profdata in the program's folder. Repeats only the steps that changed."""
    folder, tree = program.folder, program.folder / "tree"
    environment = _environment(plugin)
    built = _stamp(folder, "built", program.source, *program.crates, program.configure, program.build)
    if not built.exists():
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "modules").mkdir(parents=True)
        if program.source:
            shutil.copytree(debian.source(program.source), tree, symlinks=True, copy_function=_copy_undated)
        for crate in program.crates:
            registry = debian.binary(f"librust-{crate}-dev") / "usr/share/cargo/registry"
            shutil.copytree(next(registry.iterdir()), tree / crate)
        tree.mkdir(exist_ok=True)
        _shell(program.configure, tree, environment)
        _shell(program.build, tree, environment | {"HOTLANE_MODULES": str(folder / "modules")})
        built.touch()

    ran = _stamp(folder, "ran", program.run)
    if not ran.exists():
        shutil.rmtree(folder / "raw", ignore_errors=True)
        _shell(f"ulimit -t {CPU_SECONDS}\n{program.run}", tree,
               environment | {"LLVM_PROFILE_FILE": str(folder / "raw" / "%m.profraw")})
        subprocess.run([llvm.tool("llvm-profdata"), "merge", folder / "raw", "-o", folder / "counts.profdata"],
                       check=True)
        ran.touch()


def collect_all(programs: list[Program], plugin: Path) -> None:
    debian.install("autoconf", "automake", "autopoint", "bison", "flex", "gcc-12", llvm.RUNTIME_PACKAGE,
                   "libncurses-dev", "libtool", "libwhereami-dev", "libx11-dev", "libxt-dev", "make",
                   "zlib1g-dev")
    failed = []
    for program in programs:
        before = _cpu_seconds()
        try:
            collect(program, plugin)
        except (subprocess.CalledProcessError, SystemExit) as failure:
            failed.append(program.name)
            print(f"{program.name} failed: {getattr(failure, 'stderr', None) or failure}", file=sys.stderr)
        if (spent := _cpu_seconds() - before) > 0:
            print(f"{program.name}: {spent:.1f} s", flush=True)
    if failed:
        raise SystemExit(f"could not collect {', '.join(failed)}")


def _copy_undated(source: str, target: str) -> None:
    """Debian's patches leave dates that would make automake regenerate everything."""
    shutil.copy(source, target)
    os.utime(target, (10**9, 10**9))


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _stamp(folder: Path, step: str, *recipe: str) -> Path:
    return folder / f"{step}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}"


def _environment(plugin: Path) -> dict[str, str]:
    def file(package: str, path: str) -> str:
        return str(debian.binary(package) / "usr/share" / path)

    return dict(
        os.environ, CC=str(HERE / "compilers/cc"), CXX=str(HERE / "compilers/c++"),
        RUSTC=str(HERE / "compilers/rustc"), HOTLANE_COLLECT=str(plugin), LLVM_PROFILE_FILE=os.devnull,
        CMAKE_POLICY_VERSION_MINIMUM="3.5", LC_ALL="C",
        OWN=str(HERE / "workloads"),
        WORDS=file("wamerican", "dict/american-english"), JSON=file("iso-codes", "iso-codes/json/iso_3166-2.json"),
        XML=file("shared-mime-info", "mime/packages/freedesktop.org.xml"),
        FONT=file("fonts-dejavu-core", "fonts/truetype/dejavu/DejaVuSerif.ttf"),
        WAV=file("alsa-utils", "sounds/alsa/Front_Center.wav"), ELF=str(debian.binary("dash") / "bin/dash"),
        CLANG_HEADERS=str(llvm.FOLDER / f"lib/clang/{llvm.MAJOR}/include"),
        TEXT=str(debian.source("snappy") / "testdata/lcet10.txt"), CODE=str(debian.source("mujs")),
        HTML=str(debian.source("qhull") / "html"), PHOTOS=str(debian.source("libjpeg-turbo") / "testimages"),
        CNF=str(debian.source("cadical") / "test/cnf"), OGG=str(debian.source("libogg")),
        SPELLING=file("hunspell-en-us", "hunspell/en_US"))


def _shell(script: str, folder: Path, environment: dict[str, str]) -> None:
    with open(folder.parent / "log", "a+", errors="replace") as log:
        status = subprocess.run(["bash", "-eu", "-O", "extglob", "-c", script], cwd=folder, env=environment,
                                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log).returncode
        if status:
            log.seek(0)
            raise subprocess.CalledProcessError(status, script, stderr=f"status {status}\n{log.read()[-700:]}")
