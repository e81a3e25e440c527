"""Loops in the spellings that C++ containers, Rust's iterators and Fortran's intrinsics give them."""

from generator.body import INDEX, Body
from generator.expressions import ORDERINGS
from generator.kernel import Kernel, block
from generator.loops import loop, upward
from generator.values import (
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    Value,
    clamp,
    combine,
    convert,
    literal,
    operations,
    unknown,
)


def generate(kernel: Kernel) -> list[str]:
    kinds = [_container, _container, _changing_bound, _cursor, _wide_bound, _inclusive, _trailing, _borders]
    kinds += [_keyed, _keyed, _nan_aware, _checked, _rounded, _clipped, _flags]
    return kernel.random.choice(kinds)(kernel, Body(kernel))


def _maybe_guarded(kernel: Kernel, body: Body, lines: list[str]) -> list[str]:
    return block(f"if {body.condition()}", lines) if kernel.chance(0.4) else lines


def _maybe_leaving(kernel: Kernel, lines: list[str]) -> list[str]:
    leave = [f"if {Body(kernel).condition()} break;"] * kernel.chance(0.25)
    return leave + lines if kernel.chance(0.5) else lines + leave


def _container(kernel: Kernel, body: Body) -> list[str]:
    """Byte stores make each iteration load the container's ends again, perhaps through another pointer."""
    kernel.restrict = False
    data, struct = kernel.array(U8, stem="data"), f"struct {kernel.global_name('bytes')}"
    data.written = True
    kernel.declarations.append(f"{struct} {{ uint8_t *begin, *end; {struct} *owner; }};")
    own = kernel.pointer(struct, f"&({struct}){{{data}, {data} + n, &({struct}){{{data}, {data} + n}}}}", "bytes")
    view = kernel.random.choice([own, f"{own}->owner"])
    element = unknown(f"{view}->begin[i]", U8)
    store = f"{element} = {combine(element, kernel.random.choice(operations(U8)), body.value(U8, 0))};"
    lines = _maybe_leaving(kernel, _maybe_guarded(kernel, body, [store]))
    counter = kernel.random.choice(["int", "unsigned", "size_t"])
    return block(f"for ({counter} i = 0; i < (size_t)({view}->end - {view}->begin); i++)", lines)


def _changing_bound(kernel: Kernel, body: Body) -> list[str]:
    """The bound may be an element of the output, so the loop stores only values that are safe as bounds."""
    kernel.restrict = False
    target, spare = kernel.array(I32, stem="out", private=True), kernel.array(I32, "1", "spare", private=True)
    spare.written = True
    bound = kernel.pointer("int32_t", f"n && below(2) ? {target} + below(n) : {spare}", "bound")
    kernel.before_call.append(f"*{bound} = n;")
    store = target.assign("i", unknown(f"MIN({clamp(body.value(I32), 0, 2000)}, n)", I32))
    first = kernel.random.choice([f"*{bound}", f"*{bound} - (n & 1)"])
    lines = block(f"if {body.condition()}", [store, f"end = *{bound};"])
    return block(f"for (int i = 0, end = {first}; i < end; i++)", lines)


def _cursor(kernel: Kernel, body: Body) -> list[str]:
    """A position in memory that a scan moves on."""
    place = kernel.array(kernel.random.choice([I32, U32, U64]), "1", "place", private=True)
    kernel.before_call.append(f"{place}[0] = below(n / 4 + 1);")
    step = [f"long i = {place}[0];", f"if {body.condition()} break;", place.assign(0, unknown("(i + 1)", I64))]
    return block(f"while ({place}[0] < n)", step)


def _wide_bound(kernel: Kernel, body: Body) -> list[str]:
    bound, index = kernel.parameter(U64, "n", "bound"), kernel.variable(literal(0, U32), "index", kernel.chance(0.5))
    lines = [f"unsigned i = {index};", *_maybe_leaving(kernel, body.statements())]
    return block(f"for (; {index} < {bound}; {index}++)", lines)


def _inclusive(kernel: Kernel, body: Body) -> list[str]:
    index = kernel.variable(literal(0, kernel.random.choice([I32, U64])), "index", kernel.chance(0.3))
    lines = [f"long i = {index};", f"_Bool done = {index} >= n - 1;", f"{index} += !done;"]
    lines += [*_maybe_leaving(kernel, body.statements()), f"if (done | ({index} > n - 1)) break;"]
    return block("while (n > 0)", lines)


def _trailing(kernel: Kernel, body: Body) -> list[str]:
    source = kernel.array(kernel.any_type(), "n + 2")
    before = kernel.variable(literal(kernel.random.choice([-1, -1, 0]), I64), "before", kernel.chance(0.5))
    body.locals.append(source.at(f"{before} + 1"))
    return upward(kernel, [*_maybe_leaving(kernel, body.statements()), f"{before} = i;"])


