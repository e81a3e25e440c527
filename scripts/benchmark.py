#!/usr/bin/python3
"""Compares clang, clang with Lanewise and GCC on kernels and libraries. See docs/benchmarks.md."""

# The first line names Debian's Python, since only that one sees the packages that scripts/setup installs.

import argparse
import os
import subprocess
import sys
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.builds import CACHE, find_compilers
from benchmarks.kernels import Kernels
from benchmarks.libraries import MANIFEST, measure_library
from benchmarks.methods import Clock, Model
from benchmarks.results import Result
from benchmarks.subjects import find_subjects

from execution.process import Failure
from execution.toolchain import CORES, NATIVE, PLUGIN, ROOT, Target


def parse_arguments() -> argparse.Namespace:
    own_core = next((cpu for cpu in CORES if [] in Target(cpu).runners), Target.cpu)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, default=[ROOT / "test/benchmarks/kernels"], help="kernel files, or folders")
    add("--cpu", choices=CORES, default=own_core, help="the core to compile for")
    add("--method", choices=["model", "clock"], default="clock" if NATIVE else "model", help="how to measure")
    add("--runs", type=int, default=5, help="how often the clock times each build")
    add("--trips", type=int, default=64, help="the highest trip count in the plots; 0 makes none")
    add("--gcc", default="aarch64-linux-gnu-gcc", help="the GCC to compare with")
    add("--output", type=Path, default=CACHE / "results", help="the folder for the JSON file and the plots")
    arguments = parser.parse_args()
    if arguments.runs < 2 or arguments.trips < 0:
        parser.error("--runs must be 2 or more, and --trips 0 or more")
    return arguments


def prepare() -> None:
    """Installs what is missing and builds the plugin, unless LANEWISE_PLUGIN names one."""
    build = "LANEWISE_PLUGIN" not in os.environ
    modules = ["matplotlib", "tabulate"]
    if build or not all(map(find_spec, modules)):
        subprocess.run([ROOT / "scripts/setup", *(f"python3-{module}" for module in modules)], check=True)
        invalidate_caches()
    if build:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    if not PLUGIN.is_file():
        raise Failure(f"no plugin at {PLUGIN}")


def main() -> int:
    arguments = parse_arguments()
    subjects = find_subjects(arguments.paths)
    prepare()
    from benchmarks.report import report  # needs what prepare() installs

    target = Target(arguments.cpu)
    method = Model(target) if arguments.method == "model" else Clock(target, arguments.runs)
    compilers = find_compilers(target, arguments.gcc)
    arguments.output.mkdir(parents=True, exist_ok=True)
    results, refused = [], {}
    with TemporaryDirectory() as folder:
        kernels = Kernels(Path(folder), target, compilers, method, arguments.trips)
        for number, (name, file) in enumerate(subjects.items(), 1):
            print(f"[{number}/{len(subjects)}] {name}", file=sys.stderr)
            try:
                if file.name == MANIFEST:
                    results.append(Result(name, measure_library(file, target, compilers, method)))
                else:
                    results.append(Result(name, kernels.measure(file)))
            except (Failure, UnicodeDecodeError) as failure:
                refused[name] = str(failure)
                print(f"refused {name}: {failure}", file=sys.stderr)
    report(results, refused, target.cpu, compilers, method, arguments.output)
    return 1 if refused else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError, subprocess.CalledProcessError) as failure:
        sys.exit(str(failure))
