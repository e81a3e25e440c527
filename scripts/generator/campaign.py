"""Checks programs of many functions, and narrows each failure down to one."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from execution.comparison import Comparison, Workshop
from execution.process import Failure
from execution.toolchain import ROOT
from generator.settings import Settings
from generator.source import Function, program
from generator.tally import Tally


@dataclass
class Outcome:
    tallies: list[Tally]
    """One for each build."""
    failures: list[str] = field(default_factory=list)
    excused: list[str] = field(default_factory=list)
    """Failures that clang has without the plugin too."""


class Campaign:
    def __init__(self, workshop: Workshop, reproducers: Path, settings: Settings, most_failures: int) -> None:
        self.workshop = workshop
        self.reproducers = reproducers
        self.settings = settings
        self.most_failures = most_failures
        self.outcome = Outcome([Tally() for _ in settings.builds])

    def check(self, functions: Sequence[Function], only_runner: int | None) -> None:
        outcome = self.outcome
        if len(outcome.failures) >= self.most_failures:
            return
        text, owners = program(functions)
        source = self.workshop.folder / "program.c"
        source.write_text(text)
        comparison = self._comparison(source, only_runner)
        try:
            remarks = [comparison.check_plugin(options) for options in self.settings.builds]
        except Failure as failure:
            reported = len(outcome.failures + outcome.excused)
            if middle := len(functions) // 2:
                self.check(functions[:middle], None)
                self.check(functions[middle:], None)
            if len(outcome.failures + outcome.excused) == reported:
                self._report(functions, failure)
            return
        for tally, own in zip(outcome.tallies, remarks, strict=True):
            tally.add(own, owners)

    def _comparison(self, source: Path, only_runner: int | None = None) -> Comparison:
        return Comparison(self.workshop, source, self.settings.target, self.settings.flags, only_runner)

    def _report(self, functions: Sequence[Function], failure: Failure) -> None:
        self.reproducers.mkdir(parents=True, exist_ok=True)
        source = self.reproducers / f"{functions[0].name}.c"
        source.write_text(program(functions)[0])
        try:
            excused = self._comparison(source).clang_alone_fails()
            verdict = "NOTE (clang fails without the plugin too)" if excused else "FAIL"
        except Failure:
            excused, verdict = False, "FAIL (at -O0, so the generator is at fault)"
        environment = [f"{name}={os.environ[name]}" for name in ("LANEWISE", "LANEWISE_PLUGIN") if name in os.environ]
        command = [*environment, str(ROOT / "scripts/check_run.py"), str(source), *self.settings.arguments]
        reports = self.outcome.excused if excused else self.outcome.failures
        reports.append(f"{verdict} {source.stem}: {failure}\n  repeat: {shlex.join(command)}")
