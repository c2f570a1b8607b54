"""Lit set-up. %opt, %llc, %clang, %clangxx and %lld have the plugin loaded; the bare names are stock."""
import os

import lit.formats

config.name = "Hotlane"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mir", ".c", ".cpp", ".test"]
config.excludes = ["Inputs", "unit"]
config.test_source_root = os.path.join(config.hotlane_source, "test")
config.test_exec_root = os.path.join(config.hotlane_build, "test")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.hotlane_build, "bin"), config.llvm_tools, os.environ["PATH"]])
config.environment["HOME"] = os.path.expanduser("~")

plugin = '"' + os.path.join(config.hotlane_build, "lib", "Hotlane.so") + '"'
clang_flags = f"-fpass-plugin={plugin}"
config.substitutions += [
    ("%opt", f"opt -load-pass-plugin {plugin}"),
    ("%llc", f"llc -load-pass-plugin {plugin} -verify-machineinstrs"),
    ("%clangxx", f"clang++ {clang_flags}"),
    ("%clang", f"clang {clang_flags}"),
    ("%lld", f"-fuse-ld=lld -Wl,--load-pass-plugin={plugin} -Wl,-mllvm,-load={plugin}"),
    ("%plugin", plugin),
    ("%config", '--config="' + os.path.join(config.hotlane_build, "share", "hotlane", "hotlane.cfg") + '"'),
    ("%root", '"' + config.hotlane_source + '"'),
    ("%build", '"' + config.hotlane_build + '"'),
]
