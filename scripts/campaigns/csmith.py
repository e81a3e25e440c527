"""Compares optimized builds of a Csmith program with its -O0 build."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from campaigns.trial import WRONG_RESULT, Fault, NoReference, Trial, stage
from execution.process import Failure, run
from execution.toolchain import PLUGIN, Target, verified

HERE = Path(__file__).resolve().parent

# Small programs with long arrays, many loops and no jumps: Csmith's defaults seldom give a loop that can be taken.
SHAPE = [
    *("--probability-configuration", str(HERE / "csmith_probabilities.txt")),
    *("--max-funcs", "2", "--max-block-depth", "3", "--max-expr-complexity", "3"),
    *("--no-volatiles", "--no-volatile-pointers", "--no-unions", "--no-packed-struct"),
    *("--no-argc", "--no-hash-value-printf", "--quiet"),
]
ROWS = ["--max-array-dim", "1", "--max-array-len-per-dim", "70"]
TABLES = ["--max-array-dim", "2", "--max-array-len-per-dim", "18"]
PLAIN = ["--no-pointers", "--no-structs"]
VARIANTS = [[*ROWS, *PLAIN], [*TABLES, *PLAIN], [*ROWS, "--no-structs"], [*ROWS, *PLAIN], [*ROWS, "--no-pointers"]]

SUSPECT = ["uninitialized", "conditional-uninitialized", "return-type", "array-bounds", "format", "pointer-to-int-cast"]


class Csmith(Trial):
    name = "csmith"
    suffix = ".c"

    @property
    def target(self) -> Target:
        # There is no big-endian C library.
        return Target(self.settings.target.cpu)

    @property
    def level(self) -> list[str]:
        # Csmith's trip counts are small constants, so LLVM would unroll most loops before the plugin sees them.
        return [*self.settings.flags, *(["-fno-unroll-loops"] if self.seed % 4 else [])]

    def generate(self, source: Path) -> None:
        shape = [*SHAPE, *VARIANTS[self.seed % len(VARIANTS)]]
        # Csmith leaves platform.info in its working directory.
        source.write_text(run(["env", "-C", self.folder, "csmith", "--seed", str(self.seed), *shape]).stdout)

    def check(self, source: Path, options: str) -> bool:
        plugin = [f"-fpass-plugin={PLUGIN}", "-Rpass=lanewise", *self.plugin_flags]
        with stage("clang"):
            transformed = "remark: " in self._compile(source, [*self.level, *plugin], LANEWISE=verified(options))
        if transformed and source.suffix == self.suffix:
            self._compare(source)
        return transformed

    def fails_without_plugin(self, source: Path, fault: Fault) -> bool:
        try:
            with stage("clang"):
                self._compile(source, self.level)
            if fault.stage == WRONG_RESULT:
                self._compare(source)
        except Fault as own:
            return own.stage == fault.stage
        return False

    def is_well_defined(self, source: Path) -> bool:
        if source.suffix != self.suffix:
            return True
        try:
            warnings = [f"-Werror={name}" for name in SUSPECT]
            self._compile(source, ["-fsanitize=undefined,local-bounds", "-fsanitize-trap=all", *warnings])
            self._run(self._code.read_bytes(), seconds=1)
        except Failure:
            return False
        return True

    def ir_forms(self, source: Path) -> Iterator[Path]:
        result = source.with_suffix(".ll")
        for flags in ["-fno-vectorize", "-fno-slp-vectorize"], ["-Xclang", "-disable-llvm-passes"]:
            self._compile(source, [*self.level, "-S", "-emit-llvm", *flags])
            result.write_bytes(self._code.read_bytes())
            yield result

    @property
    def _code(self) -> Path:
        return self.folder / "program.o"

    def _compile(self, source: Path, flags: list[str], **environment: str) -> str:
        # With static variables LLVM would compute most programs' results itself.
        headers = ["-Dstatic=", "-ffreestanding", f"-I{HERE}", "-idirafter", "/usr/include"]
        quiet = ["-Wno-everything", "-fno-caret-diagnostics", "-fno-crash-diagnostics"]
        return run([*self.target.clang, *headers, *quiet, *flags, "-c", source, "-o", self._code], **environment).stderr

    def _compare(self, source: Path) -> None:
        code, text = self._code.read_bytes(), source.read_bytes()
        if text not in self.results:
            try:
                self._compile(source, ["-O0"])
                self.results[text] = self._run(self._code.read_bytes(), seconds=1)
            except Failure:
                raise NoReference from None
        if code not in self.results:
            with stage(WRONG_RESULT):
                self.results[code] = self._run(code, seconds=10)
        if self.results[code] != self.results[text]:
            raise Fault(WRONG_RESULT, f"{self.results[code]!r}, but {self.results[text]!r} at -O0")

    @cached_property
    def results(self) -> dict[bytes, str]:
        """What each source printed at -O0, and what each object printed."""
        return {}

    def _run(self, code: bytes, seconds: int) -> str:
        program = self.folder / "program"
        self._code.write_bytes(code)
        run([*self.target.clang, "-fuse-ld=lld", "-static", self._code, "-o", program])
        runners = self.target.runners
        # Processor time, so that a busy host does not look like an endless loop.
        return run(["prlimit", f"--cpu={seconds}", *runners[self.settings.runner % len(runners)], program]).stdout
