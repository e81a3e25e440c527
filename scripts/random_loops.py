#!/usr/bin/env python3
"""Checks the plugin against -O0 on random C functions. Any other argument goes to clang.

Each program draws its own core, byte order, optimization level and plugin options, unless they are given.
With -Rpass-missed=lanewise the report also lists the commonest reasons for a refusal.
"""

import argparse
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from execution.comparison import Workshop
from execution.toolchain import CORES, ROOT, Target
from generator.campaign import Campaign
from generator.families import FAMILIES, generate
from generator.settings import Settings, draw
from generator.source import program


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
    parser.add_argument("--options", help="the plugin's options")
    parser.add_argument("--batch", type=int, default=40, help="functions in one program (default: %(default)s)")
    parser.add_argument("--failures", type=int, default=3, help="stop after this many (default: %(default)s)")
    parser.add_argument("--reproducers", type=Path, default=ROOT / "target/reproducers", metavar="FOLDER")
    arguments, flags = parser.parse_known_args()
    if arguments.seed < 0 or min(arguments.count, arguments.batch, arguments.failures) < 1:
        parser.error("--seed must not be negative, and --count, --batch and --failures must be positive")
    return arguments, flags


def settings_for(first: int, families: list[str], arguments: argparse.Namespace, flags: list[str]) -> Settings:
    drawn = draw(Random(f"{families} {arguments.seed} {first}"))
    big_endian = drawn.target.big_endian if arguments.big_endian is None else arguments.big_endian
    options = drawn.options if arguments.options is None else arguments.options
    target = Target(arguments.cpu or drawn.target.cpu, big_endian)
    return replace(drawn, target=target, flags=[*drawn.flags, *flags], options=options)


def main() -> None:
    arguments, flags = parse()
    if arguments.show:
        family, seed, number = arguments.show.split("_")
        print(program([generate(family, int(seed), int(number))])[0], end="")
        return
    families = arguments.family or list(FAMILIES)
    count = sys.maxsize if arguments.seconds else arguments.count
    deadline = time.monotonic() + (arguments.seconds or float("inf"))
    with tempfile.TemporaryDirectory() as folder:
        campaign = Campaign(Workshop(Path(folder)), arguments.reproducers, arguments.failures)
        for first in range(0, count, arguments.batch):
            numbers = range(first, min(first + arguments.batch, count))
            functions = [generate(families[number % len(families)], arguments.seed, number) for number in numbers]
            campaign.check(functions, settings_for(first, families, arguments, flags))
            if campaign.gave_up or time.monotonic() > deadline:
                break
    tally = campaign.tally
    print(*tally.report(), sep="\n")
    print(
        f"{tally.checked.total()} functions right, {tally.transformed.total()} transformed, {campaign.failures} wrong"
    )
    sys.exit(campaign.failures > 0)


if __name__ == "__main__":
    main()
