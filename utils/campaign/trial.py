"""One trial: build and run a program with stock clang and with Hotlane, and compare. Stock's side is cached."""
from __future__ import annotations

import dataclasses
import functools
import json
import os
import random
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from common import cache, llvm
from common.process import Command, run

from . import promises
from .modes import Mode, Profile

INCLUDE = Path(__file__).resolve().parent / "include"
MACHINE_VERIFIER = "-verify-machineinstrs"
# Limits are in CPU seconds, so that a busy machine fails no trial.
BUILD_SECONDS, STOCK_RUN_SECONDS, HOTLANE_RUN_SECONDS = 300, 10, 30


class Failure(Exception):
    """`kind` is the same for all programs that fail in the same way, so that reduction can keep to it."""

    def __init__(self, kind: str, detail: str = "") -> None:
        super().__init__(f"{kind}\n{detail[-4000:]}".strip())
        self.kind = kind


@dataclasses.dataclass(frozen=True)
class Trial:
    name: str
    source: Path
    mode: Mode
    # For both compilers.
    flags: tuple[str, ...] = ()
    # LLVM options for Hotlane's side alone.
    options: tuple[str, ...] = ()

    @property
    def runs(self) -> bool:
        return self.mode.runs and self.source.suffix != ".ll"


@dataclasses.dataclass(frozen=True)
class Passed:
    ran: bool
    copied: bool
    rewritten: bool
    # Stock's and Hotlane's, in the modes with debug information.
    coverage: tuple[promises.Coverage, promises.Coverage] | None = None


def execute(command: Command, folder: Path, seconds: int, **environment: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["prlimit", f"--cpu={seconds}", "--core=0", *command], cwd=folder,
                          env={**os.environ, **environment}, stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, errors="backslashreplace")


def plugin_flags(plugin: Path | None, options: tuple[str, ...], lto: bool = False) -> list[str]:
    """Flags that load the plugin, if there is one, and pass LLVM options to every step that generates code."""
    flags = [f"-fpass-plugin={plugin}"] if plugin else []
    flags += [word for option in options for word in ("-Xclang", "-mllvm", "-Xclang", option)]
    if lto and plugin:
        flags += [f"-Wl,--load-pass-plugin={plugin}", f"-Wl,-mllvm,-load={plugin}"]
    return flags + [f"-Wl,-mllvm,{option}" for option in options if lto]


def compiler_for(source: Path) -> list[str]:
    return [*([llvm.CLANGXX, "-std=c++20"] if source.suffix == ".cpp" else [llvm.CLANG]), f"-I{INCLUDE}"]


def _build(trial: Trial, folder: Path, flags: list[str], output: str = "program") -> str:
    """Returns what the compiler printed."""
    command: Command = [
        *compiler_for(trial.source), "-O2", *promises.WARNING_FLAGS, "-fno-crash-diagnostics",
        *trial.mode.flags.split(), *flags, trial.source, *trial.flags, "-o", output,
        *(["-fuse-ld=lld", "-lm"] if trial.runs else ["-c"])]
    done = execute(command, folder, BUILD_SECONDS)
    if done.returncode:
        complaints = re.sub(r"(?m)^hotlane-verify: .*\n", "", done.stderr)
        kind = re.search(r"error: hotlane-verify|Bad machine code|Stack dump", complaints)
        # The machine verifier prints the whole function before it says what is wrong.
        raise Failure(kind[0] if kind else "the build failed",
                      f"{shlex.join(map(str, command))}\n{complaints[kind.start() if kind else 0:][:2500]}")
    return done.stderr


def _output(trial: Trial, folder: Path, seconds: int, **environment: str) -> str:
    """All that a run shows: both streams, and the exit status unless a signal or a sanitizer ended it."""
    if not trial.runs:
        return ""
    done = execute([*trial.mode.emulator.split(), "./program"], folder, seconds,
                   ASAN_OPTIONS="detect_leaks=0", **environment)
    if done.returncode < 0 or done.returncode and "Sanitizer" in done.stderr:
        raise Failure(f"the program ended with status {done.returncode}", done.stdout + done.stderr)
    # UBSan's minimal run-time library prints an address with each report.
    errors = re.sub(r" by 0x[0-9a-f]+", "", done.stderr)
    return f"{done.stdout}\nstandard error:\n{errors}\nexit status {done.returncode}"


