"""Builds meter.cpp, the cycle model, and finds a QEMU that can load it."""

import os
import re
import shutil
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.builds import CACHE
from execution.process import Failure, run
from execution.toolchain import LLVM_BIN, emulated

SOURCE = Path(__file__).with_name("meter.cpp")
VECTOR_BITS = {"neoverse-v2": 128, "neoverse-v1": 256, "a64fx": 512, "neoverse-n1": 128}
NO_QEMU = """The cycle model needs QEMU 10 with plugin support, and none was found. conda-forge has it:
    micromamba create -p ~/qemu -c conda-forge qemu-execve-aarch64=10
    export LANEWISE_QEMU=~/qemu/bin/qemu-execve-aarch64"""


def find_qemu() -> str | None:
    chosen = os.environ.get("LANEWISE_QEMU")
    for qemu in filter(None, map(shutil.which, [chosen] if chosen else ["qemu-aarch64", "qemu-execve-aarch64"])):
        if re.search(r"version 10\.", run([qemu, "--version"]).stdout) and "-plugin" in run([qemu, "-h"]).stdout:
            return qemu
    return None


def built_meter() -> Path:
    sources = SOURCE.read_bytes() + SOURCE.with_name("qemu.h").read_bytes()
    meter = CACHE / f"meter-{sha256(sources).hexdigest()[:16]}.so"
    if not meter.exists():
        print("building the cycle model", file=sys.stderr)
        CACHE.mkdir(parents=True, exist_ok=True)
        flags = run([LLVM_BIN / "llvm-config", "--cxxflags", "--ldflags", "--libs"]).stdout.split()
        with TemporaryDirectory(dir=CACHE) as folder:
            run(["g++", "-O2", "-shared", "-fPIC", SOURCE, *flags, "-o", Path(folder, "meter")])
            Path(folder, "meter").rename(meter)
    return meter


def meter_command(cpu: str) -> list[str]:
    """A prefix that runs a program under the model. The last word holds the meter's options."""
    qemu = find_qemu()
    if not qemu:
        raise Failure(NO_QEMU)
    meter = str(built_meter()).replace(",", ",,")
    return [qemu, "-cpu", *emulated(VECTOR_BITS[cpu]), "-plugin", f"file={meter},cpu={cpu}"]
