"""Checks and measures a whole library: a folder with library.toml and driver.c."""

import re
import shutil
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks import sources
from benchmarks.builds import CLANG, LANEWISE, Compilers, code_bytes, link
from benchmarks.methods import Method
from benchmarks.results import Build
from execution import process
from execution.process import Failure, run
from execution.toolchain import Target

MANIFEST = "library.toml"
COMMON_FLAGS = ["-O3", "-w", "-ffunction-sections", "-fdata-sections", "-DNDEBUG"]


def configure(manifest: Path, folder: Path) -> tuple[list[Path], list[str]]:
    """Puts the headers that the library's own build would make in `folder`; returns its files and flags."""
    recipe = tomllib.loads(manifest.read_text())
    root = sources.crate(**recipe["crate"]) if "crate" in recipe else sources.debian(recipe["debian"])
    for name, text in recipe.get("write", {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name, pattern in recipe.get("gather", {}).items():
        (folder / name).mkdir()
        for header in root.glob(pattern):
            shutil.copy(header, folder / name)
    wanted = re.compile("|".join(recipe["files"]))
    files = [file for file in sorted(root.rglob("*.c")) if wanted.fullmatch(str(file.relative_to(root)))]
    includes = [f"-I{path}" for path in (folder, *(root / name for name in recipe["include"]))]
    return files, [*COMMON_FLAGS, *includes, *recipe["flags"].split()]


def measure_library(manifest: Path, target: Target, compilers: Compilers, method: Method) -> dict[str, Build]:
    # SQLite is one file, which takes minutes to compile.
    with TemporaryDirectory() as scratch, patch.object(process, "HANG_SECONDS", 1800):
        folder = Path(scratch)
        files, flags = configure(manifest, folder)
        driver = folder / "driver.o"
        run([*target.clang, *flags, "-c", manifest.with_name("driver.c"), "-o", driver])
        builds, programs = {}, {}
        for name, compiler in compilers.items():
            objects = [folder / f"{name}-{index}.o" for index in range(len(files))]
            for file, code in zip(files, objects, strict=True):
                run([*compiler, *flags, "-c", file, "-o", code])
            builds[name] = Build(code_bytes(objects))
            programs[name] = link(target, [driver, *objects], folder / name)

        wanted, got = (run([*target.runners[0], programs[name]]).stdout for name in (CLANG, LANEWISE))
        if got != wanted:
            raise Failure(f"prints {got!r}, and without the plugin {wanted!r}")
        for name in list(builds) * method.runs:
            builds[name].scenarios["workload"].append(method.library(programs[name], driver))
        return builds
