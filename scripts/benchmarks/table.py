"""Lays out figures for the terminal."""

from tabulate import tabulate

from benchmarks.results import Figures

COLUMNS = ["clang", "gcc", "varied", "steady", "long", "alone", "worst", "tiny", "size", "spread"]


def table(rows: dict[str, Figures]) -> str:
    columns = [column for column in COLUMNS if any(column in row for row in rows.values())]
    cells = [[name, *map(row.get, columns)] for name, row in rows.items()]
    formats = ["", *(".1%" if column == "spread" else ".2f" for column in columns)]
    return tabulate(cells, ["", *columns], floatfmt=formats, disable_numparse=[0])
