"""Loops over pixels, samples, complex numbers and structs."""

from generator.body import Body
from generator.expressions import Expressions
from generator.kernel import Array, Kernel, block
from generator.loops import loop
from generator.values import F32, F64, I16, I32, INTS, U8, Scalar, Value, combine, convert, unknown

STRIDES = [2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6, 7, 8, 16]


class Records:
    """An array of n records, of which only some fields may be in use. It ends with the last of those."""

    def __init__(self, kernel: Kernel, type: Scalar, stride: int | None = None, gaps: float = 0.3) -> None:
        self.stride = stride or kernel.random.choice(STRIDES)
        self.fields = list(range(self.stride))
        if kernel.chance(gaps):
            self.fields = sorted(kernel.random.sample(self.fields, kernel.random.randrange(1, self.stride)))
        self.array: Array = kernel.array(type, f"(n ? {self.stride} * (n - 1) + {self.fields[-1] + 1} : 0)", "records")
        self.record = "(n - 1 - i)" if kernel.chance(0.08) else "i"

    def field(self, field: int) -> Value:
        return self.array.at(self._index(field))

    def assign(self, field: int, value: Value) -> str:
        return self.array.assign(self._index(field), value)

    def _index(self, field: int) -> str:
        return f"{self.stride} * {self.record} + {field}"


def generate(kernel: Kernel) -> list[str]:
    kinds = [_split, _split, _merge, _regroup, _regroup, _permute, _same_operation, _samples, _complex, _structs]
    return loop(kernel, kernel.random.choice(kinds)(kernel))


def _loaded(kernel: Kernel, fields: list[Value]) -> tuple[list[str], list[Value]]:
    """Mostly reads all fields first, as code that works in place must."""
    if kernel.chance(0.3):
        return [], fields
    named = [unknown(kernel.fresh("field"), field.type) for field in fields]
    return [f"{name.type} {name} = {field};" for name, field in zip(named, fields, strict=True)], named


def _body_over(kernel: Kernel, fields: list[Value]) -> Body:
    """Takes its operands from the fields in turn, so that all are used before any repeats."""
    unused: list[Value] = []

    def load(_: Scalar) -> Value:
        unused[:] = unused or kernel.random.sample(fields, len(fields))
        return unused.pop()

    return Body(kernel, load=load)


def _read(kernel: Kernel, records: Records) -> tuple[list[str], list[Value]]:
    return _loaded(kernel, [records.field(field) for field in records.fields])


def _write(kernel: Kernel, records: Records, body: Body) -> list[str]:
    order = kernel.random.sample(records.fields, len(records.fields)) if kernel.chance(0.3) else records.fields
    depths = [0] if len(order) > 5 else [0, 1]
    stores = [records.assign(field, body.value(records.array.type, kernel.random.choice(depths))) for field in order]
    return block(f"if {body.condition()}", stores) if kernel.chance(0.15) else stores


def _split(kernel: Kernel) -> list[str]:
    lines, fields = _read(kernel, Records(kernel, kernel.any_type()))
    body = _body_over(kernel, fields)
    kinds = kernel.random.choices([body.store, body.store, body.reduction, body.branch], k=kernel.random.randint(1, 3))
    return lines + [line for kind in kinds for line in kind()]


def _merge(kernel: Kernel) -> list[str]:
    return _write(kernel, Records(kernel, kernel.any_type()), Body(kernel))


def _regroup(kernel: Kernel) -> list[str]:
    source = Records(kernel, kernel.any_type())
    lines, fields = _read(kernel, source)
    target = source if kernel.chance(0.25) else Records(kernel, kernel.any_type())
    return lines + _write(kernel, target, _body_over(kernel, fields))


def _permute(kernel: Kernel) -> list[str]:
    type = kernel.random.choice([U8, U8, kernel.any_type()])
    source = Records(kernel, type, gaps=0.1)
    lines, fields = _read(kernel, source)
    stride = kernel.random.choice([source.stride, source.stride, 3, 4])
    target = source if kernel.chance(0.25) else Records(kernel, type, stride, gaps=0.1)
    kernel.random.shuffle(fields)
    fields += [_body_over(kernel, fields).expressions.invariant(type) for _ in target.fields[len(fields) :]]
    return lines + [target.assign(field, value) for field, value in zip(target.fields, fields, strict=False)]