def _train(trial: Trial, work: Path, flags: list[str], *merge: str | Path) -> None:
    _build(trial, work, flags)
    _output(trial, work, STOCK_RUN_SECONDS, STOCK_RUN="1", LLVM_PROFILE_FILE="raw")
    run([llvm.tool("llvm-profdata"), "merge", "raw", *merge], work)


def _make_profile(trial: Trial, work: Path, profile: Path) -> None:
    draw = random.Random(trial.source.read_bytes())

    def count() -> int:
        return draw.choice((0, 1, draw.getrandbits(8), draw.getrandbits(24)))

    kind = trial.mode.profile
    if kind is Profile.SAMPLED:
        _build(trial, work, ["-O0", "-c"], "plain.o")
        names = re.findall(r" [Tt] (\S+)", run([llvm.tool("llvm-nm"), "plain.o"], work))
        profile.write_text("".join(f"{name}:{count() + 1000}:{count()}\n"
                                   + "".join(f" {line}: {count()}\n" for line in range(200)) for name in names))
    elif kind is Profile.STALE:
        _train(trial, work, ["-fprofile-generate"], "--text", "-o", "text")
        (work / "text").write_text(re.sub(
            r"(?<=# Counter Values:\n)(\d+\n)+", lambda counts: "".join(f"{count()}\n" for _ in counts[0].split()),
            (work / "text").read_text()))
        run([llvm.tool("llvm-profdata"), "merge", "text", "-o", profile], work)
    elif kind is Profile.CONTEXT_SENSITIVE:
        _train(trial, work, ["-fprofile-generate"], "-o", "first")
        _train(trial, work, ["-fprofile-use=first", "-fcs-profile-generate"], "first", "-o", profile)
    elif kind is not Profile.NONE:
        _train(trial, work, ["-fprofile-generate" if kind is Profile.IR else "-fprofile-instr-generate"], "-o", profile)


def _profile_flags(trial: Trial, stock: Path) -> list[str]:
    option = "-fprofile-sample-use" if trial.mode.profile is Profile.SAMPLED else "-fprofile-use"
    return [] if trial.mode.profile is Profile.NONE else [f"{option}={stock / 'profile'}"]


@functools.cache
def _clang_version() -> str:
    return run([llvm.CLANG, "--version"])


@functools.cache
def _headers(folder: Path) -> list[str]:
    return [cache.file_digest(header) for header in sorted(folder.glob("*.h"))]


