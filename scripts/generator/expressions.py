"""Random expressions without side effects, over the operands that a family supplies."""

from collections.abc import Callable

from generator.kernel import Kernel
from generator.values import (
    I32,
    I64,
    Scalar,
    Value,
    arithmetic,
    clamp,
    combine,
    convert,
    integer,
    literal,
    masked,
    operations,
    select,
    shift_left,
    shift_right,
    unknown,
)

Load = Callable[[Scalar], Value]
"""Gives an operand that varies, of the wanted type if it can."""

ORDERINGS = ["<", ">", "<=", ">="]


class Expressions:
    def __init__(self, kernel: Kernel, load: Load) -> None:
        self.kernel = kernel
        self.random = kernel.random
        self.load = load

    def value(self, type: Scalar, depth: int | None = None) -> Value:
        """Always uses an operand that varies."""
        if depth is None:
            depth = self.random.choice([0, 1, 1, 1, 2])
        if depth == 0:
            return convert(self.load(self.kernel.any_type() if self.kernel.chance(0.25) else type), type)
        forms = [self._binary] * 6 + [self._select]
        if type.is_float:
            forms += [self._multiply_add, self._math, self._math, self._float_division]
        else:
            forms += [self._shift, self._clamp, self._division, self._bit_count, self._widened, self._widened]
        form = self.random.choice(forms)
        left = self.value(type, depth - 1)
        return convert(form(left, self._partner(left, depth - 1)), type)

    def condition(self) -> str:
        if self.kernel.chance(0.15):
            return f"({self._comparison()} {self.random.choice(['&&', '||', '&', '|'])} {self._comparison()})"
        return self._comparison()

    def invariant(self, type: Scalar) -> Value:
        if self.kernel.chance(0.4):
            return self.kernel.parameter(type)
        if type.is_float:
            return unknown(f"(({type}){self.random.choice([0.0, -0.0, 0.5, 1.0, -1.0, 2.0, 0.3, -0.7, 3.0])})", type)
        numbers = [0, 1, 1, 2, 3, 5, 7, 64, 100, 255, -1, -3, type.high, self.random.randint(type.low, type.high)]
        return literal(self.random.choice([number for number in numbers if type.holds(number)]), type)

    def _partner(self, left: Value, depth: int) -> Value:
        """A second operand. Most operations on two equal ones would fold away."""
        for _ in range(0 if self.kernel.chance(0.3) else 3):
            if (right := self.value(left.type, self.random.randint(0, depth))) != left:
                return right
        return self.invariant(left.type)

    def _comparison(self) -> str:
        type = self.kernel.any_type()
        left = self.value(type, int(self.kernel.chance(0.15)))
        if not type.is_float and self.kernel.chance(0.15):
            return f"({left} & {1 << self.random.randrange(7)})"
        right = self.invariant(type) if self.kernel.chance(0.4) else self._partner(left, 0)
        text = f"({left} {self.random.choice([*ORDERINGS, '==', '!='])} {right})"
        return f"(!{text})" if type.is_float and self.kernel.chance(0.2) else text

    def _binary(self, left: Value, right: Value) -> Value:
        return combine(left, self.random.choice(operations(left.type)), right)

    def _select(self, left: Value, right: Value) -> Value:
        return select(self.condition(), left, right)

    def _multiply_add(self, left: Value, right: Value) -> Value:
        addend = self.value(left.type, 0)
        if self.kernel.chance(0.4):
            return unknown(f"{left.type.builtin('fma')}({left}, {right}, {addend})", left.type)
        return combine(combine(left, "*", right), self.random.choice("+-"), addend)

    def _math(self, left: Value, right: Value) -> Value:
        type = left.type
        function = self.random.choice(["fabs", "sqrt", "floor", "ceil", "trunc", "round", "rint", "copysign", "-"])
        if function == "copysign":
            # The sign of a computed NaN may differ.
            return unknown(f"{type.builtin(function)}({left}, {right} == {right} ? {right} : 1)", type)
        if function == "-":
            # Through memory: even at -O0, LLVM 22 folds a negated multiply-add into `fnmadd`, whose zero is positive.
            return unknown(f"(-({type}){{{left}}})", type)
        return unknown(f"{type.builtin(function)}({left})", type)

    def _float_division(self, left: Value, right: Value) -> Value:
        return unknown(f"({left} / {right})", left.type)

    def _shift(self, left: Value, right: Value) -> Value:
        bits = left.type.bits
        count = masked(right, bits - 1) if self.kernel.chance(0.4) else literal(self.random.randrange(1, bits))
        unsigned = convert(left, integer(bits, False))
        return self.random.choice(
            [
                shift_left(left, count),
                unknown(f"({left} >> {count})", left.type),
                select(f"{right} >= 0 && {right} < {bits}", unknown(f"({left} >> {right})", left.type), left),
                unknown(f"__builtin_rotateleft{bits}({unsigned}, {count})", unsigned.type),
            ]
        )

    def _clamp(self, left: Value, right: Value) -> Value:
        ranges = [(0, 100), (16, 235), (0, 255), (-128, 127), (-32768, 32767), (-3, 3)]
        value = self._binary(left, right) if self.kernel.chance(0.3) else left
        return clamp(value, *self.random.choice([ends for ends in ranges if left.type.holds(*ends)]))

    def _division(self, left: Value, right: Value) -> Value:
        symbol = self.random.choice("//%")
        if self.kernel.chance(0.5):
            return unknown(f"({left} {symbol} {self.random.choice([2, 3, 7, 8, 10, 255])})", left.type)
        safe = f"{right} > 0" if self.kernel.chance(0.5) or not left.type.signed else f"{right} != 0 && {right} != -1"
        return select(safe, unknown(f"({left} {symbol} {right})", left.type), left)

    def _bit_count(self, left: Value, right: Value) -> Value:
        bits = left.type.bits
        # These builtins take their width from the operand, which may have been promoted.
        unsigned = f"({integer(bits, False)}){combine(left, '^', right) if self.kernel.chance(0.3) else left}"
        calls = [f"popcountg({unsigned})", f"clzg({unsigned}, {bits})", f"ctzg({unsigned}, {bits})"]
        calls += [f"bitreverse{bits}({unsigned})", *([f"bswap{bits}({unsigned})"] if bits > 8 else [])]
        return unknown(f"(({left.type})__builtin_{self.random.choice(calls)})", left.type)

    def _widened(self, left: Value, right: Value) -> Value:
        """The saturating, averaging, absolute-difference and high-multiply idioms, as C spells them."""
        type = left.type
        if type.bits == 64:
            wide = "__int128" if type.signed else "unsigned __int128"
            high_half = unknown(f"(({type})(({wide}){left} * {right} >> 64))", type)
            distance = select(f"{left} > {right}", combine(left, "-", right), combine(right, "-", left))
            return self.random.choice([high_half, distance])
        left, right = (convert(value, I64 if type.bits == 32 else I32) for value in (left, right))
        total, difference, product = (arithmetic(left, symbol, right) for symbol in "+-*")
        rounded = shift_right(arithmetic(product, "+", literal(1 << type.bits - 2)), type.bits - 1)
        return self.random.choice(
            [
                clamp(total, type.low, type.high),
                clamp(difference, type.low, type.high),
                shift_right(total, 1),
                shift_right(arithmetic(total, "+", literal(1)), 1),
                unknown(f"ABS({difference})", difference.type),
                shift_right(product, type.bits),
                clamp(rounded, type.low if rounded.type.signed else 0, type.high),
            ]
        )