def _same_operation(kernel: Kernel) -> list[str]:
    type, stride = kernel.any_type(), kernel.random.choice(STRIDES)
    sources = [Records(kernel, type, stride, gaps=0) for _ in range(2)]
    target = sources[0] if kernel.chance(0.3) else Records(kernel, type, stride, gaps=0.2)
    # One expression, with a mark where each copy puts its field's number.
    marked = [unknown(source.field(0).text.replace("+ 0]", "+ @]"), type) for source in sources]
    template = Expressions(kernel, lambda _: kernel.random.choice(marked)).value(type, 1).text
    return [target.assign(field, unknown(template.replace("@", str(field)), type)) for field in target.fields]


def _samples(kernel: Kernel) -> list[str]:
    """Integers of two to four bytes, packed in either byte order."""
    size = kernel.random.choice([2, 3, 3, 3, 4])
    packed = Records(kernel, U8, size, gaps=0)
    places = list(enumerate(packed.fields[:: kernel.random.choice([1, -1])]))
    whole = kernel.array(I16 if size == 2 else I32)
    if kernel.chance(0.5):
        return [packed.assign(field, unknown(f"({whole.at('i')} >> {8 * byte})", I32)) for byte, field in places]
    spare = 32 - 8 * size
    joined = " | ".join(f"(uint32_t){packed.field(field)} << {8 * byte + spare}" for byte, field in places)
    sign = kernel.random.choice(["int32_t", "uint32_t"])
    return [whole.assign("i", unknown(f"((int32_t)(({sign})({joined}) >> {spare}))", I32))]


def _complex(kernel: Kernel) -> list[str]:
    type = kernel.random.choice([F32, F32, F64, kernel.any_type()])
    left, right, target = (Records(kernel, type, 2, gaps=0) for _ in range(3))
    factors = [kernel.parameter(type) if kernel.chance(0.1) else right.field(part) for part in (0, 1)]
    lines, (a, b, c, d) = _loaded(kernel, [left.field(0), left.field(1), *factors])
    minus, plus = kernel.random.choice([("-", "+"), ("-", "+"), ("+", "-")])
    if kernel.chance(0.25):
        parts = [combine(a, minus, d), combine(b, plus, c)]
    elif type.is_float and kernel.chance(0.4):
        fma = type.builtin("fma")
        real = f"{fma}({minus}{b}, {d}, {fma}({a}, {c}, {target.field(0)}))"
        imaginary = f"{fma}({plus}{b}, {c}, {fma}({a}, {d}, {target.field(1)}))"
        parts = [unknown(real, type), unknown(imaginary, type)]
    else:
        parts = [combine(combine(a, "*", c), minus, combine(b, "*", d))]
        parts += [combine(combine(a, "*", d), plus, combine(b, "*", c))]
    if kernel.chance(0.2):
        return lines + [line for part in parts for line in Body(kernel).accumulate(part, type, "+")]
    return lines + [target.assign(field, part) for field, part in enumerate(parts)]


def _structs(kernel: Kernel) -> list[str]:
    """Fields of mixed sizes, with padding unless packed."""
    types = kernel.random.choices([*INTS, F32], k=kernel.random.randint(2, 5))
    struct = f"struct {kernel.global_name('record')}"
    members = " ".join(f"{type} f{number};" for number, type in enumerate(types))
    kernel.declarations.append(f"{struct} {{ {members} }}{' __attribute__((packed))' * kernel.chance(0.15)};")
    records = kernel.pointer(struct, f"INTS({struct}, n)", "structs")
    fields = [unknown(f"{records}[i].f{number}", type) for number, type in enumerate(types)]
    for field in fields:
        if field.type.is_float:
            kernel.before_call.append(f"for (int i = 0; i < n; i++) {field} = any_float();")
            kernel.after_call.append(f"for (int i = 0; i < n; i++) if ({field} != {field}) {field} = 1;")
    kernel.types = types
    lines, loaded = _loaded(kernel, kernel.random.sample(fields, kernel.random.randint(1, len(fields))))
    body = _body_over(kernel, loaded)
    if kernel.chance(0.5):
        return lines + body.statements()
    written = kernel.random.sample(fields, kernel.random.randint(1, len(fields)))
    return lines + [f"{field} = {convert(body.value(field.type, 1), field.type)};" for field in written]
