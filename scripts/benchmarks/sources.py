"""Downloads the sources of a library from its package, once."""

from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.builds import CACHE
from execution.process import run
from execution.toolchain import ROOT

SOURCES = CACHE / "sources"


def kept(name: str, download: Callable[[], Path]) -> Path:
    """`download` works in an empty current folder, so that a broken download leaves nothing behind."""
    if not (SOURCES / name).exists():
        SOURCES.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=SOURCES) as scratch, chdir(scratch):
            download().rename(SOURCES / name)
    return SOURCES / name


def crate(name: str, version: str) -> Path:
    def download() -> Path:
        Path("Cargo.toml").write_text(
            '[workspace]\n[package]\nname = "sources"\nedition = "2021"\n[lib]\npath = "lib.rs"\n'
            f'[dependencies]\n{name} = {{ version = "={version}", default-features = false }}\n'
        )
        Path("lib.rs").touch()
        run(["cargo", "vendor", "--quiet"])
        return Path("vendor", name)

    return kept(f"{name}-{version}", download)


def debian(name: str) -> Path:
    def download() -> Path:
        run([ROOT / "scripts/setup", "dpkg-dev"])
        # Source lists of our own need no root, and leave the system's alone.
        entry = "deb-src $(REPO_URI) $(RELEASE) main"
        entries = run(["apt-get", "indextargets", "--format", entry, "Label: Debian", "Component: main"]).stdout
        Path("sources.list").write_text("\n".join(sorted(set(entries.splitlines()))))
        Path("lists/partial").mkdir(parents=True)
        places = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "none", "State::Lists": "lists", "Cache": "."}
        apt = ["apt-get", "-qq", *(f"-oDir::{key}={Path(place).resolve()}" for key, place in places.items())]
        run([*apt, "update"])
        run([*apt, "source", name])
        return next(Path().glob(f"{name}-*/"))

    return kept(name, download)
