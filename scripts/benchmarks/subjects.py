"""Finds and names the kernels and libraries under the given paths."""

from pathlib import Path

from benchmarks.libraries import MANIFEST
from execution.process import Failure


def files_in(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    kernels = [file for file in (*path.rglob("*.c"), *path.rglob("*.cpp")) if not file.with_name(MANIFEST).exists()]
    if files := [*sorted(kernels), *sorted(path.rglob(MANIFEST))]:
        return files
    raise Failure(f"no kernel or library at {path}")


def find_subjects(paths: list[Path]) -> dict[str, Path]:
    """Kernel files and library manifests, by names of the form folder/stem."""
    subjects: dict[str, Path] = {}
    for file in (file for path in paths for file in files_in(path.resolve())):
        place = file.parent if file.name == MANIFEST else file.with_suffix("")
        text = f"{place.parent.name or 'root'}/{place.name}"
        name = text if text.isprintable() else text.encode("unicode_escape").decode()
        if subjects.setdefault(name, file) != file:
            raise Failure(f"{subjects[name]} and {file} would share the name {name}")
    return subjects
