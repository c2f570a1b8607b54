"""Lit set-up. %opt, %llc, %clang, %clangxx and %lld have the plugin loaded; the bare names are stock."""
import os
import platform
import shutil

import lit.formats

config.name = "Hotlane"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mir", ".c", ".cpp", ".test"]
config.excludes = ["Inputs", "Routes", "unit"]
config.test_source_root = os.path.join(config.hotlane_source, "test")
config.test_exec_root = os.path.join(config.hotlane_build, "test")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.hotlane_build, "bin"), config.llvm_tools, os.environ["PATH"]])
config.environment["HOME"] = os.path.expanduser("~")

if shutil.which("valgrind"):
    config.available_features.add("valgrind")
if platform.machine() == "x86_64":
    config.available_features.add("x86-64-host")

plugin = '"' + os.path.join(config.hotlane_build, "lib", "Hotlane.so") + '"'
# Every test runs under Hotlane's checker and LLVM's.
checks = ["-hotlane-verify", "-verify-machineinstrs"]
clang_flags = (f"-fpass-plugin={plugin} --start-no-unused-arguments "
               + "".join(f"-Xclang -mllvm -Xclang {check} " for check in checks) + "--end-no-unused-arguments")
config.substitutions += [
    ("%opt", f"opt -load-pass-plugin {plugin}"),
    ("%llc", f"llc -load-pass-plugin {plugin} " + " ".join(checks)),
    ("%clangxx", f"clang++ {clang_flags}"),
    ("%clang", f"clang {clang_flags}"),
    ("%lld", f"-fuse-ld=lld -Wl,--load-pass-plugin={plugin} -Wl,-mllvm,-load={plugin} "
     + " ".join(f"-Wl,-mllvm,{check}" for check in checks)),
    ("%plugin", plugin),
    ("%config", '--config="' + os.path.join(config.hotlane_build, "share", "hotlane", "hotlane.cfg") + '"'),
    ("%major", config.llvm_major),
    ("%root", '"' + config.hotlane_source + '"'),
    ("%build", '"' + config.hotlane_build + '"'),
]
