#!/usr/bin/env python3
"""Checks that a file in the format of test/harness/kernel.h gives the same results with the plugin as at -O0.

Prints the plugin's remarks. Any other argument goes to clang, after -O3.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from execution.comparison import Comparison, Workshop
from execution.process import Failure
from execution.toolchain import CORES, Target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("source", type=Path)
    parser.add_argument("--cpu", choices=CORES, default=Target.cpu)
    parser.add_argument("--big-endian", action="store_true", help="links no C library")
    parser.add_argument("--options", action="append", help="added to LANEWISE; repeat it to check several builds")
    arguments, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        target = Target(arguments.cpu, arguments.big_endian)
        comparison = Comparison(Workshop(Path(folder)), arguments.source, target, flags)
        for options in arguments.options or [""]:
            try:
                print(comparison.check_plugin(options), end="")
            except Failure as failure:
                sys.exit(f"FAIL with options '{options}': {failure}")


if __name__ == "__main__":
    main()
