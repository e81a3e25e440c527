"""The two ways to measure a program: by the cycle model, or by the clock."""

import re
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks.meter import meter_command
from execution.process import run
from execution.toolchain import LLVM_BIN, Target


def rounds_in(output: str) -> list[tuple[str, int, float]]:
    """The name, calls and nanoseconds of each round of scenarios.c."""
    lines = re.findall(r"round (\S+) (\d+) (\S+)$", output, re.MULTILINE)
    return [(name, int(calls), float(nanoseconds)) for name, calls, nanoseconds in lines]


class Method(ABC):
    name: str
    unit: str
    runs = 1
    driver_flags: Sequence[str] = ()

    @abstractmethod
    def kernel(self, program: Path, trips: int) -> dict[str, float]:
        """The cost of one call, in each scenario and at each trip count."""

    @abstractmethod
    def library(self, program: Path, driver: Path) -> float:
        """The cost of the whole workload."""


class Model(Method):
    name = "modelled"
    unit = "modelled cycles"

    def __init__(self, target: Target) -> None:
        self.command = meter_command(target.cpu)

    def kernel(self, program: Path, trips: int) -> dict[str, float]:
        done = run([*self.command, program, "1", str(trips)])
        counts = zip(rounds_in(done.stdout), re.findall(r"meter cycles=(\d+)", done.stderr), strict=True)
        return {name: int(cycles) / calls for (name, calls, _), cycles in counts}

    def library(self, program: Path, driver: Path) -> float:
        *emulator, meter = self.command
        profile = run([*emulator, f"{meter},whole=on,profile=on", program]).stderr
        inputs = run([LLVM_BIN / "llvm-nm", "--defined-only", "-j", driver]).stdout.split()
        functions = re.findall(r"meter-function (\d+) (\S+)", profile)
        return sum(int(cycles) for cycles, name in functions if name not in inputs)


class Clock(Method):
    driver_flags = ("-DCLOCK",)

    def __init__(self, target: Target, runs: int) -> None:
        self.runner = target.runners[0]
        self.runs = runs
        self.name = "emulated" if self.runner else "timed"
        self.unit = "nanoseconds under QEMU" if self.runner else "nanoseconds"
        # Many rounds average out a coarse counter; an emulator's times are not worth the wait.
        self.rounds = 3 if self.runner else 101

    def kernel(self, program: Path, trips: int) -> dict[str, float]:
        costs = defaultdict(list)
        for name, calls, nanoseconds in rounds_in(run([*self.runner, program, str(self.rounds), str(trips)]).stdout):
            costs[name].append(nanoseconds / calls)
        return {name: median(rounds) for name, rounds in costs.items()}

    def library(self, program: Path, driver: Path) -> float:
        start = time.perf_counter_ns()
        run([*self.runner, program])
        return time.perf_counter_ns() - start
