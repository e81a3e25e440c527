#!/usr/bin/env python3
"""Runs a Markdown page in a temporary directory, as a reader would, in one shell that stops at the first failure.

A fenced block after a line that ends in "`name`:" is written to the file of that name, unless it is marked `sh`.
Blocks marked `sh` are run. Headings and the commands' output go to standard output, for FileCheck.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

PART = re.compile(
    r"^(?P<heading>#+ [^\n]*)|(?:`(?P<file>[^`\s]+)`:\n\n)?^```(?P<language>\w*)\n(?P<body>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)


def commands(page: str, setup: list[str], skipped: list[str]) -> Iterator[str]:
    yield "exec 2>&1; set -euo pipefail"
    yield """trap 'echo "failed: $BASH_COMMAND"' ERR"""
    yield from setup
    for part in PART.finditer(page):
        if part["heading"]:
            yield shlex.join(["echo", part["heading"]])
        elif part["language"] == "sh":
            if not any(text in part["body"] for text in skipped):
                yield part["body"]
        elif part["file"]:
            yield f"printf %s {shlex.quote(part['body'])} | install -D -m644 /dev/stdin {shlex.quote(part['file'])}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--setup", action="append", default=[], metavar="COMMAND", help="make what the page assumes")
    parser.add_argument("--skip", action="append", default=[], metavar="TEXT", help="leave out blocks with this text")
    arguments = parser.parse_args()
    script = "\n".join(commands(arguments.page.read_text(), arguments.setup, arguments.skip))
    with tempfile.TemporaryDirectory() as directory:
        return subprocess.run(["bash", "-c", script], cwd=directory, stdin=subprocess.DEVNULL).returncode


if __name__ == "__main__":
    sys.exit(main())
