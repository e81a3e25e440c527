"""Shrinks a failing program for a bounded time: IR with llvm-reduce, and C with C-Reduce."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from campaigns.trial import WRONG_RESULT, Fault, Trial
from execution.process import Failure
from execution.toolchain import LLVM_BIN, PLUGIN, ROOT


def replay_command(trial: Trial, options: str) -> list[str]:
    """Without `--replay`."""
    flags = [f"--plugin-flag={flag}" for flag in trial.plugin_flags]
    return [str(ROOT / "scripts/campaign.py"), trial.name, f"--seed={trial.seed}", f"--options={options}", *flags]


def reduce(trial: Trial, source: Path, options: str, fault: Fault, seconds: float) -> Path:
    """Returns the smallest file that was found to fail in the same stage."""
    if fault.stage != WRONG_RESULT:
        source = _failing_ir(trial, source, options, fault) or source
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        smallest, test = folder / source.name, folder / "test.sh"
        smallest.write_bytes(source.read_bytes())
        # llvm-reduce names its candidate; C-Reduce puts it in the working directory.
        replay = shlex.join([sys.executable, *replay_command(trial, options)])
        verdict = shlex.quote(f"^FAIL [^:]*: {fault.stage}:")
        test.write_text(f'#!/bin/sh\n{replay} --replay "${{1:-{source.name}}}" | grep -q {verdict}\n')
        test.chmod(0o755)
        if source.suffix == ".ll":
            command = [str(LLVM_BIN / "llvm-reduce"), f"--test={test}", "--in-place", source.name]
        else:
            command = ["creduce", "--n", "1", str(test), source.name]
        if not shutil.which(command[0]):
            print(f"  {command[0]} is not installed")
            return source
        _run_for(seconds, command, folder)
        result = source.with_suffix(f".reduced{source.suffix}")
        result.write_bytes(smallest.read_bytes())
    return result


def _failing_ir(trial: Trial, source: Path, options: str, fault: Fault) -> Path | None:
    with suppress(Failure):
        for ir in trial.ir_forms(source):
            try:
                trial.check(ir, options)
            except Fault as again:
                if again.stage == fault.stage:
                    return ir
    return None


def _run_for(seconds: float, command: list[str], folder: Path) -> None:
    """Both reducers save each improvement, so they can be stopped at any time."""
    environment = {**os.environ, "TMPDIR": str(folder), "LANEWISE_PLUGIN": str(PLUGIN)}
    silent = subprocess.DEVNULL
    reducer = subprocess.Popen(
        command, cwd=folder, env=environment, stdin=silent, stdout=silent, stderr=silent, start_new_session=True
    )
    try:
        with suppress(subprocess.TimeoutExpired):
            reducer.wait(seconds)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(reducer.pid, signal.SIGTERM)
        reducer.wait()