def _borders(kernel: Kernel, body: Body) -> list[str]:
    source, reach = kernel.array(kernel.any_type()), kernel.random.randint(1, 3)
    inside = kernel.random.choice([f"i + {reach} < n", f"(long)i < (long)n - {reach}"])
    body.locals.append(unknown(f"({inside} ? {source.at(f'i + {reach}')} : 0)", source.type))
    first = kernel.random.choice([0, 1, 2])
    return block(f"for ({kernel.random.choice([I32, I64, U64])} i = {first}; i < n; i++)", body.statements())


def _keyed(kernel: Kernel, body: Body) -> list[str]:
    """The best element by a key, which is computed anew from that element or from its position."""
    source = kernel.array(kernel.any_type())
    operation, other = kernel.random.choice(operations(source.type)), body.expressions.invariant(source.type)

    def key(value: Value) -> Value:
        return combine(value, operation, other)

    where = kernel.variable(literal(0, kernel.random.choice([I32, I64])), "where")
    best, updates = source.at(where), [f"{where} = {INDEX};"]
    if kernel.chance(0.5):
        best = kernel.variable(body.expressions.invariant(source.type), "best", kernel.chance(0.5))
        updates.append(f"{best} = {source.at('i')};")
    test = f"{key(source.at('i'))} {kernel.random.choice(ORDERINGS)} {key(best)}"
    return loop(kernel, block(f"if ({test})", updates))


def _nan_aware(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.random.choice([F32, F64])
    best, updates = kernel.variable(kernel.parameter(type), "best"), []
    if kernel.chance(0.5):
        updates.append(f"{kernel.variable(literal(-1), 'where')} = {INDEX};")
    test = f"(value {kernel.random.choice(ORDERINGS)} {best}) | (({best} != {best}) & (value == value))"
    return loop(
        kernel, [f"{type} value = {body.value(type, 0)};", *block(f"if ({test})", [f"{best} = value;", *updates])]
    )


def _checked(kernel: Kernel, body: Body) -> list[str]:
    type, wrapped = kernel.int_type(), kernel.variable(Value("0", U8, 0, 0), "wrapped")
    left, right = (body.value(type, 0) for _ in range(2))
    call = f"__builtin_{kernel.random.choice(['add', 'sub', 'mul'])}_overflow({left}, {right}, &exact)"
    test = kernel.random.choice([f"{wrapped} |= {call};", f"if ({call}) {{ {wrapped} = 1; break; }}"])
    return upward(kernel, [f"{type} exact;", test, kernel.array(type, stem="out").assign("i", unknown("exact", type))])


def _rounded(kernel: Kernel, body: Body) -> list[str]:
    if kernel.chance(0.4):
        left, right = (body.value(type, 0) for type in [kernel.int_type()] * 2)
        value = Value(f"(({left} > {right}) - ({left} < {right}))", I32, -1, 1)
    else:
        type = kernel.random.choice([F32, F64])
        number = body.value(type, 0)
        safe = f"{type.builtin('fabs')}({number}) < 1e6 ? {number} * 5000 : 0"
        value = unknown(f"{type.builtin(kernel.random.choice(['lrint', 'lround']))}({safe})", I64)
        if kernel.chance(0.6):
            value = clamp(value, *kernel.random.choice([(-128, 127), (0, 255), (-32768, 32767), (-5, I32.high)]))
    return loop(kernel, [kernel.array(kernel.int_type(), stem="out").assign("i", convert(value, I64))])


def _clipped(kernel: Kernel, body: Body) -> list[str]:
    """Saturation by macros and by bit tricks, with limits that are sometimes off by one."""
    type = kernel.random.choice([I8, U8, I16, U16])
    low, high = (limit + kernel.random.choice([0, 0, 0, 0, 1, -1]) for limit in (type.low, type.high))
    wide = f"int32_t v = {body.value(I32, 0)} >> {kernel.random.choice([0, 3, 12, 20])};"
    spellings = [f"MIN(MAX(v, {low}), {high})", f"MAX(MIN(v, {high}), {low})"]
    spellings.append(f"((uint32_t)v - {low}) & ~{type.high - type.low}u ? (v < 0 ? {low} : {high}) : v")
    limit = f"(v >> 31) ^ {high}" if type.signed else "~v >> 31"
    spellings.append(f"((uint32_t)v - {low}) > {high - low} ? {limit} : v")
    value = unknown(f"({kernel.random.choice(spellings)})", I32)
    return loop(kernel, [wide, kernel.array(type, stem="out").assign("i", value)])


def _flags(kernel: Kernel, body: Body) -> list[str]:
    flag, symbol = kernel.fresh("flag"), kernel.random.choice(["|", "&", "||", "&&"])
    kernel.before_loop.append(f"_Bool {flag} = {kernel.parameter(I32, 'below(2)')};")
    kernel.results.append(unknown(flag, U8))
    lines = _maybe_guarded(kernel, body, [f"{flag} = {flag} {symbol} !!{body.condition()};"])
    return loop(kernel, lines + body.statements(most=1) * kernel.chance(0.3))
