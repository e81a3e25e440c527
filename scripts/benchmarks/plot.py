"""Plots the cost of one call against its trip count."""

from pathlib import Path
from statistics import median

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from benchmarks.builds import CLANG, GCC, LANEWISE
from benchmarks.results import Result

# Colours and dashes that colour-blind readers can tell apart.
STYLES = {CLANG: ("#d55e00", "-", 1.5), GCC: ("#777777", "--", 1.2), LANEWISE: ("#0072b2", "-", 2.5)}


def plot(result: Result, cpu: str, unit: str, file: Path) -> None:
    figure = Figure(figsize=(8, 4), dpi=120, layout="constrained")
    axes = figure.add_subplot()
    for name, build in result.builds.items():
        colour, dashes, width = STYLES[name]
        trips, runs = list(build.trips), build.trips.values()
        axes.plot(trips, list(map(median, runs)), label=name, color=colour, linestyle=dashes, linewidth=width)
        axes.fill_between(trips, list(map(min, runs)), list(map(max, runs)), color=colour, alpha=0.2, linewidth=0)
    axes.set_title(f"{result.name} on {cpu}", parse_math=False)
    axes.set(xlabel="trip count", ylabel=f"{unit} per call", xlim=(0, None), ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(steps=[1, 1.6, 3.2, 4, 8], integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(loc="upper left", frameon=False)
    figure.savefig(file)
