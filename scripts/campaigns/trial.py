"""What it means to check one generated program, whichever tool made it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

from execution.process import Failure
from generator.settings import draw

WRONG_RESULT = "wrong result"


class Fault(Exception):
    """A failure, and the stage that a reduction must keep."""

    def __init__(self, stage: str, details: str) -> None:
        super().__init__(f"{stage}: {details}")
        self.stage = stage


class NoReference(Exception):
    """The unoptimized program gives no result to compare with. Most such programs never end."""


@contextmanager
def stage(name: str) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        raise Fault(name, str(failure)) from None


class Trial(ABC):
    """The seed decides the program, and also how it is compiled."""

    name: str
    suffix: str

    def __init__(self, seed: int, folder: Path, plugin_flags: Sequence[str]) -> None:
        self.seed = seed
        self.folder = folder
        self.plugin_flags = plugin_flags
        self.settings = draw(Random(f"{self.name} {seed}"))

    @abstractmethod
    def generate(self, source: Path) -> None: ...

    @abstractmethod
    def check(self, source: Path, options: str) -> bool:
        """Whether the plugin transformed anything. Raises a Fault or NoReference."""

    @abstractmethod
    def fails_without_plugin(self, source: Path, fault: Fault) -> bool:
        """Whether LLVM alone fails in the same stage."""

    def is_well_defined(self, source: Path) -> bool:
        """A reducer readily trades a wrong result for undefined behaviour."""
        return True

    def ir_forms(self, source: Path) -> Iterator[Path]:
        """The program as IR, the smallest form first."""
        yield source
