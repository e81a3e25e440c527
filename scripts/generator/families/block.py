"""Straight-line code: horizontal reductions and groups of stores."""

from generator.body import FAST_MATH
from generator.expressions import ORDERINGS, Expressions
from generator.kernel import Kernel, block
from generator.values import (
    F32,
    F64,
    I16,
    I32,
    I64,
    U8,
    U32,
    U64,
    Scalar,
    Value,
    arithmetic,
    clamp,
    combine,
    convert,
    integer,
    literal,
    operations,
    shift_left,
    shift_right,
    unknown,
)

LENGTHS = [2, 3, 4, 4, 5, 6, 7, 7, 8, 8, 9, 11, 12, 13, 15, 16, 16, 17, 23, 24, 32, 37]


class Cells:
    """The places of a block's elements: a run with gaps, or rows a run-time stride apart."""

    def __init__(self, kernel: Kernel, shape: tuple[int, int] | None = None) -> None:
        self.kernel = kernel
        random = kernel.random
        if shape or kernel.chance(0.2):
            rows, columns = shape or (random.randint(2, 4), random.choice([2, 3, 4, 4, 5, 8]))
            stride = kernel.parameter(random.choice([I32, I64]), f"{columns} + below(20)", "stride")
            step = random.choice([stride.text, stride.text, str(columns), "32"])
            self.places = [f"{row} * {step} + {column}" for row in range(rows) for column in range(columns)]
        else:
            length, first = random.choice(LENGTHS), random.choice([0, 0, 0, 1, 5])
            span = range(first, first + length + (random.randint(1, length) if kernel.chance(0.25) else 0))
            self.places = [str(place) for place in sorted(random.sample(span, length))]
        self.count = f"{self.places[-1]} + 1"

    def elements(self, type: Scalar) -> Value:
        """An element of a new array, with a mark for `copies` to replace."""
        return self.kernel.array(type, self.count).at("@")

    def template(self, type: Scalar, depth: int) -> Value:
        inputs = [self.elements(self.kernel.any_type()) for _ in range(2)]
        return Expressions(self.kernel, lambda _: self.kernel.random.choice(inputs)).value(type, depth)

    def copies(self, template: Value) -> list[Value]:
        return [Value(template.text.replace("@", at), template.type, template.low, template.high) for at in self.places]


def generate(kernel: Kernel) -> list[str]:
    kinds = [_reduction] * 6 + [_fast_reduction, _bitmask, _logical_chain, _stores, _stores, _stores, _transform]
    return kernel.random.choice(kinds)(kernel)


def _terms(kernel: Kernel, cells: Cells, total: Scalar) -> list[Value]:
    random = kernel.random
    type = kernel.any_type() if total.is_float else kernel.int_type()
    template = cells.template(type, random.choice([0, 0, 1]))
    if not type.is_float and type.bits < 32 and kernel.chance(0.4):
        other = cells.elements(type)
        difference = arithmetic(template, "-", other)
        template = random.choice([arithmetic(template, "*", other), unknown(f"ABS({difference})", I32)])
    terms = cells.copies(convert(template, total))
    if kernel.chance(0.2):
        terms = [combine(term, "*", literal(random.choice([1, 1, 2, 3, 4, 7, 19]), total)) for term in terms]
    elif kernel.chance(0.1) and not total.is_float:
        terms = [convert(shift_left(term, literal(random.randrange(8))), total) for term in terms]
    return terms


def _reduction(kernel: Kernel) -> list[str]:
    random = kernel.random
    total = random.choice([kernel.int_type(), kernel.any_type(), I32, U32, I64])
    operation = random.choice([kind for kind in operations(total) if kind != "-"])
    cells = Cells(kernel)
    terms = _terms(kernel, cells, total)
    if kernel.chance(0.2):
        terms += _terms(kernel, Cells(kernel), total)
    if kernel.chance(0.2):
        terms += random.choices(terms, k=random.randint(1, 3))
    if kernel.chance(0.3):
        terms += [kernel.parameter(total), literal(random.randint(1, 100), total)][: random.randint(1, 2)]
    if kernel.chance(0.3):
        random.shuffle(terms)
    lines = _fold(kernel, terms, operation, _interruptions(kernel, cells))
    if kernel.chance(0.15):
        lines += _fold(kernel, terms, random.choice(operations(total)), [])
    return lines


