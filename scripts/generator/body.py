"""Statements for the body of a loop whose index `i` runs over 0..n-1, each value once at most."""

from collections.abc import Callable
from functools import reduce

from generator.expressions import Expressions, Load
from generator.kernel import LARGEST_COUNT, Array, Kernel, block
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
    Scalar,
    Value,
    arithmetic,
    combine,
    convert,
    integer,
    literal,
    operations,
    select,
    unknown,
)

INDEX = Value("((int)i)", I32, 0, LARGEST_COUNT)
FAST_MATH = ['_Pragma("float_control(precise, off)")', '_Pragma("clang fp reassociate(on)")']


class Body:
    def __init__(self, kernel: Kernel, count: str = "n", load: Load | None = None) -> None:
        """`count` is the size of its arrays, and `load` replaces their elements as operands."""
        self.kernel = kernel
        self.random = kernel.random
        self.count = count
        self.arrays: list[Array] = []
        self.locals: list[Value] = []
        self.expressions = Expressions(kernel, load or self.operand)
        self.value = self.expressions.value
        self.condition = self.expressions.condition

    def array(self, type: Scalar, reuse: float = 0.5, stem: str = "in") -> Array:
        known = [array for array in self.arrays if array.type == type]
        if known and (len(self.arrays) > 5 or self.kernel.chance(reuse)):
            return self.random.choice(known)
        self.arrays.append(self.kernel.array(type, self.count, stem))
        return self.arrays[-1]

    def operand(self, type: Scalar) -> Value:
        if self.locals and self.kernel.chance(0.4):
            return self.random.choice(self.locals)
        rare: list[Callable[[Scalar], Value]] = [
            lambda _: INDEX,
            self._neighbour,
            self._mirrored,
            self._gather,
            self._fields,
        ]
        if self.kernel.chance(0.1):
            return self.random.choice([*rare, self._partly_present])(type)
        return self.array(type).at("i")

    def statements(self, most: int = 3) -> list[str]:
        """Ends with a statement that has an effect, so the loop is never dead."""
        sources = [self.temporary, self.previous_value, self.induction]
        sinks = [self.store] * 6 + [self.branch, self.reduction] * 3
        sinks += [self.dot_product, self.fast_reduction, self.live_out, self.scatter, self.sparse_store]
        kinds = self.random.choices(sources * 3 + sinks, k=min(self.random.randrange(most), self.random.randrange(4)))
        return [line for kind in [*kinds, self.random.choice(sinks)] for line in kind()]

    def store(self) -> list[str]:
        type = self.kernel.any_type()
        value = self.value(type)
        return [self.array(type, reuse=0.3, stem="out").assign("i", value)]

    def branch(self) -> list[str]:
        def arm() -> list[str]:
            return self.random.choice([self.store] * 5 + [self.reduction] * 2 + [self.branch])()

        lines = block(f"if {self.condition()}", arm())
        return lines + block("else", arm()) if self.kernel.chance(0.35) else lines

    def reduction(self) -> list[str]:
        type = self.kernel.any_type()
        term = self.value(type)
        if not type.is_float and self.kernel.chance(0.5):
            type = integer(self.random.choice([max(32, type.bits), 64]), type.signed)
        return self.accumulate(term, type, self.random.choice(operations(type)))

    def accumulate(self, term: Value, type: Scalar, operation: str) -> list[str]:
        term = convert(term, type)
        reach = max(term.high, -term.low) * LARGEST_COUNT
        if operation in ("+", "-") and not type.is_float and type.holds(-reach, reach):
            return [f"{self.kernel.variable(literal(0, type), 'total')} {operation}= {term};"]
        total = self.kernel.variable(self.expressions.invariant(type), "total")
        if operation == "*" and not type.is_float:
            term = combine(term, "|", literal(1))
        # A statement of its own for the term: LLVM itself splits a fused multiply-add in an ordered sum.
        named = unknown(self.kernel.fresh("term"), type)
        return [f"{type} {named} = {term};", f"{total} = {combine(total, operation, named)};"]

    def dot_product(self) -> list[str]:
        narrow, total = self.random.choice([([I8, U8], I32), ([I8, U8], U32), ([I16, U16], I64), ([I16], U32)])
        left, right = (self.array(self.random.choice(narrow), reuse=0.2).at("i") for _ in range(2))
        difference = arithmetic(left, "-", right)
        distance = Value(f"ABS({difference})", I32, 0, max(difference.high, -difference.low))
        terms = [arithmetic(left, "*", right), arithmetic(difference, "*", difference), distance, left]
        return self.accumulate(self.random.choice(terms), total, "+")

    def fast_reduction(self) -> list[str]:
        type = self.random.choice([F32, F64])
        term = self.kernel.whole_array(type, self.count).at("i")
        if self.kernel.chance(0.5):
            term = combine(term, self.random.choice("*-"), self.kernel.whole_array(type, self.count).at("i"))
        total = self.kernel.variable(literal(self.random.randint(-3, 3), type), "total", result=False)
        # As an integer, since the sign of a zero may differ.
        self.kernel.results.append(unknown(f"((int64_t){total})", I64))
        update = f"{total} = {combine(total, self.random.choice(['+', '+', '-', 'MIN', 'MAX', 'fmax']), term)};"
        return block(f"if {self.condition()}" * self.kernel.chance(0.2), [self.random.choice(FAST_MATH), update])

    def temporary(self) -> list[str]:
        value = self.value(self.kernel.any_type())
        self.locals.append(Value(self.kernel.fresh("local"), value.type, value.low, value.high))
        return [f"{value.type} {self.locals[-1]} = {value};"]

    def previous_value(self) -> list[str]:
        type = self.kernel.any_type()
        carried = self.kernel.variable(self.expressions.invariant(type), "carried", self.kernel.chance(0.4))
        previous = unknown(self.kernel.fresh("previous"), type)
        lines = [f"{type} {previous} = {carried};", f"{carried} = {self.value(type, self.random.randrange(2))};"]
        self.locals.append(previous)
        return [*lines, self.array(type, 0, "out").assign("i", combine(carried, "-", previous))]

    def induction(self) -> list[str]:
        type = self.kernel.any_type()
        counter = self.kernel.variable(self.expressions.invariant(type), "counter", self.kernel.chance(0.3))
        self.locals.append(counter)
        return [f"{counter} = {combine(counter, self.random.choice('+-'), self.expressions.invariant(type))};"]

    def live_out(self) -> list[str]:
        type = self.kernel.any_type()
        last = self.kernel.variable(self.expressions.invariant(type), "last")
        return [f"{last} = {self.value(type)};", self.array(type, 0, "out").assign("i", last)]

    def scatter(self) -> list[str]:
        table, index = self._indexed_table(self.kernel.any_type())
        return [table.assign(index, self.value(table.type))]

    def sparse_store(self) -> list[str]:
        """Memory that is missing, or read-only, wherever the condition is false."""
        type = self.kernel.any_type()
        if self.kernel.chance(0.5):
            present, array = self._short_array(type)
            return block(f"if ({present})", [array.assign("i", self.value(type))])
        choices = self.kernel.parameter(I32, "1 + below(3)", "choices")
        flags = self.kernel.bounded_array(self.kernel.int_type(), choices, self.count, "flags")
        # No floats: the driver could not settle their NaNs in a read-only buffer.
        array = self.kernel.array(self.kernel.int_type(), self.count, "out", private=True)
        self.kernel.before_call.append(f"if ({choices} == 1) read_only({array});")
        return block(f"if ({flags.at('i')})", [array.assign("i", self.value(array.type))])

    def _neighbour(self, type: Scalar) -> Value:
        reach = self.random.randint(1, 3)
        array = self.kernel.array(type, f"{self.count} + {reach}")
        return combine(array.at("i"), self.random.choice("+-"), array.at(f"i + {reach}"))

    def _mirrored(self, type: Scalar) -> Value:
        return self.array(type).at(f"{self.count} - 1 - i")

    def _gather(self, type: Scalar) -> Value:
        table, index = self._indexed_table(type)
        return table.at(index)

    def _fields(self, type: Scalar) -> Value:
        """Neighbouring fields of a structure that an index picks, or that a long stride reaches."""
        size, count = self.random.choice([(2, 2), (3, 3), (4, 4), (5, 3), (8, 7), (20, 2), (20, 4)])
        if self.kernel.chance(0.3):
            table, index = self.kernel.array(type, f"({self.count}) * {size}", "records"), "i"
        else:
            table = self.kernel.array(type, str(16 * size), "records")
            index = self.kernel.bounded_array(self.random.choice([U8, I32, U64]), 16, self.count).at("i").text
        fields = [table.at(f"{size} * {index} + {field}") for field in self.random.sample(range(count), count)]
        return reduce(lambda total, field: combine(total, self.random.choice("+-"), field), fields)

    def _partly_present(self, type: Scalar) -> Value:
        present, array = self._short_array(type)
        return select(present, array.at("i"), self.expressions.invariant(type))

    def _indexed_table(self, type: Scalar) -> tuple[Array, Value]:
        size = self.random.choice([3, 16, 100])
        indices = self.kernel.bounded_array(self.random.choice([U8, U16, I32, U32, U64]), size, self.count)
        return self.kernel.array(type, str(size), "table"), indices.at("i")

    def _short_array(self, type: Scalar) -> tuple[str, Array]:
        length = self.kernel.parameter(I32, "below(n + 1)", "length")
        return f"{INDEX} < {length}", self.kernel.array(type, length.text, "part")
