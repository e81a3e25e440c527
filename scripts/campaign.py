#!/usr/bin/env python3
"""Checks the plugin on random programs: those of scripts/random_loops.py, Csmith and llvm-stress.

Each program draws its core from its seed, and is built with the cost model on and with it ignored. A failure that LLVM
has without the plugin too is excused. Any other is reduced and saved, and the command that repeats it is printed.
A program is skipped if its generator fails or its -O0 build does not end.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from campaigns.csmith import Csmith
from campaigns.series import Series
from campaigns.stress import Stress
from campaigns.trial import Trial

from execution.toolchain import PLUGIN, ROOT

TRIALS: dict[str, type[Trial]] = {Csmith.name: Csmith, Stress.name: Stress}
CAMPAIGNS = ["generator", *TRIALS]


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("campaigns", nargs="*", metavar="CAMPAIGN", help=f"{', '.join(CAMPAIGNS)} (default: all)")
    add("--seed", type=int, default=1, help="the first program's; the next ones count up (default: %(default)s)")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--count", type=int, default=100, help="programs in each campaign (default: %(default)s)")
    length.add_argument("--seconds", type=float, help="start new programs for this long in each campaign")
    length.add_argument("--replay", type=Path, metavar="FILE", help="check this file with the settings of --seed")
    add("--options", help="the plugin's options, for one build in place of the two")
    add("--plugin-flag", action="append", default=[], metavar="FLAG", help="for clang or opt, only with the plugin")
    add("--failures", type=int, default=3, help="stop a campaign after this many (default: %(default)s)")
    add("--reduce-seconds", type=float, default=300, help="for each failure; may be 0 (default: %(default)s)")
    add("--reproducers", type=Path, default=ROOT / "target/reproducers", metavar="FOLDER")
    arguments = parser.parse_args()
    arguments.campaigns = arguments.campaigns or CAMPAIGNS
    if not set(arguments.campaigns) <= set(CAMPAIGNS):
        parser.error(f"the campaigns are {', '.join(CAMPAIGNS)}")
    if min(arguments.seed, arguments.reduce_seconds) < 0:
        parser.error("--seed and --reduce-seconds must not be negative")
    if min(arguments.count, arguments.failures) < 1 or (arguments.seconds is not None and arguments.seconds <= 0):
        parser.error("--count, --failures and --seconds must be positive")
    if (arguments.replay or arguments.plugin_flag) and arguments.campaigns not in [[name] for name in TRIALS]:
        parser.error(f"--replay and --plugin-flag need one campaign: {' or '.join(TRIALS)}")
    for path in filter(None, [PLUGIN, arguments.replay]):
        if not path.is_file():
            parser.error(f"no such file: {path}")
    return arguments


def generator_passes(arguments: argparse.Namespace) -> bool:
    names = ["seed", "seconds" if arguments.seconds else "count", "options", "failures", "reproducers"]
    flags = [f"--{name}={value}" for name in names if (value := getattr(arguments, name)) is not None]
    return subprocess.run([sys.executable, ROOT / "scripts/random_loops.py", *flags], check=False).returncode == 0


def series_passes(kind: type[Trial], arguments: argparse.Namespace) -> bool:
    builds = ["", "ignore-cost"] if arguments.options is None else [arguments.options]
    series = Series(builds, arguments.reproducers, arguments.reduce_seconds)
    deadline = time.monotonic() + (arguments.seconds or float("inf"))
    with tempfile.TemporaryDirectory() as folder:
        if arguments.replay:
            series.replay(kind(arguments.seed, Path(folder), arguments.plugin_flag), arguments.replay)
        else:
            for seed in itertools.islice(
                itertools.count(arguments.seed), None if arguments.seconds else arguments.count
            ):
                series.check(kind(seed, Path(folder), arguments.plugin_flag))
                if series.failures >= arguments.failures or time.monotonic() > deadline:
                    break
    print(f"{kind.name}: {series.summary()}", flush=True)
    return series.failures == 0


def main() -> None:
    arguments = parse()
    passed = [
        series_passes(TRIALS[name], arguments) if name in TRIALS else generator_passes(arguments)
        for name in arguments.campaigns
    ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
