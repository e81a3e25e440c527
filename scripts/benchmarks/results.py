"""What was measured, and the ratios that follow from it."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import geometric_mean, median

from benchmarks.builds import CLANG, GCC, LANEWISE

Figures = dict[str, float]
Runs = list[float]

# About one cycle in nanoseconds. Noise can take a very short call to zero or below.
LEAST_COST = 0.3


@dataclass
class Build:
    code_bytes: int
    scenarios: dict[str, Runs] = field(default_factory=lambda: defaultdict(list))
    trips: dict[int, Runs] = field(default_factory=lambda: defaultdict(list))

    @property
    def rated(self) -> dict[str, Runs]:
        return {name: runs for name, runs in self.scenarios.items() if name != "tiny"}

    @property
    def cost(self) -> float:
        return geometric_mean(map(median, self.rated.values()))


@dataclass
class Result:
    name: str
    builds: dict[str, Build]

    @property
    def unresolved(self) -> set[str]:
        """The scenarios in which some build is too short to tell from no call at all."""
        scenarios = [scenario for build in self.builds.values() for scenario in build.scenarios.items()]
        return {name for name, runs in scenarios if median(runs) <= LEAST_COST}

    @property
    def figures(self) -> Figures:
        ours, clang = self.builds[LANEWISE], self.builds[CLANG]
        figures = {name: median(clang.scenarios[name]) / median(runs) for name, runs in ours.scenarios.items()}
        figures["worst"] = min(figures[name] for name in ours.rated)
        figures |= {name.lower(): self.builds[name].cost / ours.cost for name in (CLANG, GCC) if name in self.builds}
        figures["size"] = ours.code_bytes / clang.code_bytes
        repeated = [runs for build in self.builds.values() for runs in build.rated.values() if len(runs) > 1]
        if repeated:
            figures["spread"] = max((max(runs) - min(runs)) / median(runs) for runs in repeated)
        return figures


def summary(results: list[Result]) -> Figures:
    columns = defaultdict(list)
    for result in results:
        for column, figure in result.figures.items():
            columns[column].append(figure)
    extremes = {"worst": min, "spread": max}
    return {name: extremes[name](row) if name in extremes else geometric_mean(row) for name, row in columns.items()}


def means(results: list[Result]) -> dict[str, Figures]:
    """A summary of each folder, and one of all kernels; libraries are too unlike them to share it."""
    folders = defaultdict(list)
    for result in results:
        folders[f"{result.name.partition('/')[0]}/"].append(result)
    kernels = [result for result in results if "workload" not in result.figures]
    groups = {**folders, "all kernels": kernels}
    return {name: summary(group) for name, group in groups.items() if len(group) > 1}
