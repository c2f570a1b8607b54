"""The slow suite that utils/check-adoption runs. %prefix is the unpacked .deb, and its tool is on PATH."""
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import lit.formats

here = Path(__file__).resolve().parent
root = here.parents[1]
work = Path(lit_config.params["work"])
prefix = work / "package" / "usr"
major = (root / "utils" / "llvm-major").read_text().strip()
llvm = subprocess.check_output([f"llvm-config-{major}", "--bindir"], text=True).strip()

config.name = "Routes"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(work)
# Users have no `clang` or `ld.lld` of this version on PATH, so LLVM's folder comes last.
config.environment = dict(os.environ, PATH=os.pathsep.join([str(prefix / "bin"), os.environ["PATH"], llvm]),
                          CC=f"clang-{major}", CXX=f"clang++-{major}", CMAKE_GENERATOR="Ninja",
                          # Lets the routes that rebuild the plugin reuse an earlier run's objects.
                          CCACHE_BASEDIR=str(work), CCACHE_NOHASHDIR="1")

if shutil.which("micromamba"):
    config.available_features.add("micromamba")
if shutil.which("cargo") and f"LLVM version: {major}." in subprocess.check_output(["rustc", "-vV"], text=True):
    config.available_features.add("rust-with-our-llvm")

quote = shlex.quote
config.substitutions += [
    ("%enter", f'mkdir -p "%t" && cd "%t" && cp -r {quote(str(here / "Inputs" / "sample"))} .'),
    ("%unpack", 'split-file "%s" parts && mv parts/* .'),
    ("%say", "-Rpass-analysis=hotlane-layout"),
    ("%ran", 'FileCheck "%s" -DMAJOR=%major --implicit-check-not=warning:'),
    ("%major", major),
    ("%debian", f"PYTHONPATH={quote(str(root / 'utils'))} python3 -c "
     "'import sys; from common import debian; print(getattr(debian, sys.argv[1])(sys.argv[2]))'"),
    ("%config", quote(f"--config={prefix}/share/hotlane/hotlane.cfg")),
    ("%prefix", quote(str(prefix))),
    ("%root", quote(str(root))),
    ("%work", quote(str(work))),
]
