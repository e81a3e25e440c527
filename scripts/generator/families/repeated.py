"""Loops that read each element of an array more than once: upsampling, and keys that repeat."""

from generator.body import Body
from generator.kernel import Kernel
from generator.loops import loop
from generator.values import Scalar, Value


def generate(kernel: Kernel) -> list[str]:
    def load(type: Scalar) -> Value:
        period = kernel.random.choice([2, 2, 3, 4, 4, 8, 16, 32])
        forms = [("(n + 1) / 2", "i / 2"), (f"MIN(n, {period})", f"i % {period}"), ("n", "i")]
        count, index = kernel.random.choice(forms)
        return kernel.array(type, count).at(index)

    body = Body(kernel, load=load)
    return loop(kernel, body.store() if kernel.chance(0.6) else body.statements(most=2))
