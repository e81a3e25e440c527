"""Loops whose lanes depend on each other in a known pattern."""

from generator.body import INDEX, Body
from generator.expressions import ORDERINGS
from generator.kernel import Kernel, block
from generator.loops import downward, loop, upward
from generator.values import I32, I64, U8, U16, U32, U64, Value, combine, convert, integer, literal, operations, unknown


def generate(kernel: Kernel) -> list[str]:
    if kernel.chance(0.08):
        return _bitmap(kernel)
    if kernel.chance(0.08):
        return _unique(kernel)
    kinds = [
        _filter,
        _filter,
        _partition,
        _expand,
        _best,
        _best,
        _last_match,
        _scan,
        _scan,
        _switch,
        _histogram,
        _count,
    ]
    body = Body(kernel)
    lines = kernel.random.choice(kinds)(kernel, body)
    if kernel.chance(0.2):
        lines += body.statements(most=1)
    if kernel.chance(0.08):
        lines.append(f"if {body.condition()} goto left;")
    return [*loop(kernel, lines), "left:;"]


def _cursor(kernel: Kernel) -> Value:
    return kernel.variable(literal(0, kernel.random.choice([I32, U32, I64, U64])), "cursor")


def _filter(kernel: Kernel, body: Body) -> list[str]:
    cursor, condition = _cursor(kernel), body.condition()
    values = [INDEX if kernel.chance(0.2) else body.value(kernel.any_type()) for _ in range(1 + kernel.chance(0.2))]
    stores = [body.array(value.type, 0.15, "out").assign(cursor, value) for value in values]
    if kernel.chance(0.35):
        return [f"int keep = !!{condition};", *stores, f"{cursor} += keep;"]
    return block(f"if {condition}", [*stores, f"{cursor}++;"])


def _partition(kernel: Kernel, body: Body) -> list[str]:
    value, front, back = body.value(kernel.any_type(), 0), _cursor(kernel), _cursor(kernel)
    chosen = kernel.array(value.type, stem="out")
    rest, place = (
        (chosen, f"n - 1 - {back}") if kernel.chance(0.4) else (kernel.array(value.type, stem="out"), back.text)
    )
    first, second = chosen.assign(front, value), rest.assign(place, value)
    if kernel.chance(0.3):
        return [f"int keep = !!{body.condition()};", first, second, f"{front} += keep, {back} += !keep;"]
    return block(f"if {body.condition()}", [first, f"{front}++;"]) + block("else", [second, f"{back}++;"])


def _expand(kernel: Kernel, body: Body) -> list[str]:
    """The packed input has exactly as many elements as there are flags set."""
    type, cursor = kernel.any_type(), _cursor(kernel)
    flags = kernel.bounded_array(kernel.int_type(), 2, stem="flags")
    kernel.before_call.append(f"int set = 0; for (int i = 0; i < n; i++) set += {flags.at('i')};")
    fill = "varied_floats" if type.is_float else "varied_ints"
    packed = kernel.pointer(f"const {type}", f"{fill}(set, {type.size})", "packed")
    target = kernel.array(type, stem="out")
    lines = block(f"if ({flags.at('i')})", [target.assign("i", unknown(f"{packed}[{cursor}++]", type))])
    return lines + block("else", [target.assign("i", body.expressions.invariant(type))]) * kernel.chance(0.5)


