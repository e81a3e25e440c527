"""Checks one program after another, counts the outcomes and reports each failure."""

import os
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from campaigns.reduction import reduce, replay_command
from campaigns.trial import Fault, NoReference, Trial
from execution.process import Failure


@dataclass
class Series:
    builds: Sequence[str]
    """The plugin's options for each build."""
    reproducers: Path
    reduce_seconds: float
    programs: int = 0
    transformed: Counter[str] = field(default_factory=Counter)
    skipped: int = 0
    excused: int = 0
    failures: int = 0

    def check(self, trial: Trial) -> None:
        source = trial.folder / f"{trial.name}_{trial.seed}{trial.suffix}"
        try:
            trial.generate(source)
        except Failure as failure:
            print(f"NOTE (not generated) {source.stem}: {failure}", flush=True)
            self.skipped += 1
            return
        if failed := self._check(trial, source):
            self._save(trial, source, *failed)
        source.unlink()

    def replay(self, trial: Trial, source: Path) -> None:
        if trial.is_well_defined(source):
            self._check(trial, source)
        else:
            print(f"NOTE (invalid, endless or undefined) {source.stem}")
            self.skipped += 1

    def summary(self) -> str:
        shares = [f"{self.transformed[own]} transformed with {own or 'the cost model'}" for own in self.builds]
        rest = [f"{self.skipped} skipped", f"{self.excused} excused", f"{self.failures} wrong"]
        return ", ".join([f"{self.programs} programs", *shares, *rest])

    def _check(self, trial: Trial, source: Path) -> tuple[str, Fault] | None:
        """Returns the options and the fault of a build that fails only with the plugin."""
        try:
            failed = self._check_builds(trial, source)
        except NoReference:
            self.skipped += 1
            return None
        self.programs += 1
        return failed

    def _check_builds(self, trial: Trial, source: Path) -> tuple[str, Fault] | None:
        transformed = []
        for options in self.builds:
            try:
                transformed += [options] if trial.check(source, options) else []
            except Fault as fault:
                if trial.fails_without_plugin(source, fault):
                    print(f"NOTE (LLVM fails without the plugin too) {source.stem}: {fault.stage}", flush=True)
                    self.excused += 1
                    return None
                print(f"FAIL {source.stem}: {fault}", flush=True)
                self.failures += 1
                return options, fault
        self.transformed.update(transformed)
        return None

    def _save(self, trial: Trial, source: Path, options: str, fault: Fault) -> None:
        self.reproducers.mkdir(parents=True, exist_ok=True)
        saved = self.reproducers / source.name
        saved.write_bytes(source.read_bytes())
        if self.reduce_seconds:
            saved = reduce(trial, saved, options, fault, self.reduce_seconds)
            print(f"  reduced to {saved.stat().st_size} bytes; the program had {source.stat().st_size}")
        environment = [f"{name}={os.environ[name]}" for name in ("LANEWISE", "LANEWISE_PLUGIN") if name in os.environ]
        command = [*environment, *replay_command(trial, options), f"--replay={saved}"]
        print(f"  repeat: {shlex.join(command)}", flush=True)
