#!/usr/bin/env python3
"""Checks the plugin against -O0 on random C functions. Any other argument goes to clang.

Each program draws its own core, byte order, optimization level and plugin options, unless they are given.
It is built with the cost model on and with it ignored, and each build runs at one vector length.
With -Rpass-missed=lanewise the report also lists the commonest reasons for a refusal.
"""

import argparse
import os
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

from execution.comparison import Workshop
from execution.toolchain import CORES, ROOT, Target
from generator.campaign import Campaign, Outcome
from generator.families import FAMILIES, generate
from generator.settings import Settings, draw
from generator.source import program
from generator.tally import Tally

MOST_FUNCTIONS = 10**7


def parse() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--seed", type=int, default=1)
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--count", type=int, default=280, help="how many functions (default: %(default)s)")
    length.add_argument("--seconds", type=float, help="start new programs for this long")
    length.add_argument("--show", metavar="NAME", help="print the function of this name, such as counted_1_17")
    parser.add_argument("--family", action="append", choices=FAMILIES, help="may be repeated (default: all)")
    parser.add_argument("--cpu", choices=CORES)
    parser.add_argument("--big-endian", action=argparse.BooleanOptionalAction)
    parser.add_argument("--options", help="the plugin's options, for one build in place of the two")
    parser.add_argument("--jobs", type=int, default=1, help="programs to check at once (default: %(default)s)")
    parser.add_argument("--batch", type=int, default=40, help="functions in one program (default: %(default)s)")
    parser.add_argument("--failures", type=int, default=3, help="stop after this many (default: %(default)s)")
    parser.add_argument("--reproducers", type=Path, default=ROOT / "target/reproducers", metavar="FOLDER")
    parser.add_argument("--proofs", type=Path, metavar="FOLDER", help="remember builds that ran right, and skip them")
    arguments, flags = parser.parse_known_args()
    if arguments.seed < 0 or min(arguments.count, arguments.batch, arguments.failures, arguments.jobs) < 1:
        parser.error("--seed must not be negative, and --count, --batch, --failures and --jobs must be positive")
    return arguments, flags


def settings_for(first: int, families: list[str], arguments: argparse.Namespace, flags: list[str]) -> Settings:
    drawn = draw(Random(f"{families} {arguments.seed} {first}"))
    big_endian = drawn.target.big_endian if arguments.big_endian is None else arguments.big_endian
    builds = drawn.builds if arguments.options is None else [arguments.options]
    target = Target(arguments.cpu or drawn.target.cpu, big_endian)
    return replace(drawn, target=target, flags=[*drawn.flags, *flags], builds=builds)


def check_program(arguments: argparse.Namespace, flags: list[str], folder: Path, numbers: range) -> Outcome:
    families = arguments.family or list(FAMILIES)
    functions = [generate(families[number % len(families)], arguments.seed, number) for number in numbers]
    settings = settings_for(numbers[0], families, arguments, flags)
    own = folder / str(os.getpid())
    own.mkdir(exist_ok=True)
    campaign = Campaign(Workshop(own, arguments.proofs), arguments.reproducers, settings, arguments.failures)
    campaign.check(functions, settings.runner)
    return campaign.outcome


def main() -> None:
    arguments, flags = parse()
    if arguments.show:
        family, seed, number = arguments.show.split("_")
        print(program([generate(family, int(seed), int(number))])[0], end="")
        return
    count = MOST_FUNCTIONS if arguments.seconds else arguments.count
    deadline = time.monotonic() + (arguments.seconds or float("inf"))
    programs = (range(first, min(first + arguments.batch, count)) for first in range(0, count, arguments.batch))
    titles = ["With the cost model", "With cost ignored"] if arguments.options is None else ["With the given options"]
    tallies, failures = [Tally() for _ in titles], 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Pool(arguments.jobs) as pool:
        for outcome in pool.imap(partial(check_program, arguments, flags, Path(folder)), programs):
            for report in outcome.failures + outcome.excused:
                print(report, flush=True)
            for tally, own in zip(tallies, outcome.tallies, strict=True):
                tally.merge(own)
            failures += len(outcome.failures)
            if failures >= arguments.failures or time.monotonic() > deadline:
                break
    for title, tally in zip(titles, tallies, strict=True):
        print(f"{title}: {tally.transformed.total()} transformed", *tally.report(), sep="\n")
    last = tallies[-1]
    print(f"{last.checked.total()} functions right, {last.transformed.total()} transformed, {failures} wrong")
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
