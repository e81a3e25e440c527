"""Loops whose iterations depend on each other, or may."""

from generator.body import INDEX, Body
from generator.kernel import Kernel, block
from generator.loops import limit_count, loop
from generator.values import (
    F32,
    F64,
    I32,
    I64,
    U8,
    U32,
    U64,
    Value,
    clamp,
    combine,
    convert,
    literal,
    masked,
    operations,
    unknown,
)


def generate(kernel: Kernel) -> list[str]:
    kernel.restrict = kernel.chance(0.15)
    body = Body(kernel)
    if kernel.chance(0.25):
        return kernel.random.choice([_bound_in_memory, _pointers_in_memory, _constant_indices])(kernel, body)
    kinds = [_distance, _distance, _distance, _reordered, _accumulator_in_memory, _wrapping_index, _strides, _strides]
    kinds += [_many_pointers, _recurrence, _recurrence, _serial, _hash, _histogram, _ordered_sums, _crossing]
    lines = kernel.random.choice(kinds)(kernel, body)
    return loop(kernel, lines + body.statements(most=1) if kernel.chance(0.2) else lines)


def _mixed_with(kernel: Kernel, body: Body, value: Value) -> Value:
    if kernel.chance(0.15):
        return value
    other = body.value(value.type, 0) if kernel.chance(0.7) else body.expressions.invariant(value.type)
    return combine(value, kernel.random.choice(operations(value.type)), other)


def _distance(kernel: Kernel, body: Body) -> list[str]:
    if kernel.chance(0.5):
        distance = literal(kernel.random.choice([1, 2, 2, 3, 4, 4, 5, 6, 7, 8, 15, 16, 17, 32, 64]))
    else:
        distance = kernel.parameter(kernel.random.choice([I32, U64]), "below(below(3) ? 10 : 300)", "distance")
    array = kernel.array(kernel.any_type(), f"n + (int){distance}", "data")
    written, read = kernel.random.choice([(f"i + {distance}", "i")] * 2 + [("i", f"i + {distance}")])
    store = array.assign(written, _mixed_with(kernel, body, array.at(read)))
    return block(f"if {body.condition()}", [store]) if kernel.chance(0.15) else [store]


def _reordered(kernel: Kernel, body: Body) -> list[str]:
    """Statements that read and write the same arrays at small offsets, in any order."""
    type = kernel.any_type()
    arrays = [kernel.array(type, "n + 2", "data") for _ in range(kernel.random.randint(2, 3))]

    def index() -> str:
        return kernel.random.choice(["i", "i", "i + 1", "i + 2"])

    sources = kernel.random.sample(arrays, len(arrays))
    pairs = zip(arrays, sources, strict=True)
    return [target.assign(index(), _mixed_with(kernel, body, source.at(index()))) for target, source in pairs]


def _crossing(kernel: Kernel, body: Body) -> list[str]:
    """A store that passes a fixed element, or one that comes toward it."""
    if kernel.chance(0.6):
        limit_count(kernel)
    array = kernel.array(kernel.any_type(), "n + 1", "data")
    read = kernel.random.choice(["n - 1 - i", "n - i", "n / 2", "n / 3", "0"])
    return [array.assign("i", _mixed_with(kernel, body, array.at(read)))]