def _interruptions(kernel: Kernel, cells: Cells) -> list[str]:
    """Stores and calls that may change what the other terms load."""
    array = next(array for array in kernel.arrays if array.count == cells.count)
    place = kernel.random.choice(cells.places)
    if kernel.chance(0.12):
        target = array if kernel.chance(0.5) else kernel.array(array.type, cells.count, "out")
        return [target.assign(place, kernel.parameter(array.type))]
    if kernel.chance(0.08):
        kernel.restrict, array.written = False, True
        escaped = kernel.global_name("escaped")
        kernel.callees.append(f"static {array.type} *{escaped};")
        kernel.before_call.append(f"{escaped} = &{array.at(place)};")
        return [f"{kernel.callee(f'*{escaped} = 5;')}(n);"]
    return []


def _fold(kernel: Kernel, terms: list[Value], operation: str, interruptions: list[str]) -> list[str]:
    """A chain or a tree, one statement a step; some partial results are used elsewhere."""
    random = kernel.random
    tree, subtracting = kernel.chance(0.3), operation == "+" and kernel.chance(0.25)
    pending, lines, partials = list(terms), [], []
    while len(pending) > 1:
        step = "-" if subtracting and kernel.chance(0.3) else operation
        value = combine(pending.pop(0), step, pending.pop(0))
        partials.append(Value(kernel.fresh("partial"), value.type, value.low, value.high))
        lines.append(f"{value.type} {partials[-1]} = {value};")
        pending.insert(len(pending) if tree else 0, partials[-1])
    for line in interruptions:
        lines.insert(random.randrange(len(lines) + 1), line)
    kernel.results += [partials[-1], *(random.choices(partials, k=random.randint(1, 2)) if kernel.chance(0.15) else [])]
    return lines


def _fast_reduction(kernel: Kernel) -> list[str]:
    type, cells = kernel.random.choice([F32, F64]), Cells(kernel)
    template = kernel.whole_array(type, cells.count).at("@")
    operation = kernel.random.choice(["+", "+", "+", "*", "MIN", "fmax"])
    if operation == "+" and kernel.chance(0.5):
        template = combine(template, "*", kernel.whole_array(type, cells.count).at("@"))
    # Eight factors of up to 8 are still exact.
    first, *rest = cells.copies(template)[: 8 if operation == "*" else None]
    total = kernel.variable(literal(0, type), "total", result=False)
    kernel.results.append(unknown(f"((int64_t){total})", I64))
    steps = [f"{total} = {combine(total, operation, term)};" for term in rest]
    return block("", [kernel.random.choice(FAST_MATH), f"{total} = {first};", *steps])


def _tests(kernel: Kernel) -> list[Value]:
    type, cells = kernel.any_type(), Cells(kernel)
    other = cells.elements(type) if kernel.chance(0.5) else kernel.parameter(type)
    symbol = kernel.random.choice([*ORDERINGS, "==", "!="])
    return cells.copies(Value(f"({cells.elements(type)} {symbol} {other})", I32, 0, 1))


def _bitmask(kernel: Kernel) -> list[str]:
    tests = _tests(kernel)[:: kernel.random.choice([1, 1, -1])]
    type = U32 if len(tests) <= 32 else U64
    bits = [shift_left(convert(test, type), literal(place)) for place, test in enumerate(tests)]
    return _fold(kernel, bits, kernel.random.choice("||+"), [])


def _logical_chain(kernel: Kernel) -> list[str]:
    joint = kernel.random.choice([" && ", " || ", " & ", " | ", " + "])
    kernel.results.append(unknown(f"({joint.join(map(str, _tests(kernel)))})", I32))
    return []


