"""The names that Debian gives to the parts of the LLVM in utils/llvm-major."""
from __future__ import annotations

from pathlib import Path

MAJOR = int((Path(__file__).resolve().parents[1] / "llvm-major").read_text())


def tool(name: str) -> str:
    """A program or a package, such as `lld`, with the major added."""
    return f"{name}-{MAJOR}"


CLANG = tool("clang")
CLANGXX = tool("clang++")
RUNTIME_PACKAGE = f"libclang-rt-{MAJOR}-dev"
FOLDER = Path("/usr/lib") / tool("llvm")