def _stock_folder(trial: Trial) -> Path:
    def fill(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as work:
            try:
                _make_profile(trial, Path(work), folder / "profile")
                said = _build(trial, Path(work), _profile_flags(trial, folder))
                result = {"said": said, "output": _output(trial, Path(work), STOCK_RUN_SECONDS, STOCK_RUN="1")}
            except Failure as failure:
                result = {"failure": str(failure)}
        (folder / "result").write_text(json.dumps(result))

    # A profile names static functions by their file's path.
    path = trial.source if trial.mode.profile is not Profile.NONE else trial.source.suffix
    return cache.made("campaign/stock", [
        _clang_version(), _headers(INCLUDE), _headers(trial.source.parent), cache.file_digest(trial.source), path,
        trial.flags, trial.mode.flags, trial.mode.profile, trial.runs, promises.WARNING_FLAGS], fill)


def stock_failure(trial: Trial) -> str | None:
    """Why stock clang gives no result to compare with, if it does not."""
    failure: str | None = json.loads((_stock_folder(trial) / "result").read_text()).get("failure")
    return failure


def _check_debug_info(trial: Trial, work: Path, flags: list[str]) -> None:
    def code(name: str) -> str:
        return run([llvm.tool("llvm-readobj"), "-x", ".text", "-x", "__text", name], work).partition("Hex dump")[2]

    def is_steady(flags: list[str]) -> bool:
        _build(trial, work, [*flags, "-g0"], "plain")
        return code("program") == code("plain")

    def complaints() -> str:
        done = execute([llvm.tool("llvm-dwarfdump"), "--verify", "program"], work, BUILD_SECONDS)
        return done.stdout if done.returncode else ""

    steady, invalid = is_steady(flags), complaints()
    if steady and not invalid:
        return
    # Stock has faults of both kinds too.
    _build(trial, work, [])
    if invalid and not complaints():
        raise Failure("the debug information is not valid", invalid)
    if steady or not is_steady([]):
        return
    # LLVM's outliner can choose differently under -g, given the same instructions.
    _build(trial, work, [*flags, "-mno-outline"])
    if not is_steady([*flags, "-mno-outline"]):
        raise Failure("-g changed the code")


def _stock_verifies(trial: Trial, work: Path, flags: list[str]) -> bool:
    try:
        _build(trial, work, flags + plugin_flags(None, (MACHINE_VERIFIER,), "-flto" in trial.mode.flags))
    except Failure:
        return False
    return True


def _stock_output(trial: Trial, flags: list[str]) -> str:
    with tempfile.TemporaryDirectory() as work:
        _build(trial, Path(work), flags)
        return _output(trial, Path(work), HOTLANE_RUN_SECONDS)


def _check_output(trial: Trial, work: Path, profile: list[str], expected: str) -> None:
    def status(text: str) -> str:
        return text.rpartition("\n")[2]

    output = _output(trial, work, HOTLANE_RUN_SECONDS)
    if status(output) != status(expected):
        raise Failure(f"the program ended with {status(output)}", f"stock's has {status(expected)}\n{output}")
    # A program that prints addresses is judged by its exit status alone.
    if output != expected and _stock_output(trial, profile) == expected:
        raise Failure("the output differs", f"stock:\n{expected[-1500:]}\nHotlane:\n{output[-1500:]}")


def _check_alignments(trial: Trial, work: Path, flags: list[str]) -> None:
    def assembly(flags: list[str]) -> str:
        _build(trial, work, [*flags, "-S"], "program.s")
        return (work / "program.s").read_text()

    if dropped := promises.dropped_alignments(assembly([]), assembly(flags)):
        raise Failure("a requested alignment was dropped", "\n".join(dropped))


def _check_counters(trial: Trial, work: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        _build(trial, Path(name), [])
        _output(trial, Path(name), HOTLANE_RUN_SECONDS)
        if promises.counters(Path(name)) != promises.counters(work):
            raise Failure("the coverage counters differ")


def _check_variables(trial: Trial, work: Path) -> tuple[promises.Coverage, promises.Coverage]:
    def stops(program: str) -> promises.Stops:
        return promises.stops(execute([*promises.DEBUGGER, program], work, HOTLANE_RUN_SECONDS).stdout)

    _build(trial, work, [], "stock")
    if " T mix\n" in run([llvm.tool("llvm-nm"), "program"], work):
        _build(trial, work, ["-O0"], "truth")
        truth = stops("truth")
        if not truth:
            raise Failure("the debugger did not stop")
        if wrong := promises.false_values(truth, stops("stock"), stops("program")):
            raise Failure("the debugger shows a wrong value", "\n".join(wrong[:10]))
    return promises.variable_coverage(work / "stock"), promises.variable_coverage(work / "program")


def judge(trial: Trial, plugin: Path) -> Passed:
    """Raises Failure unless Hotlane's build passes every check and keeps the promises in docs/testing.md."""
    stock = _stock_folder(trial)
    profile = _profile_flags(trial, stock)
    expected = json.loads((stock / "result").read_text())
    asked = trial.mode.flags
    shuffled = any(option.startswith("-hotlane-shuffle") for option in trial.options)

    def flags(*more: str) -> list[str]:
        options = "-hotlane-verify", "-hotlane-print-verified", *more, *trial.mode.own_options, *trial.options
        return profile + plugin_flags(plugin, options, "-flto" in asked)

    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        try:
            said = _build(trial, work, flags(MACHINE_VERIFIER))
        except Failure as failure:
            if failure.kind != "Bad machine code" or _stock_verifies(trial, work, profile):
                raise
            said = _build(trial, work, flags())
        if "hotlane-verify: " not in said and not trial.mode.stands_aside:
            raise Failure("the checker did not run")
        # The checker's own warnings are about faults of LLVM's.
        ours = [line for line in promises.diagnostics(said) if "hotlane-verify" not in line]
        if ours != (theirs := promises.diagnostics(expected["said"])):
            raise Failure("the diagnostics differ", "\n".join(["stock:", *theirs, "Hotlane:", *ours]))
        _check_output(trial, work, profile, expected["output"])
        if promises.ALIGNMENT_FLAGS in asked and not shuffled:
            _check_alignments(trial, work, flags())
        if "--coverage" in asked:
            _check_counters(trial, work)
        coverage = _check_variables(trial, work) if trial.mode.debugged else None
        if "-g" in asked.split():
            _check_debug_info(trial, work, flags())
    return Passed(trial.runs, bool(re.search(r"[1-9]\d* instructions copied", said)),
                  bool(re.search(r"[1-9]\d* blocks rewritten", said)), None if shuffled else coverage)
