"""Loops with a known count and independent iterations."""

from generator.body import Body
from generator.kernel import Kernel
from generator.loops import loop


def generate(kernel: Kernel) -> list[str]:
    return loop(kernel, Body(kernel).statements(most=4))
