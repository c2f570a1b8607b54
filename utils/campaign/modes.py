"""The ways to compile a program: optimization levels, instrumentation, profiles, LTO and targets."""
from __future__ import annotations

import dataclasses
import enum
import functools
from pathlib import Path

from common import llvm

from .promises import ALIGNMENT_FLAGS


class Profile(enum.Enum):
    NONE = enum.auto()
    IR = enum.auto()
    FRONT_END = enum.auto()
    CONTEXT_SENSITIVE = enum.auto()
    # The right shape with random counts, as if from another version of the program.
    STALE = enum.auto()
    # Random counts for random lines.
    SAMPLED = enum.auto()


@dataclasses.dataclass(frozen=True)
class Mode:
    name: str
    # These follow -O2.
    flags: str = ""
    # Its share of the random programs.
    weight: int = 1
    profile: Profile = Profile.NONE
    emulator: str = ""
    packages: str = ""
    # Without this flag in /proc/cpuinfo, programs are only compiled and checked.
    needs_cpu: str = ""
    compile_only: bool = False
    # The program is also run in a debugger.
    debugged: bool = False
    # Hotlane leaves every function to stock.
    stands_aside: bool = False
    # For Hotlane's side alone.
    own_options: tuple[str, ...] = ()

    @property
    def runs(self) -> bool:
        return not self.compile_only and (not self.needs_cpu or self.needs_cpu in _cpu_flags())


@functools.cache
def _cpu_flags() -> set[str]:
    return set(Path("/proc/cpuinfo").read_text().split())


def _runtime(name: str, flags: str, profile: Profile = Profile.NONE, weight: int = 1) -> Mode:
    return Mode(name, flags, weight, profile, packages=llvm.RUNTIME_PACKAGE)


def _i386(name: str, flags: str) -> Mode:
    # x87 results depend on what is spilled, so only SSE's can be compared.
    return Mode(name, f"-m32 -msse2 {flags}", 2, packages="libc6-dev-i386 lib32stdc++-12-dev")


def _aarch64(name: str, flags: str, weight: int = 1) -> Mode:
    return Mode(name, f"--target=aarch64-linux-gnu -static {flags}", weight, emulator="qemu-aarch64",
                packages="qemu-user libc6-dev-arm64-cross libstdc++-12-dev-arm64-cross")


def _foreign(name: str, flags: str) -> Mode:
    return Mode(name, f"-ffreestanding {flags}", compile_only=True)


MODES = {mode.name: mode for mode in (
    Mode("O0", "-O0", stands_aside=True),
    Mode("O1", "-O1", 3),
    Mode("O2", "", 10),
    Mode("O3", "-O3", 5),
    Mode("Os", "-Os", 3),
    Mode("Oz", "-Oz", 3),
    Mode("no-pie", "-fno-pic -no-pie", 2),
    Mode("pic", "-fPIC -fno-plt -fno-omit-frame-pointer", 2),
    Mode("large", "-mcmodel=large"),
    Mode("debug", "-g", 3, packages="gdb", debugged=True),
    Mode("debug-no-tables", "-g -fno-asynchronous-unwind-tables"),
    Mode("v2", "-march=x86-64-v2", 2, needs_cpu="sse4_2"),
    Mode("v3", "-march=x86-64-v3", 4, needs_cpu="avx2"),
    Mode("v4", "-march=x86-64-v4 -mtune=znver5", 3, needs_cpu="avx512vl"),
    Mode("native", "-O3 -march=native", 2),
    Mode("cet", "-fcf-protection=full -mbranches-within-32B-boundaries"),
    Mode("retpoline", "-mretpoline"),
    Mode("hardened-loads", "-mspeculative-load-hardening", stands_aside=True),
    Mode("hardened", "-fstack-protector-all -fstack-clash-protection -fzero-call-used-regs=used -mharden-sls=all"),
    Mode("patchable", "-fpatchable-function-entry=5,2"),
    Mode("aligned", ALIGNMENT_FLAGS, 2),
    Mode("sections", "-fbasic-block-sections=all"),
    Mode("address-map", "-fbasic-block-address-map"),
    _runtime("xray", "-fxray-instrument -fxray-instruction-threshold=1 -fxray-modes=none"),
    _runtime("asan", "-fsanitize=address"),
    _runtime("ubsan", "-fsanitize=undefined -fsanitize-minimal-runtime -fsanitize=kcfi -fno-sanitize=function,vptr"),
    _runtime("coverage", "-fprofile-instr-generate -fcoverage-mapping --coverage"),
    _runtime("fuzzing", "-fsanitize-coverage=inline-8bit-counters,pc-table"),
    _runtime("pgo", "", Profile.IR, 4),
    _runtime("pgo-front-end", "", Profile.FRONT_END),
    _runtime("pgo-cs", "", Profile.CONTEXT_SENSITIVE),
    _runtime("pgo-stale", "", Profile.STALE, 3),
    _runtime("split", "-fsplit-machine-functions", Profile.IR, 2),
    _runtime("remarks", "-fsave-optimization-record -fdiagnostics-show-hotness", Profile.IR),
    Mode("sampled", "-gline-tables-only", 2, Profile.SAMPLED),
    Mode("conditions", "-g", 6, own_options=("-hotlane-random-conditions=1",)),
    Mode("conditions-O3", "-O3 -march=x86-64-v3", 3, needs_cpu="avx2", own_options=("-hotlane-random-conditions=2",)),
    Mode("probes", "-gline-tables-only -fpseudo-probe-for-profiling -fbasic-block-address-map", 2,
         own_options=("-hotlane-probes=keep",)),
    Mode("thin-lto", "-flto=thin -Wl,--thinlto-jobs=4", 2),
    Mode("full-lto", "-flto -Wl,--lto-partitions=3", 2),
    _i386("i386", "-fno-pic -no-pie"),
    _i386("i386-Os", "-Os -fPIC"),
    _aarch64("aarch64", "", 4),
    _aarch64("aarch64-Oz", "-Oz"),
    _aarch64("aarch64-sve", "-march=armv9-a -fglobal-isel -g"),
    _aarch64("aarch64-hardened", "-mbranch-protection=standard -fstack-clash-protection -fstack-protector-strong"),
    _foreign("aarch64-cmpbr", "--target=aarch64-linux-gnu -march=armv9.6-a+cmpbr"),
    _foreign("aarch64-aligned", f"--target=aarch64-linux-gnu -mcpu=neoverse-n1 {ALIGNMENT_FLAGS}"),
    _foreign("x87", "--target=i686-linux-gnu -march=i686"),
    _foreign("apx", "-march=diamondrapids"),
    _foreign("tsan", "-fsanitize=thread"),
    _foreign("msan", "-fsanitize=memory"),
    _foreign("dataflow", "-fsanitize=dataflow"),
    _foreign("windows", "--target=x86_64-pc-windows-msvc"),
    Mode("windows-unwind-v2", "-ffreestanding --target=x86_64-pc-windows-msvc -fwinx64-eh-unwindv2=best-effort",
         compile_only=True, stands_aside=True),
    _foreign("windows-x86", "--target=i686-pc-windows-msvc"),
    _foreign("windows-x86-debug", "--target=i686-pc-windows-msvc -g"),
    _foreign("mingw-x86", "--target=i686-w64-windows-gnu"),
    _foreign("mingw", "--target=x86_64-w64-windows-gnu"),
    _foreign("macos", "--target=x86_64-apple-macos13"),
    _foreign("macos-arm64", "--target=arm64-apple-macos13"),
    _foreign("macos-arm64-debug", "--target=arm64-apple-macos13 -g"),
)}