def _stores(kernel: Kernel) -> list[str]:
    random = kernel.random
    type, cells = kernel.any_type(), Cells(kernel)
    values = cells.copies(cells.template(type, random.choice([0, 1, 1])))
    if kernel.chance(0.3):
        others = cells.copies(cells.elements(type))
        pairs = enumerate(zip(values, others, strict=True))
        values = [combine(value, "+-"[lane % 2], other) for lane, (value, other) in pairs]
    if kernel.chance(0.25):
        values = random.choice([values[::-1], random.sample(values, len(values))])
    target = kernel.arrays[0] if kernel.chance(0.2) else kernel.array(type, cells.count, "out")
    loads = []
    if kernel.chance(0.4):
        named = [unknown(kernel.fresh("lane"), type) for _ in values]
        loads, values = [f"{type} {name} = {value};" for name, value in zip(named, values, strict=True)], named
    stores = [target.assign(place, value) for place, value in zip(cells.places, values, strict=True)]
    if kernel.chance(0.15):
        flags = cells.copies(cells.elements(kernel.any_type()))
        stores = [f"if ({flag} > 0) {store}" for flag, store in zip(flags, stores, strict=True)]
    elif kernel.chance(0.2):
        flags, others = (cells.copies(cells.template(type, depth)) for depth in (0, 1))
        arms = zip(cells.places, flags, values, others, strict=True)
        stores = [
            f"{{ {type} x = {flag}, y = {value}, z = {other}; if (x > 1) x = {_long_arm('y', type)}; "
            f"else x = {_long_arm('z', type)}; {target.assign(place, unknown('x', type))} }}"
            for place, flag, value, other in arms
        ]
    if kernel.chance(0.2):
        random.shuffle(stores)
    stores.insert(random.randrange(len(stores)), " ".join(_interruptions(kernel, cells)))
    return loads + stores


def _long_arm(name: str, type: Scalar) -> Value:
    """Too much work for LLVM to make a select of its branch."""
    value, factor = unknown("x", type), unknown(name, type)
    for symbol in "*+*-*" if name == "y" else "-*+*":
        value = combine(value, symbol, factor)
    return value


def _transform(kernel: Kernel) -> list[str]:
    """Butterflies over the rows and then the columns of a 4x4 block, through a local array."""
    random = kernel.random
    type = random.choice([U8, I16, I16, I32, F32])
    inner = type if type.is_float else integer(32, type.bits < 32)
    source = Cells(kernel, (4, 4))
    template = convert(source.elements(type), inner)
    if kernel.chance(0.4):
        template = combine(template, "-", source.elements(type))
    weights = [literal(random.choice([1, 1, 2, 3, 83]), inner) for _ in range(2)]
    shift = random.randrange(4)

    def butterfly(a: Value, b: Value, c: Value, d: Value) -> list[Value]:
        outer, middle = combine(a, "+", d), combine(b, "+", c)
        far, near = combine(combine(a, "-", d), "*", weights[0]), combine(combine(b, "-", c), "*", weights[1])
        return [
            combine(outer, "+", middle),
            combine(far, "+", near),
            combine(outer, "-", middle),
            combine(far, "-", near),
        ]

    inputs = source.copies(template)
    rows = [value for row in range(4) for value in butterfly(*inputs[4 * row : 4 * row + 4])]
    lines = [f"{inner} pass[16];", *(f"pass[{place}] = {value};" for place, value in enumerate(rows))]
    between = [Value(f"pass[{place}]", inner, value.low, value.high) for place, value in enumerate(rows)]
    columns = [butterfly(*between[column::4]) for column in range(4)]
    outputs = [columns[place % 4][place // 4] for place in range(16)]
    if not type.is_float:
        outputs = [shift_right(value, shift) for value in outputs]
        if kernel.chance(0.25):
            factors = Cells(kernel, (4, 4))
            weighted = zip(outputs, factors.copies(factors.elements(I16)), strict=True)
            terms = [combine(combine(value, "MAX", literal(0)), "*", factor) for value, factor in weighted]
            return lines + _fold(kernel, terms, "+", [])
        if kernel.chance(0.4):
            outputs, type = [clamp(value, 0, 255) for value in outputs], U8
    target = Cells(kernel, (4, 4))
    array = kernel.array(type, target.count, "out")
    return lines + [array.assign(place, value) for place, value in zip(target.places, outputs, strict=True)]
