"""Loops that may leave early."""

from dataclasses import dataclass

from generator.body import INDEX, Body
from generator.kernel import Kernel, block
from generator.loops import COUNTERS, loop
from generator.values import F32, F64, I32, U8, Scalar, Value, literal


@dataclass(frozen=True)
class Search:
    """A test of `key`, with one value that passes it and one that does not. All may use `i`."""

    key: Value
    test: str
    hit: str
    miss: str

    def plant(self, kernel: Kernel, position: str) -> None:
        """Makes `position` the only hit; there is none if it is n or more."""
        plant = f"if (i == at) {self.key} = {self.hit}; else if ({self.test}) {self.key} = {self.miss};"
        kernel.before_call.append(f"for (int i = 0, at = {position}; i < n; i++) {plant}")


def generate(kernel: Kernel) -> list[str]:
    return kernel.random.choice([_bounded] * 4 + [_ending_at_the_hit] * 4 + [_cold_call])(kernel)


def _key(kernel: Kernel, type: Scalar) -> Value:
    stride = kernel.random.choice([1] * 8 + [2, 3])
    keys = kernel.array(type, f"(n ? {stride} * (n - 1) + 1 : 0)" if stride > 1 else "n", "keys", private=True)
    return keys.at(f"{stride} * i" if stride > 1 else "i")


def _search(kernel: Kernel) -> Search:
    return kernel.random.choice([_equal, _equal, _threshold, _mismatch, _character_class, _table_lookup])(kernel)


def _equal(kernel: Kernel) -> Search:
    type = kernel.int_type()
    key = _key(kernel, type)
    wanted = kernel.random.choice([literal(0, type), literal(10, type), kernel.parameter(type)])
    if kernel.chance(0.2):
        return Search(key, f"{key} != {wanted}", f"~{wanted}", wanted.text)
    return Search(key, f"{key} == {wanted}", wanted.text, f"~{wanted}")


def _threshold(kernel: Kernel) -> Search:
    type = kernel.random.choice([kernel.any_type(), F32, F64])
    key = _key(kernel, type)
    limit = kernel.parameter(type, "1 + below(100)", "limit")
    if kernel.chance(0.5):
        return Search(key, f"{key} > {limit}", f"{limit} + 1", limit.text)
    return Search(key, f"!({key} >= {limit})", f"{limit} - 1", limit.text)


def _mismatch(kernel: Kernel) -> Search:
    type = kernel.int_type()
    key = _key(kernel, type)
    other = kernel.array(type, stem="other", private=True).at("i")
    return Search(key, f"{key} != {other}", f"~{other}", other.text)


def _character_class(kernel: Kernel) -> Search:
    key = _key(kernel, U8)
    members = kernel.random.sample(range(48), kernel.random.choice([2, 3, 4, 6, 9]))
    tests = [f"{key} == {member}" for member in members]
    if kernel.chance(0.4):
        tests.append(f"({key} >= 'a' && {key} <= 'z')")
    test, member = " || ".join(tests), f"{kernel.table(U8, members)}[below({len(members)})]"
    return Search(key, f"!({test})", "200", member) if kernel.chance(0.3) else Search(key, test, member, "200")


def _table_lookup(kernel: Kernel) -> Search:
    key = _key(kernel, U8)
    size = kernel.random.choice([16, 64, 256, 256])
    table = kernel.table(U8, [0, 3, *kernel.random.choices([0, 0, 0, 1, 2], k=size - 2)])
    return Search(key, f"{table}[{key} & {size - 1}]{kernel.random.choice(['', ' & 1'])}", "1", "0")


def _some_work(kernel: Kernel, count: str = "n") -> list[str]:
    return Body(kernel, count).statements(most=1) if kernel.chance(0.3) else []


def _leave(kernel: Kernel, search: Search) -> list[str]:
    kept = [INDEX, *([search.key] if kernel.chance(0.25) else [])]
    notes = [
        f"{kernel.variable(literal(-1 if value.type.signed else 0, value.type), 'found')} = {value};" for value in kept
    ]
    return block(f"if ({search.test})", [*notes, "goto left;"])


def _bounded(kernel: Kernel) -> list[str]:
    lines = _some_work(kernel)
    for _ in range(kernel.random.choice([1, 1, 1, 2, 3])):
        search = _search(kernel)
        search.plant(kernel, "below(n + n / 2 + 1)")
        lines += _leave(kernel, search) + _some_work(kernel)
    if kernel.chance(0.15):
        lines.append(f"if {Body(kernel).condition()} goto left;")
    return [*loop(kernel, lines), "left:;"]


def _ending_at_the_hit(kernel: Kernel) -> list[str]:
    """No bound, or one that lies beyond the buffers."""
    kernel.count = "MAX(n, 1)"
    search = _search(kernel)
    if kernel.chance(0.2):
        search.plant(kernel, "0")
        lines = _some_work(kernel) + _leave(kernel, search) + _some_work(kernel)
        return [*block("for (long i = n - 1;; i--)", lines), "left:;"]
    search.plant(kernel, "n - 1")
    bound = f"i < {kernel.parameter(I32, 'n + below(300)', 'bound')}" if kernel.chance(0.5) else ""
    lines = _some_work(kernel) + _leave(kernel, search) + _some_work(kernel, "n - 1")
    return [*block(f"for ({kernel.random.choice(COUNTERS)} i = 0; {bound}; i++)", lines), "left:;"]


def _cold_call(kernel: Kernel) -> list[str]:
    search = _search(kernel)
    search.plant(kernel, "below(n + n / 2 + 1)")
    kernel.before_call.append(f"for (int i = 0; i < n; i++) if (!below(40)) {search.key} = {search.hit};")
    calls = kernel.variable(literal(0), "calls", kernel.chance(0.3))
    slow_path = [f"{kernel.callee()}({INDEX});", f"{calls}++;"]
    rare = block(f"if (__builtin_expect(!!({search.test}), 0))", slow_path)
    return loop(kernel, _some_work(kernel) + rare + Body(kernel).statements(most=2))
