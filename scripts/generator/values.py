"""C types, and expressions that know their range, so that no signed arithmetic overflows."""

import operator
from dataclasses import dataclass


@dataclass(frozen=True)
class Scalar:
    name: str
    bits: int
    signed: bool = True
    is_float: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        return self.bits // 8

    @property
    def low(self) -> int:
        return -(1 << self.bits - 1) if self.signed else 0

    @property
    def high(self) -> int:
        return self.low + (1 << self.bits) - 1

    def holds(self, *numbers: int) -> bool:
        return all(self.low <= number <= self.high for number in numbers)

    def builtin(self, function: str) -> str:
        return f"__builtin_{function}" + {16: "f16", 32: "f", 64: ""}[self.bits]


def integer(bits: int, signed: bool) -> Scalar:
    return Scalar(f"{'' if signed else 'u'}int{bits}_t", bits, signed)


INTS = [integer(bits, signed) for bits in (8, 16, 32, 64) for signed in (True, False)]
I8, U8, I16, U16, I32, U32, I64, U64 = INTS
FLOATS = [Scalar(name, bits, is_float=True) for name, bits in (("_Float16", 16), ("float", 32), ("double", 64))]
F16, F32, F64 = FLOATS
SCALARS = INTS + FLOATS


@dataclass(frozen=True)
class Value:
    """An operand that needs no more parentheses. The range means nothing for floats."""

    text: str
    type: Scalar
    low: int
    high: int

    def __str__(self) -> str:
        return self.text


def unknown(text: str, type: Scalar) -> Value:
    return Value(text, type, type.low, type.high)


def literal(number: int, type: Scalar = I32) -> Value:
    if type.is_float or abs(number) <= I32.high:
        text = str(number) if type == I32 and number >= 0 else f"(({type}){number})"
    else:
        text = f"(({type}){number % (1 << type.bits):#x}u)"
    return Value(text, type, number, number)


def convert(value: Value, type: Scalar) -> Value:
    if value.type == type:
        return value
    if value.type.is_float and not type.is_float:
        low, high = max(type.low, -2000), min(type.high, 2000)
        return Value(f"(({type})({value} >= {low} && {value} <= {high} ? {value} : 0))", type, low, high)
    text = f"(({type}){value})"
    return Value(text, type, value.low, value.high) if type.holds(value.low, value.high) else unknown(text, type)


def arithmetic(left: Value, symbol: str, right: Value) -> Value:
    """+, - or *. Integers are signed where the ranges rule out overflow, and wrap otherwise."""
    if left.type.is_float:
        return unknown(f"({left} {symbol} {convert(right, left.type)})", left.type)
    apply = {"+": operator.add, "-": operator.sub, "*": operator.mul}[symbol]
    corners = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    bits = max(32, left.type.bits, right.type.bits)
    type = integer(bits, integer(bits, True).holds(*corners, left.low, left.high, right.low, right.high))
    text = f"({convert(left, type)} {symbol} {convert(right, type)})"
    return Value(text, type, min(corners), max(corners)) if type.holds(*corners) else unknown(text, type)


def shift_right(value: Value, count: int) -> Value:
    return Value(f"({value} >> {count})", value.type, value.low >> count, value.high >> count)


def shift_left(value: Value, count: Value) -> Value:
    type = integer(max(32, value.type.bits), False)
    return unknown(f"({convert(value, type)} << {count})", type)


def masked(value: Value, mask: int) -> Value:
    return Value(f"({value} & {mask})", value.type, 0, mask)


def clamp(value: Value, low: int, high: int) -> Value:
    bottom, top = literal(low, value.type), literal(high, value.type)
    return Value(f"MIN(MAX({value}, {bottom}), {top})", value.type, low, high)


def select(condition: str, chosen: Value, other: Value) -> Value:
    low, high = min(chosen.low, other.low), max(chosen.high, other.high)
    return Value(f"({condition} ? {chosen} : {other})", chosen.type, low, high)


def combine(left: Value, operation: str, right: Value) -> Value:
    """Any binary operation that a reduction may use, in the type of `left`."""
    type = left.type
    if operation in ("+", "-", "*"):
        return convert(arithmetic(left, operation, convert(right, type)), type)
    right = convert(right, type)
    if operation in ("MIN", "MAX"):
        return unknown(f"{operation}({left}, {right})", type)
    if operation in ("fmin", "fmax"):
        # C leaves the sign of a zero open here, and LLVM makes use of that.
        return unknown(f"({type.builtin(operation)}({left}, {right}) + 0)", type)
    return unknown(f"(({type})({left} {operation} {right}))", type)


def operations(type: Scalar) -> list[str]:
    """What `combine` takes for a type; the common ones are repeated."""
    return ["+", "+", "+", "-", "*", "MIN", "MAX", *(["fmin", "fmax"] if type.is_float else ["&", "|", "^"])]
