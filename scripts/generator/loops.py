"""The many ways to write a loop that gives `i` each value in 0..n-1."""

import re

from generator.kernel import Kernel, block

COUNTERS = ["int", "int", "int", "unsigned", "long", "size_t", "size_t"]


def loop(kernel: Kernel, body: list[str]) -> list[str]:
    """Any shape and direction. May also change the kernel's count."""
    if kernel.count == "n" and kernel.chance(0.2):
        limit_count(kernel)
    shapes = [*[upward] * 9, *[downward] * 3, _pointers, _pointers, _narrow, _unrolled, _strip_mined, _offset]
    return kernel.random.choice(shapes)(kernel, body)


def limit_count(kernel: Kernel) -> None:
    constant = kernel.random.choice([2, 3, 4, 5, 7, 8, 12, 15, 16, 17, 24, 31, 32, 33, 63, 64, 100, 103, 130, 257])
    mask = kernel.random.choice([3, 7, 15, 31, 63])
    counts = [str(constant), str(constant), f"MIN(n, {constant})", f"n & {mask}", f"n & ~{mask}", "MAX(n, 1)"]
    kernel.count = kernel.random.choice(counts)


def upward(kernel: Kernel, body: list[str]) -> list[str]:
    counter = kernel.random.choice(COUNTERS)
    if kernel.chance(0.1):
        return block("if (n > 0)", [f"{counter} i = 0;", *block("do", body), "while (++i < n);"])
    inclusive = ["i <= n - 1"] if counter in ("int", "long") else []
    return block(f"for ({counter} i = 0; {kernel.random.choice(['i < n'] * 4 + ['i != n', *inclusive])}; i++)", body)


def downward(kernel: Kernel, body: list[str]) -> list[str]:
    if kernel.chance(0.5):
        return block(f"for ({kernel.random.choice(['int', 'long'])} i = n - 1; i >= 0; i--)", body)
    return block(f"for ({kernel.random.choice(COUNTERS)} i = n; i-- > 0;)", body)


def _narrow(kernel: Kernel, body: list[str]) -> list[str]:
    counter, largest = kernel.random.choice([("uint8_t", 255), ("int8_t", 127), ("uint16_t", 0), ("int16_t", 0)])
    if largest and kernel.count != "n":
        return upward(kernel, body)
    if largest:
        kernel.count = f"MIN(n, {largest})"
    return block(f"for ({counter} i = 0; i < {kernel.random.choice(['n', f'({counter})n'])}; i++)", body)


def _offset(kernel: Kernel, body: list[str]) -> list[str]:
    """A counter that neither starts at zero nor steps by one, and may end at its type's limit."""
    step = kernel.random.choice([1, 1, 2, 3])
    first = kernel.random.choice(["5", "-40", f"INT32_MAX - {step} * n"])
    head = f"for (int first = {first}, at = first; at < first + {step} * n; at += {step})"
    return block(head, [f"int i = (at - first) / {step};", *body])


def _pointers(kernel: Kernel, body: list[str]) -> list[str]:
    walked = [array for array in kernel.arrays if array.count == "n" and f"{array}[i]" in " ".join(body)]
    if not walked:
        return upward(kernel, body)
    for array in walked:
        body = [re.sub(rf"\b{array}\[i\]", f"(*{array}_at)", line) for line in body]
    cursors = [f"__auto_type {array}_at = {array} + 0;" for array in walked]
    steps = ", ".join(["i++", *(f"{array}_at++" for array in walked)])
    test = kernel.random.choice([f"{walked[0]}_at != {walked[0]} + n", f"{walked[0]}_at < {walked[0]} + n", "left--"])
    return cursors + block(f"for (long i = 0, left = n; {test}; {steps})", body)


def _unrolled(kernel: Kernel, body: list[str]) -> list[str]:
    factor = kernel.random.choice([2, 2, 3, 4])
    copies = [line for copy in range(factor) for line in block("", [f"long i = done + {copy};", *body])]
    main = block(f"for (; done + {factor} <= n; done += {factor})", copies)
    return [f"{kernel.random.choice(COUNTERS)} done = 0;", *main, *block("for (long i = done; i < n; i++)", body)]


def _strip_mined(kernel: Kernel, body: list[str]) -> list[str]:
    strip = kernel.random.choice([4, 8, 16, 64])
    inner = block(f"for (int i = strip; i < MIN(strip + {strip}, n); i++)", body)
    return block(f"for (int strip = 0; strip < n; strip += {strip})", inner)