def _constant_indices(kernel: Kernel, body: Body) -> list[str]:
    """A short loop that visits some of its arrays in the order of a constant table."""
    count = kernel.random.choice([4, 6, 8, 8, 12, 16, 16, 32, 64])
    kernel.count, kernel.restrict = str(count), kernel.chance(0.7)
    order = kernel.table(U8, kernel.random.sample(range(count), count))
    lines = body.statements()
    for array in kernel.random.sample(body.arrays, (len(body.arrays) + 1) // 2):
        lines = [line.replace(f"{array}[i]", f"{array}[{order}[i]]") for line in lines]
    return ['_Pragma("nounroll")', *block(f"for (int i = 0; i < {count}; i++)", lines)]


def _accumulator_in_memory(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.any_type()
    total = kernel.array(type, "1", "total")
    update = total.assign(0, combine(total.at(0), kernel.random.choice(operations(type)), unknown("term", type)))
    return [f"{type} term = {body.value(type)};", f"if {body.condition()} {update}" if kernel.chance(0.2) else update]


def _wrapping_index(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.any_type()
    if kernel.chance(0.4):
        array, index = kernel.array(type, "256", "ring"), f"(uint8_t)({kernel.parameter(U8)} + i)"
    else:
        # The first sum passes 2^32 during the loop, and the second comes back.
        start = kernel.parameter(U32, "below(2) ? -below(n + 1) : 0", "start")
        back = kernel.parameter(U32, f"-{start}", "back")
        array, index = kernel.array(type, stem="data"), f"{start} + (uint32_t)i + {back}"
    if kernel.chance(0.5):
        return [array.assign(index, body.value(type))]
    return [kernel.array(type, stem="out").assign("i", _mixed_with(kernel, body, array.at(index)))]


def _strides(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.any_type()
    places = []
    for _ in range(2):
        stride = kernel.parameter(kernel.random.choice([I32, I64]), "below(2) ? 1 : (int)below(8) - 3", "stride")
        origin = kernel.parameter(I32, f"n && {stride} < 0 ? (n - 1) * -{stride} : 0", "origin")
        array = kernel.array(type, f"(n ? (n - 1) * ABS({stride}) + 1 : 0)", "strided")
        places.append((array, f"{origin} + {INDEX} * {stride}"))
    (source, read), (target, written) = places
    if kernel.chance(0.25):
        return body.accumulate(combine(source.at(read), "*", target.at(written)), type, "+")
    value = _mixed_with(kernel, body, source.at(read))
    return [target.assign(written, combine(target.at(written), "+", value) if kernel.chance(0.5) else value)]


def _many_pointers(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.any_type()
    inputs = [kernel.array(type).at("i") for _ in range(kernel.random.randint(3, 9))]
    lines = []
    for _ in range(kernel.random.randint(2, 6)):
        first, second, third = kernel.random.sample(inputs, 3)
        lines.append(body.array(type, 0, "out").assign("i", combine(combine(first, "+", second), "-", third)))
    return lines


def _recurrence(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.random.choice([kernel.int_type(), kernel.any_type()])
    invariant = body.expressions.invariant
    state = kernel.variable(invariant(type), "state", kernel.chance(0.5))
    form = kernel.random.choice(["affine", "geometric", "flip", "swap", "cycle", "quadratic", "serial"])
    if form == "swap":
        other = kernel.variable(invariant(type), "state", kernel.chance(0.5))
        step = f"{type} swapped = {state}; {state} = {other}; {other} = swapped;"
    elif form == "cycle":
        period = kernel.random.randint(2, 7)
        phase = kernel.variable(kernel.parameter(I32, f"below({period})", "start"), "phase", kernel.chance(0.5))
        following = kernel.random.choice([f"({phase} + 1) % {period}", f"{phase} == {period - 1} ? 0 : {phase} + 1"])
        step = f"{phase} = {following}; {state} = {kernel.array(type, str(period), 'pattern').at(phase)};"
    else:
        scaled = combine(state, "*", invariant(type))
        following_values = {
            "affine": lambda: combine(scaled, "+", invariant(type)),
            "geometric": lambda: scaled,
            "flip": lambda: combine(invariant(type), "-", state),
            "quadratic": lambda: combine(state, "+", INDEX),
            "serial": lambda: combine(scaled, "-", body.value(type, 0)),
        }
        step = f"{state} = {following_values[form]()};"
    return kernel.random.sample([step, body.array(type, 0.2, "out").assign("i", _mixed_with(kernel, body, state))], 2)


def _serial(kernel: Kernel, body: Body) -> list[str]:
    """Recurrences without a closed form, which may need each other and feed the vector statements."""
    type = kernel.any_type()
    states = [kernel.variable(body.expressions.invariant(type), "state") for _ in range(kernel.random.randint(1, 3))]
    lines = []
    for state in states:
        mixed = combine(state, kernel.random.choice(operations(type)), body.value(type))
        # A statement of its own, since LLVM itself may split a fused multiply-add in an ordered sum.
        named = unknown(kernel.fresh("mixed"), type)
        update = f"{state} = {combine(named, kernel.random.choice('*-'), kernel.random.choice(states))};"
        lines += [f"{type} {named} = {mixed};", f"if {body.condition()} {update}" if kernel.chance(0.2) else update]
    body.locals += states
    return lines + body.statements(most=2)


def _hash(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.int_type()
    total = kernel.variable(body.expressions.invariant(type), "hash")
    scaled = combine(total, "*", literal(kernel.random.choice([3, 31, 33, 101, 10]), type))
    return [f"{total} = {combine(scaled, kernel.random.choice('++-'), body.value(type))};"]


def _histogram(kernel: Kernel, body: Body) -> list[str]:
    type, size = kernel.any_type(), kernel.random.choice([2, 16, 128])
    bins, index = kernel.array(type, str(size), "bins"), masked(body.value(kernel.int_type()), size - 1)
    lines = [f"int bin = {index};", bins.assign("bin", _mixed_with(kernel, body, bins.at("bin")))]
    return lines + (body.statements(most=1) if kernel.chance(0.3) else [])


def _ordered_sums(kernel: Kernel, body: Body) -> list[str]:
    type, fused = kernel.random.choice([F32, F32, F64]), kernel.chance(0.4)
    lines = []
    for _ in range(kernel.random.randint(1, 6)):
        if fused:
            total = kernel.variable(body.expressions.invariant(type), "total")
            update = [f"{total} = {type.builtin('fma')}({body.value(type)}, {body.value(type, 0)}, {total});"]
        else:
            update = body.accumulate(body.value(type), type, "+")
        lines += block(f"if {body.condition()}", update) if kernel.chance(0.15) else update
    return lines


def _bound_in_memory(kernel: Kernel, body: Body) -> list[str]:
    """The bound may be an element of the output, so the loop stores only values that are safe as bounds."""
    kernel.restrict = False
    target, spare = kernel.array(I32, stem="out", private=True), kernel.array(I32, "1", "spare", private=True)
    spare.written = True
    bound = kernel.pointer("int32_t", f"n && below(2) ? {target} + below(n) : {spare}", "bound")
    kernel.before_call.append(f"*{bound} = n;")
    value = unknown(f"MIN({clamp(body.value(I32), 0, 2000)}, n)", I32)
    return block(f"for (int i = 0; i < *{bound}; i++)", [target.assign("i", value)])


def _pointers_in_memory(kernel: Kernel, body: Body) -> list[str]:
    """Byte stores, which as far as C knows may change the struct that holds their pointer and bound."""
    kernel.restrict = False
    source, target = kernel.array(kernel.int_type()), kernel.array(U8, stem="out")
    target.written = True
    struct = f"struct {kernel.global_name('view')}"
    members = f"const {source.type} *in; uint8_t *out; {kernel.random.choice([I32, U32, U64])} size, used;"
    kernel.declarations.append(f"{struct} {{ {members} }};")
    view = kernel.pointer(struct, f"&({struct}){{{source}, {target}, n, 0}}", "view")
    kernel.after_call.append(f"KEEP({view}->used);")
    value = convert(_mixed_with(kernel, body, unknown(f"{view}->in[i]", source.type)), U8)
    index = kernel.random.choice(["i", "i", f"{view}->used++"])
    return block(f"for (long i = 0; i < {view}->size; i++)", [f"{view}->out[{index}] = {value};"])
