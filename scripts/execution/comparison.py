"""Compares optimized builds of one file in the format of test/harness/kernel.h with its -O0 build."""

import re
import shlex
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from execution.process import Failure, run
from execution.toolchain import HARNESS, PLUGIN, Target, verified


class Workshop:
    """A scratch folder that keeps the compiled harness for each byte order."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def harness(self, big_endian: bool) -> list[Path]:
        # The oldest core, so that one build runs on all.
        target = Target("neoverse-n1", big_endian)
        sources = ["harness.c", "inputs.c", *(["big-endian/runtime.c"] if big_endian else [])]
        objects = [self.folder / f"{target.architecture}-{Path(source).stem}.o" for source in sources]
        for source, code in zip(sources, objects, strict=True):
            if not code.exists():
                run([*target.clang, "-O1", "-fno-builtin", "-c", HARNESS / source, "-o", code])
        return objects


class Comparison:
    def __init__(
        self, workshop: Workshop, source: Path, target: Target, flags: Sequence[str], only_runner: int | None = None
    ) -> None:
        """With `only_runner`, each build runs on one of the target's cores, the next build on the next one."""
        self.only_runner = only_runner
        self.workshop = workshop
        self.source = source
        self.target = target
        own_flags = re.findall(r"^// flags: (.*)$", source.read_text(), re.MULTILINE)
        self.flags = ["-O3", "-fno-math-errno", *shlex.split(" ".join(own_flags)), *flags]
        self.code = workshop.folder / "kernels.o"
        self.driver = workshop.folder / "driver.o"
        self.proven: set[bytes] = set()

    def check_plugin(self, options: str) -> str:
        """Returns the plugin's remarks, or raises a Failure."""
        return self._check([f"-fpass-plugin={PLUGIN}", "-Rpass=lanewise"], LANEWISE=verified(options))

    def clang_alone_fails(self) -> bool:
        """Whether a failure also shows without the plugin. Raises a Failure if -O0 itself fails."""
        _ = self._expected
        try:
            self._check([])
        except Failure:
            return True
        return False

    @cached_property
    def _expected(self) -> list[str]:
        self._compile(self.driver, ["-DDRIVER", "-O0", "-fno-fast-math", "-ffp-contract=off"])
        self._compile(self.code, ["-O0"])
        return run([*self.target.runners[0], self._link("reference")]).stdout.splitlines()

    def _check(self, flags: list[str], **environment: str) -> str:
        expected = self._expected
        remarks = self._compile(self.code, flags, **environment)
        if self.code.read_bytes() in self.proven:
            return remarks
        program = self._link("optimized")
        runners = self.target.runners
        if self.only_runner is not None:
            runners = [runners[(self.only_runner + len(self.proven)) % len(runners)]]
        for runner in runners:
            for wanted, got in zip(expected, run([*runner, program]).stdout.splitlines(), strict=True):
                if got != wanted:
                    raise Failure(f"differs from -O0 on {shlex.join(runner) or 'this host'}: {got.split(':')[0]}")
        self.proven.add(self.code.read_bytes())
        return remarks

    def _compile(self, output: Path, flags: list[str], **environment: str) -> str:
        # Quoted source lines could satisfy a FileCheck pattern.
        quiet = ["-fno-caret-diagnostics", "-fno-crash-diagnostics"]
        command = [*self.target.clang, f"-I{HARNESS}", *quiet, *self.flags, *flags]
        return run([*command, "-c", self.source, "-o", output], **environment).stderr

    def _link(self, name: str) -> Path:
        program = self.workshop.folder / name
        objects = [*self.workshop.harness(self.target.big_endian), self.driver, self.code]
        libraries = ["-nostdlib"] if self.target.big_endian else ["-lstdc++", "-lm"]
        run([*self.target.clang, "-fuse-ld=lld", "-static", "-Wl,--wrap=memset", *objects, *libraries, "-o", program])
        return program
