"""Runs one tool, and turns its crash or hang into a Failure."""

import os
import resource
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

HANG_SECONDS = 60

# Faults are expected results here; QEMU would dump a core for each.
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class Failure(Exception):
    pass


def run(command: Sequence[str | Path], **environment: str) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1", **environment},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=HANG_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"no answer in {HANG_SECONDS} s from {shlex.join(words)}") from None
    if done.returncode:
        complaints = [line for line in done.stderr.splitlines() if "remark: " not in line][:12]
        heading = f"exit status {done.returncode} from {shlex.join(words)}"
        raise Failure("\n".join([heading, *done.stdout.splitlines()[-1:], *complaints]))
    return done
