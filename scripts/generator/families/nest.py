"""Outer loops over `i` whose inner loop runs over `j`."""

from functools import reduce

from generator.body import INDEX, Body
from generator.expressions import Expressions
from generator.kernel import Array, Kernel, block
from generator.loops import downward, upward
from generator.values import F32, F64, I32, U8, U32, U64, Scalar, Value, combine, literal, operations, unknown


class Inner:
    """An inner loop in which `j` stays below `width`, and the arrays that it may reach."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        constant = literal(kernel.random.choice([3, 5, 8, 40]))
        self.width = constant if kernel.chance(0.15) else kernel.parameter(I32, "below(below(4) ? 6 : 20)", "width")
        self.expressions = Expressions(kernel, self._load)

    def loop(self, body: list[str]) -> list[str]:
        kernel, width = self.kernel, self.width
        form = kernel.random.choice(["uniform"] * 5 + ["down", "divergent", "divergent", "lower", "upper"])
        if form == "down":
            return block(f"for (int j = {width} - 1; j >= 0; j--)", body)
        first, end = "0", width.text
        if form == "divergent":
            end = kernel.bounded_array(kernel.random.choice([U8, I32]), f"{width} + 1", stem="lengths").at("i").text
        elif form == "lower":
            end = f"MIN({INDEX}, {width})"
        elif form == "upper":
            first = INDEX.text
        return block(f"for ({kernel.random.choice(['int', 'long'])} j = {first}; j < {end}; j++)", body)

    def matrix(self, type: Scalar, stem: str = "matrix") -> tuple[Array, str]:
        index = self.kernel.random.choice(["j * n + i", "j * n + i", f"i * {self.width} + j"])
        return self.kernel.array(type, f"n * {self.width}", stem), index

    def _load(self, type: Scalar) -> Value:
        kernel, width = self.kernel, self.width
        match kernel.random.choice(["window", "taps", "points", "outer", "matrix", "matrix"]):
            case "window":
                index = kernel.random.choice(["i + j", f"i + {width} - 1 - j"])
                return kernel.array(type, f"(n && {width} ? n + {width} - 1 : 0)", "signal").at(index)
            case "taps":
                return kernel.array(type, width.text, "taps").at("j")
            case "points":
                size, own = kernel.random.randint(2, 5), kernel.array(type).at("i")
                points = kernel.array(type, f"{size} * {width}", "points")
                gaps = [combine(own, "-", points.at(f"{size} * j + {field}")) for field in range(size)]
                return reduce(lambda total, gap: combine(total, "MAX", gap), gaps)
            case "outer":
                return kernel.array(type).at("i")
        array, index = self.matrix(type)
        return array.at(index)


def generate(kernel: Kernel) -> list[str]:
    kernel.count = "MIN(n, 131)"
    kinds = [_fold] * 6 + [_polynomial, _recurrence, _recurrence, _nearest, _escape, _bits, _sparse_rows]
    return kernel.random.choice([upward] * 5 + [downward])(kernel, kernel.random.choice(kinds)(kernel))


def _start(kernel: Kernel, type: Scalar) -> tuple[Value, str]:
    body = Body(kernel)
    initial = body.value(type, 0) if kernel.chance(0.3) else body.expressions.invariant(type)
    state = unknown(kernel.fresh("state"), type)
    return state, f"{type} {state} = {initial};"


def _finish(kernel: Kernel, value: Value) -> list[str]:
    if kernel.chance(0.15):
        return Body(kernel).accumulate(value, value.type, kernel.random.choice(operations(value.type)))
    return [kernel.array(value.type, stem="out").assign("i", value)]


def _step(kernel: Kernel, inner: Inner, state: Value) -> list[str]:
    type, value = state.type, inner.expressions.value
    term = combine(value(type, 0), "*", value(type, 0)) if kernel.chance(0.5) else value(type)
    named = unknown(kernel.fresh("term"), type)
    update = f"{state} = {combine(state, kernel.random.choice(operations(type)), named)};"
    return [
        f"{type} {named} = {term};",
        f"if {inner.expressions.condition()} {update}" if kernel.chance(0.1) else update,
    ]


def _fold(kernel: Kernel) -> list[str]:
    inner = Inner(kernel)
    states = [_start(kernel, kernel.any_type()) for _ in range(1 + kernel.chance(0.2))]
    steps = [line for state, _ in states for line in _step(kernel, inner, state)]
    if kernel.chance(0.1):
        steps.append(f"if {inner.expressions.condition()} break;")
    ends = [line for state, _ in states for line in _finish(kernel, state)]
    lines = [*(start for _, start in states), *inner.loop(steps), *ends]
    return block(f"if {Body(kernel).condition()}", lines) if kernel.chance(0.1) else lines


def _polynomial(kernel: Kernel) -> list[str]:
    inner, type = Inner(kernel), kernel.any_type()
    state, start = _start(kernel, type)
    step = combine(combine(state, "*", kernel.array(type).at("i")), "+", kernel.array(type, inner.width.text).at("j"))
    return [start, *inner.loop([f"{state} = {step};"]), *_finish(kernel, state)]


def _recurrence(kernel: Kernel) -> list[str]:
    """Stores in the inner loop, of a running value or of a plain map."""
    inner = Inner(kernel)
    target, index = inner.matrix(kernel.any_type(), "out")
    if kernel.chance(0.35):
        return inner.loop([target.assign(index, inner.expressions.value(target.type))])
    state, start = _start(kernel, target.type)
    return [start, *inner.loop([*_step(kernel, inner, state), target.assign(index, state)])]


def _nearest(kernel: Kernel) -> list[str]:
    inner, type = Inner(kernel), kernel.any_type()
    best, start = _start(kernel, type)
    gap = combine(kernel.array(type).at("i"), "-", kernel.array(type, inner.width.text).at("j"))
    test = f"if (distance {kernel.random.choice(['<', '<='])} {best}) {best} = distance, nearest = j;"
    search = inner.loop([f"{type} distance = {combine(gap, '*', gap)};", test])
    return [start, "int nearest = -1;", *search, *_finish(kernel, unknown("nearest", I32))]


def _escape(kernel: Kernel) -> list[str]:
    type = kernel.random.choice([F32, F64])
    point, limit = kernel.array(type).at("i"), kernel.parameter(I32, "below(12)", "limit")
    test, step = kernel.random.choice(
        [("z * z < 4", f"z * z + {point}"), (f"ABS(z * z - {point}) > 0.01f", f"(z + {point} / z) / 2")]
    )
    iterate = block(f"while (steps < {limit} && {test})", [f"z = {step};", "steps++;"])
    result = kernel.random.choice([unknown("steps", I32), unknown("z", type)])
    return [f"{type} z = {point};", "int steps = 0;", *iterate, *_finish(kernel, result)]


def _bits(kernel: Kernel) -> list[str]:
    type = kernel.random.choice([U8, U32, U32, U64])
    step = kernel.random.choice(
        ["bits &= bits - 1, total++;", "total += bits & 3, bits >>= 2;", "bits /= 10, total++;"]
    )
    start = f"{type} bits = {kernel.array(type).at('i')}, total = 0;"
    return [start, f"while (bits) {step}", *_finish(kernel, unknown("total", type))]


def _sparse_rows(kernel: Kernel) -> list[str]:
    type = kernel.any_type()
    starts = kernel.bounded_array(I32, 6, "n + 1", "starts")
    kernel.before_call.append(f"for (int i = 0; i < n; i++) {starts.at('i + 1')} += {starts.at('i')};")
    entries = "5 * (n + 1)"
    column = kernel.bounded_array(I32, 30, entries, "columns").at("j")
    term = combine(kernel.array(type, entries).at("j"), "*", kernel.array(type, "30").at(column))
    state, start = _start(kernel, type)
    step = [f"{type} term = {term};", f"{state} = {combine(state, '+', unknown('term', type))};"]
    row = block(f"for (int j = {starts.at('i')}; j < {starts.at('i + 1')}; j++)", step)
    return [start, *row, *_finish(kernel, state)]
