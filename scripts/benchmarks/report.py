"""Prints the table, and writes the JSON file and the plots."""

import json
from pathlib import Path

from benchmarks.builds import CLANG, Compilers, version
from benchmarks.methods import Method
from benchmarks.plot import plot
from benchmarks.results import Result, means
from benchmarks.table import table


def report(
    results: list[Result], refused: dict[str, str], cpu: str, compilers: Compilers, method: Method, folder: Path
) -> None:
    versions = {name: version(compiler) for name, compiler in compilers.items()}
    summaries = means(results)
    record = {
        "cpu": cpu,
        "method": method.name,
        "unit": method.unit,
        "compilers": versions,
        "results": {
            result.name: {
                "figures": result.figures,
                "builds": {name: vars(build) for name, build in result.builds.items()},
            }
            for result in results
        },
        "means": summaries,
        "refused": refused,
    }
    (folder / "results.json").write_text(json.dumps(record, indent=1) + "\n")
    if results:
        print(f"{cpu}, {method.unit}: the other build's over Lanewise's, so higher is better, except for size")
        if method.name == "emulated":
            print("These times are QEMU's, and say nothing of hardware.")
        rows = {result.name: result.figures for result in results}
        print(table(rows | {f"mean of {name}": figures for name, figures in summaries.items()}))
    for result in results:
        if result.unresolved:
            print(f"{result.name} is too short to measure in: {', '.join(sorted(result.unresolved))}")
        if result.builds[CLANG].trips:
            file = folder / "plots" / f"{result.name}.png"
            file.parent.mkdir(parents=True, exist_ok=True)
            plot(result, cpu, method.unit, file)
    print(f"Results are in {folder}")
