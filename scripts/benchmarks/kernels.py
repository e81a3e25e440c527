"""Checks and measures files in the format of test/harness/kernel.h."""

import re
from functools import cached_property
from pathlib import Path

from benchmarks.builds import LANEWISE, Compilers, code_bytes, link
from benchmarks.methods import Method
from benchmarks.results import LEAST_COST, Build
from execution.comparison import Comparison, Workshop
from execution.process import Failure, run
from execution.toolchain import HARNESS, Target

HERE = Path(__file__).parent


class Kernels:
    def __init__(self, folder: Path, target: Target, compilers: Compilers, method: Method, trips: int) -> None:
        self.workshop = Workshop(folder)
        self.target = target
        self.compilers = compilers
        self.method = method
        self.trips = trips

    def measure(self, source: Path) -> dict[str, Build]:
        text = source.read_text()
        if not re.search(r"\bTIMED\s*\(", text):
            raise Failure("its driver has no TIMED(...) call")
        comparison = Comparison(self.workshop, source, self.target, [])
        comparison.check_plugin("")

        fixed = re.search(r"^// sizes: fixed$", text, re.MULTILINE)
        scenarios = ("steady", "alone") if fixed else ("varied", "steady", "long", "tiny")
        support = [*self._harness, self._driver(source, "timed-driver", comparison.flags)]
        builds, programs = {}, {}
        for name, compiler in self.compilers.items():
            code = comparison.code if name == LANEWISE else self._compile(source, name, [*compiler, *comparison.flags])
            builds[name] = Build(code_bytes([code]))
            programs[name] = link(self.target, [*support, code], self.workshop.folder / name)
        # The builds take turns, so that a drift in the machine's speed reaches all alike.
        for name in list(builds) * self.method.runs:
            for label, cost in self.method.kernel(programs[name], 0 if fixed else self.trips).items():
                if label.isdigit():
                    builds[name].trips[int(label)].append(max(cost, LEAST_COST))
                elif label in scenarios:
                    builds[name].scenarios[label].append(max(cost, LEAST_COST))
        return builds

    @cached_property
    def _harness(self) -> list[Path]:
        inputs = self._compile(HARNESS / "inputs.c", "inputs", [*self.target.clang, "-O1"])
        return [self._driver(HERE / "scenarios.c", "scenarios", []), inputs]

    def _driver(self, source: Path, name: str, flags: list[str]) -> Path:
        timed = ["-DDRIVER", "-include", str(HERE / "timed.h"), *self.method.driver_flags]
        return self._compile(source, name, [*self.target.clang, *flags, "-O1", "-fno-fast-math", *timed])

    def _compile(self, source: Path, name: str, command: list[str]) -> Path:
        code = self.workshop.folder / f"{name}.o"
        run([*command, f"-I{HARNESS}", "-c", source, "-o", code])
        return code
