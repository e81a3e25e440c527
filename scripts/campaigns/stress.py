"""Checks that llvm-stress's IR stays valid and compiles. It is full of undefined behaviour, so it is never run."""

import re
from functools import cached_property
from pathlib import Path

from campaigns.trial import Fault, Trial, stage
from execution.process import run
from execution.toolchain import CORES, LLVM_BIN, PLUGIN, verified

SIZES = [10, 20, 30, 50, 100]

# llvm-stress has no option for scalar code, so LLVM's scalarizer makes some from its vectors.
SCALARIZE = "function(scalarizer<load-store>)"

CALLER = """
define void @looped(ptr %a, ptr %b, ptr %c, ptr %in, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %pa = getelementptr inbounds [STRIDE x i8], ptr %a, i64 %i
  %pb = getelementptr inbounds i32, ptr %b, i64 %i
  %pc = getelementptr inbounds i16, ptr %c, i64 %i
  %pin = getelementptr inbounds i32, ptr %in, i64 %i
  %word = load i32, ptr %pin
  %byte = trunc i32 %word to i8
  call void @body(ptr %pa, ptr %pb, ptr %pc, i32 %word, i64 %i, i8 %byte)
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
"""


def with_lanes_in_range(module: str) -> str:
    """llvm-stress names lanes that do not exist, and the scalarizer crashes on those."""
    access = r"((?:extract|insert)element <(?:vscale x )?(\d+) x .*, i32 )(-?\d+)$"
    return re.sub(access, lambda found: f"{found[1]}{int(found[3]) % int(found[2])}", module, flags=re.MULTILINE)


def looped(module: str, stride: int) -> str:
    """A counted loop around a copy of the function, whose own loops have no counter and become early returns."""
    body = module[module.index("define ") : module.rindex("}")]
    body = re.sub(r"define void @\w+(\(.*\))", r"define internal void @body\1 alwaysinline", body)
    body = re.sub(r"(br i1 [^,]+), label %\w+", r"\1, label %leave", body)
    return f"{body}leave:\n  ret void\n}}\n{CALLER.replace('STRIDE', str(stride))}"


class Stress(Trial):
    name = "stress"
    suffix = ".ll"

    def generate(self, source: Path) -> None:
        scalable = ["--enable-scalable-vectors"] if self.seed % 7 == 0 and self.has_sve else []
        size = SIZES[self.seed % len(SIZES)]
        module = run([LLVM_BIN / "llvm-stress", f"--seed={self.seed}", f"--size={size}", *scalable]).stdout
        module = with_lanes_in_range(module)
        source.write_text(module + looped(module, stride=4 << self.seed % 4))

    def check(self, source: Path, options: str) -> bool:
        plugin = [f"-load-pass-plugin={PLUGIN}", "-pass-remarks=lanewise", *self.plugin_flags]
        transformed = False
        for name, passes in self._pipelines("lanewise").items():
            with stage(f"opt {name}"):
                remarks = self._optimize(source, passes, plugin, LANEWISE=verified(options))
            if "remark: " in remarks:
                transformed = True
                self._compile(name)
        return transformed

    def fails_without_plugin(self, source: Path, fault: Fault) -> bool:
        tool, name = fault.stage.split()
        try:
            with stage(f"opt {name}"):
                self._optimize(source, self._pipelines("verify")[name], [])
            if tool == "llc":
                self._compile(name)
        except Fault as own:
            return own.stage == fault.stage
        return False

    @property
    def has_sve(self) -> bool:
        return any(feature.startswith("sve") for feature in CORES[self.settings.target.cpu].features)

    @cached_property
    def compiled(self) -> set[bytes]:
        return set()

    def _pipelines(self, own: str) -> dict[str, str]:
        return {"alone": f"function({own}),{SCALARIZE},function({own})", "O3": f"{SCALARIZE},default<O3>"}

    @property
    def _machine(self) -> list[str]:
        return [f"-mtriple={self.settings.target.triple}", f"-mcpu={self.settings.target.cpu}"]

    @property
    def _optimized(self) -> Path:
        return self.folder / "optimized.bc"

    def _optimize(self, source: Path, passes: str, flags: list[str], **environment: str) -> str:
        command = [str(LLVM_BIN / "opt"), *self._machine, *flags, f"-passes={passes}"]
        return run([*command, source, "-o", self._optimized], **environment).stderr

    def _compile(self, pipeline: str) -> None:
        code = self._optimized.read_bytes()
        if code not in self.compiled:
            with stage(f"llc {pipeline}"):
                run([LLVM_BIN / "llc", *self._machine, "-filetype=obj", self._optimized, "-o", self.folder / "code.o"])
            self.compiled.add(code)
