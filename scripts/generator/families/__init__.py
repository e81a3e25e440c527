"""Each family fills in a kernel and returns the statements of its function."""

from collections.abc import Callable
from random import Random

from generator.families import block, counted, depend, exit, idiom, interleaved, nest, repeated, spelled
from generator.kernel import Kernel
from generator.source import Function, finish

FAMILIES: dict[str, Callable[[Kernel], list[str]]] = {
    "counted": counted.generate,
    "interleaved": interleaved.generate,
    "block": block.generate,
    "exit": exit.generate,
    "idiom": idiom.generate,
    "nest": nest.generate,
    "depend": depend.generate,
    "repeated": repeated.generate,
    "spelled": spelled.generate,
}


def generate(family: str, seed: int, number: int) -> Function:
    name = f"{family}_{seed}_{number}"
    kernel = Kernel(name, Random(name))
    return finish(kernel, family, FAMILIES[family](kernel))
