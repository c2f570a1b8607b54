"""Makes profiles as users do, with `hotlane tune` and `hotlane record`."""
from __future__ import annotations

import dataclasses
import json
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from common import cache, debian, llvm
from common.process import run, write_script

from .program import Program, Words

# The rate of `hotlane record`. perf takes the samples here, so that BOLT can have the same ones.
SAMPLES_PER_SECOND = 4000


def _training(program: Program, executable: Path) -> str:
    return f"{shlex.join(map(str, (executable, *program.train)))} > /dev/null; [ $? = {program.status} ]"


def samples(program: Program, executable: Path, seconds: int) -> Path:
    """A perf.data of the training load, repeated until it has had that much CPU time."""
    def record(folder: Path) -> None:
        debian.install("linux-perf")
        repeat = (f"while {_training(program, executable)} && read -a stat < /proc/$$/stat && "
                  f"(( stat[15] < {100 * seconds} )); do :; done")
        with tempfile.TemporaryDirectory() as scratch:
            run(["perf", "record", "-e", "cpu-clock:u", "-F", str(SAMPLES_PER_SECOND), "--no-buildid-cache", "-o",
                 folder / "perf.data", "bash", "-c", repeat], Path(scratch))

    return cache.made("bench/profiles", [executable, program.train, seconds], record) / "perf.data"


@dataclasses.dataclass(frozen=True)
class Installation:
    """A copy of Hotlane in the cache. Its path stands for the plugin and the config files, but not for the tool."""
    tool: Path

    @staticmethod
    def copy(tool: Path, plugin: Path) -> Installation:
        share = tool.parent.parent / "share" / "hotlane"

        def fill(folder: Path) -> None:
            shutil.copytree(share, folder / "share" / "hotlane", symlinks=True)
            for part in "bin", "lib":
                (folder / part).mkdir()
            shutil.copy(plugin, folder / "lib" / "Hotlane.so")

        configs = [cache.file_digest(path) for path in sorted(share.glob("*.cfg"))]
        tree = cache.made("bench/trees", [plugin, configs], fill)
        own = tree / "bin" / f"hotlane-{cache.file_digest(tool)}"
        if not own.exists():
            shutil.copy(tool, own)
        return Installation(own)

    def flags(self, recordable: bool, profile: Path | None) -> Words:
        asked = [*(["--record"] if recordable else []), *([f"--profile={profile}"] if profile else [])]
        return tuple(json.loads(run([self.tool, "flags", llvm.CLANG, "--json", *asked])))

    def recorded(self, perf_data: Path) -> Path:
        return cache.made("bench/profiles", [cache.file_digest(self.tool), perf_data], lambda folder: run(
            [self.tool, "record", "-o", folder / "profile", "--perf-data", perf_data])) / "profile"

    def tune(self, program: Program, compiles: Sequence[Words], link: Words, folder: Path) -> None:
        """Leaves the profile in folder/profile. The benchmark does the last build itself, so this one is cut short."""
        lines = [f"{shlex.join(map(str, command))} $HOTLANE_FLAGS -o {number}.o"
                 for number, command in enumerate(compiles)]
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            objects = " ".join(f"{number}.o" for number in range(len(compiles)))
            libraries = shlex.join(map(str, program.libraries))
            build = write_script(scratch / "build", "\n".join([
                "#!/bin/sh -e", lines[-1], f"[ ! -e {shlex.quote(str(folder / 'profile'))} ] || exit 0", *lines[:-1],
                f"{shlex.join(map(str, link))} $HOTLANE_FLAGS {objects} {libraries} -lm -o program\n"]))
            run([self.tool, "tune", "-o", folder / "profile", "--build", build, "--train",
                 _training(program, scratch / "program")], scratch)
