"""The compilers that are compared, and the tools that read and link what they make."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from execution.process import Failure, run
from execution.toolchain import LLVM_BIN, PLUGIN, ROOT, Target

CACHE = ROOT / "target/benchmarks"
CLANG, LANEWISE, GCC = "clang", "Lanewise", "GCC"

Compilers = dict[str, list[str]]


def find_compilers(target: Target, gcc: str) -> Compilers:
    compilers = {CLANG: target.clang, LANEWISE: [*target.clang, f"-fpass-plugin={PLUGIN}"]}
    # Some distributions turn these on, which would slow GCC's code.
    command = [gcc, f"-mcpu={target.cpu}", "-fno-stack-protector", "-fno-PIE"]
    try:
        run([*command, "-fsyntax-only", "-xc", "/dev/null"])
    except (Failure, OSError):
        print(f"GCC is left out: {gcc} is missing, or does not know -mcpu={target.cpu}", file=sys.stderr)
        return compilers
    return {**compilers, GCC: command}


def version(compiler: Sequence[str]) -> str:
    return run([compiler[0], "--version"]).stdout.splitlines()[0]


def link(target: Target, objects: Sequence[Path], program: Path) -> Path:
    run([*target.clang, "-fuse-ld=lld", "-static", "-Wl,--gc-sections", *objects, "-lstdc++", "-lm", "-o", program])
    return program


def code_bytes(objects: Sequence[Path]) -> int:
    sections = run([LLVM_BIN / "llvm-size", "-A", *objects]).stdout
    return sum(int(size) for size in re.findall(r"^\.text\S*\s+(\d+)", sections, re.MULTILINE))
