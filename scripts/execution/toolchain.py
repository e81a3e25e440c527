"""Where the tools are, and how to call them for each target."""

import os
import platform
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HARNESS = ROOT / "test/harness"
PLUGIN = Path(os.environ.get("LANEWISE_PLUGIN", ROOT / "target/release/liblanewise.so")).resolve()
LLVM_BIN = Path("/usr/lib/llvm-22/bin")
NATIVE = platform.machine() == "aarch64"
LIBC_HEADERS = "/usr/include/aarch64-linux-gnu" if NATIVE else "/usr/aarch64-linux-gnu/include"


def emulated(*vector_bits: int) -> list[str]:
    return [f"max,sve-default-vector-length={bits // 8}" for bits in vector_bits]


@dataclass(frozen=True)
class Core:
    models: list[str]
    """QEMU's cores that the code must be right on. Only `max` checks memory tags."""
    features: set[str]
    """What a host must list in /proc/cpuinfo to run the code itself."""


CORES = {
    "neoverse-v2": Core(emulated(128, 256, 512, 2048), {"sve2", "svebitperm", "svei8mm"}),
    "neoverse-v1": Core(emulated(128, 256, 512, 2048), {"sve", "svei8mm"}),
    "a64fx": Core(["a64fx", *emulated(128, 256, 2048)], {"sve"}),
    "neoverse-n1": Core(["neoverse-n1", "max"], {"asimddp", "asimdhp"}),
}


@dataclass(frozen=True)
class Target:
    cpu: str = "neoverse-v2"
    big_endian: bool = False

    @property
    def architecture(self) -> str:
        return "aarch64_be" if self.big_endian else "aarch64"

    @property
    def triple(self) -> str:
        return f"{self.architecture}-linux-gnu"

    @property
    def clang(self) -> list[str]:
        headers = [f"-isystem{LIBC_HEADERS}", f"-isystem{HARNESS}/big-endian"] if self.big_endian else []
        return [str(LLVM_BIN / "clang"), f"--target={self.triple}", f"-mcpu={self.cpu}", *headers]

    @property
    def runners(self) -> list[list[str]]:
        """Command prefixes that run a program; the empty one runs it natively."""
        core = CORES[self.cpu]
        emulators = [[f"qemu-{self.architecture}", "-cpu", model] for model in core.models]
        native = not self.big_endian and core.features <= set(Path("/proc/cpuinfo").read_text().split())
        return [[], *emulators] if native else emulators


def verified(*options: str) -> str:
    """A value for LANEWISE: `verify`, what the environment asks for, then `options`."""
    return ",".join(filter(None, ["verify", os.environ.get("LANEWISE"), *options]))
