"""Compares optimized builds of one file in the format of test/harness/kernel.h with its -O0 build."""

import re
import shlex
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from execution.process import Failure, run
from execution.toolchain import HARNESS, PLUGIN, Target, verified


class Workshop:
    """A scratch folder that keeps the compiled harness for each byte order."""

    def __init__(self, folder: Path, proofs: Path | None = None) -> None:
        """`proofs` gets an empty file for each build that ran right, which then need not run again."""
        self.folder = folder
        self.proofs = proofs or folder / "proofs"
        self.proofs.mkdir(parents=True, exist_ok=True)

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
        self.builds = 0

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
        reference = self.workshop.folder / "reference.o"
        self._compile(reference, ["-O0"])
        return run([*self.target.runners[0], self._link(reference)]).stdout.splitlines()

    def _check(self, flags: list[str], **environment: str) -> str:
        remarks = self._compile(self.code, flags, **environment)
        runners = self.target.runners
        if self.only_runner is not None:
            runners = [runners[(self.only_runner + self.builds) % len(runners)]]
        self.builds += 1
        facts = repr((self.flags, runners)).encode() + self.source.read_bytes() + self.code.read_bytes()
        proof = self.workshop.proofs / sha256(facts).hexdigest()
        if proof.exists():
            return remarks
        expected, program = self._expected, self._link(self.code)
        for runner in runners:
            for wanted, got in zip(expected, run([*runner, program]).stdout.splitlines(), strict=True):
                if got != wanted:
                    raise Failure(f"differs from -O0 on {shlex.join(runner) or 'this host'}: {got.split(':')[0]}")
        proof.touch()
        return remarks

    def _compile(self, output: Path, flags: list[str], **environment: str) -> str:
        # Quoted source lines could satisfy a FileCheck pattern.
        quiet = ["-fno-caret-diagnostics", "-fno-crash-diagnostics"]
        command = [*self.target.clang, f"-I{HARNESS}", *quiet, *self.flags, *flags]
        return run([*command, "-c", self.source, "-o", output], **environment).stderr

    def _link(self, code: Path) -> Path:
        program = code.with_suffix("")
        objects = [*self.workshop.harness(self.target.big_endian), self.driver, code]
        libraries = ["-nostdlib"] if self.target.big_endian else ["-lstdc++", "-lm"]
        run([*self.target.clang, "-fuse-ld=lld", "-static", "-Wl,--wrap=memset", *objects, *libraries, "-o", program])
        return program