def _best(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.any_type()
    candidate = body.value(type, kernel.random.choice([0, 0, 1]))
    best = kernel.variable(body.expressions.invariant(type), "best", kernel.chance(0.7))
    where = kernel.variable(literal(-1, kernel.random.choice([I32, I64])), "where")
    test = f"candidate {kernel.random.choice(ORDERINGS)} {best}"
    if type.is_float and kernel.chance(0.15):
        test = f"!({test})"
    if kernel.chance(0.15):
        test += f" && {body.condition()}"
    payloads = []
    if kernel.chance(0.2):
        payload = body.value(kernel.any_type(), 0)
        payloads.append(f"{kernel.variable(literal(0, payload.type), 'payload')} = {payload};")
    candidates = [candidate, *(body.value(type, 0) for _ in range(kernel.random.choice([0, 0, 0, 1, 2])))]
    lines = []
    for number, value in enumerate(candidates):
        updates = [f"{best} = candidate;", f"{where} = {len(candidates)} * {INDEX} + {number};", *payloads]
        lines += block("", [f"{type} candidate = {value};", *block(f"if ({test})", updates)])
    return lines


def _last_match(kernel: Kernel, body: Body) -> list[str]:
    value = kernel.random.choice([INDEX, literal(1), body.value(kernel.any_type())])
    last = kernel.variable(body.expressions.invariant(value.type), "last")
    held = [kernel.array(value.type, stem="out").assign("i", last)] if kernel.chance(0.15) else []
    return [f"if {body.condition()} {last} = {value};", *held]


def _count(kernel: Kernel, body: Body) -> list[str]:
    count = kernel.variable(literal(0, kernel.random.choice([U8, U16, I32, U64])), "count")
    return [kernel.random.choice([f"if {body.condition()} {count}++;", f"{count} += !!{body.condition()};"])]


def _scan(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.int_type()
    running = kernel.variable(body.expressions.invariant(type), "running", kernel.chance(0.5))
    update = f"{running} = {combine(running, kernel.random.choice(operations(type)), unknown('term', type))};"
    if kernel.chance(0.15):
        update = f"if {body.condition()} {update}"
    term = f"{type} term = {body.value(type, kernel.random.choice([0, 0, 1]))};"
    return [term, *kernel.random.sample([update, body.array(type, 0.3, "out").assign("i", running)], 2)]


def _switch(kernel: Kernel, body: Body) -> list[str]:
    type = kernel.any_type()
    target = kernel.array(type, stem="out")

    def arm() -> list[str]:
        if kernel.chance(0.2):
            return body.reduction()
        return [target.assign("i", body.value(type, 1) if kernel.chance(0.6) else body.expressions.invariant(type))]

    if kernel.chance(0.3):
        tests = [f"if {body.condition()}", *(f"else if {body.condition()}" for _ in range(2)), "else"]
        return [line for test in tests for line in block(test, arm())]
    labels = [f"case {label}:" for label in kernel.random.sample(range(8), kernel.random.randint(2, 5))]
    labels += ["default:"] * kernel.chance(0.6)
    cases = [line for label in labels for line in block(label, arm() + ["break;"] * kernel.chance(0.85))]
    return block(f"switch ({body.value(kernel.int_type(), 0)} & {kernel.random.choice([7, 15])})", cases)


def _histogram(kernel: Kernel, body: Body) -> list[str]:
    size = kernel.random.choice([2, 16, 256])
    bins = kernel.array(kernel.random.choice([U32, U32, U64, kernel.any_type()]), str(size), "bins")
    amount = literal(1, bins.type) if kernel.chance(0.6) else body.value(bins.type, 0)
    update = bins.assign("bin", combine(bins.at("bin"), "+", amount))
    index = f"int bin = {body.value(kernel.int_type(), 0)} & {size - 1};"
    return [index, f"if {body.condition()} {update}" if kernel.chance(0.2) else update]


def _unique(kernel: Kernel) -> list[str]:
    source, cursor = kernel.array(kernel.any_type()), _cursor(kernel)
    target = source if kernel.chance(0.4) else kernel.array(source.type, stem="out")
    previous = kernel.random.choice([source.at("i - 1"), target.at(f"{cursor} - 1")])
    store = target.assign(cursor, source.at("i"))
    if kernel.chance(0.3):
        step = [f"int keep = {source.at('i')} != {previous};", store, f"{cursor} += keep;"]
    else:
        step = block(f"if ({source.at('i')} != {previous})", [store, f"{cursor}++;"])
    first = [target.assign(0, source.at(0)), f"{cursor} = 1;"]
    return block("if (n > 0)", first + block("for (int i = 1; i < n; i++)", step))


def _bitmap(kernel: Kernel) -> list[str]:
    type = integer(kernel.random.choice([8, 8, 16, 32, 64]), False)
    bits = type.bits
    words = kernel.array(type, f"(n + {bits - 1}) / {bits}", "bitmap")
    word = words.at(f"i / {bits}")
    form = kernel.random.choice(["unpack", "set bits", "whole words"])
    if form == "unpack":
        target = kernel.array(kernel.any_type(), stem="out")
        return upward(kernel, [target.assign("i", unknown(f"({word} >> i % {bits} & 1)", type))])
    bit = convert(Value(f"(!!{Body(kernel).condition()})", I32, 0, 1), type)
    if form == "set bits":
        update = words.assign(f"i / {bits}", unknown(f"({word} | {bit} << i % {bits})", type))
        return kernel.random.choice([upward, upward, downward])(kernel, [update])
    place = kernel.random.choice(["bit", f"({bits - 1} - bit)"])
    gather = block(
        f"for (int bit = 0; bit < {bits}; bit++)", [f"int i = {bits} * at + bit;", f"word |= {bit} << {place};"]
    )
    store = words.assign("at", unknown("word", type))
    return block(f"for (int at = 0; at < n / {bits}; at++)", [f"{type} word = 0;", *gather, store])
