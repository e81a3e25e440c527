"""Checks programs of many functions, and narrows each failure down to one."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from execution.comparison import Comparison, Workshop
from execution.process import Failure
from execution.toolchain import ROOT
from generator.settings import Settings
from generator.source import Function, program
from generator.tally import Tally


class Campaign:
    def __init__(self, workshop: Workshop, reproducers: Path, most_failures: int) -> None:
        self.workshop = workshop
        self.reproducers = reproducers
        self.most_failures = most_failures
        self.tally = Tally()
        self.failures = 0
        self.excused = 0

    @property
    def gave_up(self) -> bool:
        return self.failures >= self.most_failures

    def check(self, functions: Sequence[Function], settings: Settings) -> None:
        if self.gave_up:
            return
        text, owners = program(functions)
        source = self.workshop.folder / "program.c"
        source.write_text(text)
        try:
            self.tally.add(self._comparison(source, settings).check_plugin(settings.options), owners)
            return
        except Failure as caught:
            failure = caught
        reported = self.failures + self.excused
        if middle := len(functions) // 2:
            self.check(functions[:middle], settings)
            self.check(functions[middle:], settings)
        if self.failures + self.excused == reported:
            self._report(functions, settings, failure)

    def _comparison(self, source: Path, settings: Settings) -> Comparison:
        return Comparison(self.workshop, source, settings.target, settings.flags)

    def _report(self, functions: Sequence[Function], settings: Settings, failure: Failure) -> None:
        self.reproducers.mkdir(parents=True, exist_ok=True)
        source = self.reproducers / f"{functions[0].name}.c"
        source.write_text(program(functions)[0])
        try:
            excused = self._comparison(source, settings).clang_alone_fails()
            verdict = "NOTE (clang fails without the plugin too)" if excused else "FAIL"
        except Failure:
            excused, verdict = False, "FAIL (at -O0, so the generator is at fault)"
        self.excused += excused
        self.failures += not excused
        environment = [f"{name}={os.environ[name]}" for name in ("LANEWISE", "LANEWISE_PLUGIN") if name in os.environ]
        command = [*environment, str(ROOT / "scripts/check_run.py"), str(source), *settings.arguments]
        print(f"{verdict} {source.stem}: {failure}\n  repeat: {shlex.join(command)}", flush=True)
