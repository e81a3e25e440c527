"""One function under construction: its parameters, its buffers and the driver that calls it."""

from dataclasses import dataclass, field
from random import Random

from generator.values import F32, I16, I32, INTS, SCALARS, U8, Scalar, Value, convert, unknown

LARGEST_COUNT = 1031
"""The largest `n` that test/harness/harness.c passes."""


def block(head: str, lines: list[str]) -> list[str]:
    return [f"{head} {{".lstrip(), *(f"  {line}" for line in lines), "}"]


def drawn(kind: str, count: str, type: Scalar, *more: str) -> str:
    return f"{kind}({', '.join([count, str(type.size), *more])})"


@dataclass
class Array:
    name: str
    type: Scalar
    count: str
    """The number of elements, as a C expression."""
    contents: str | None = None
    """The driver's call that makes the buffer, if not any values will do."""
    written: bool = False
    private: bool = False
    """Nothing may overlap it, because the function relies on its contents."""

    def __str__(self) -> str:
        return self.name

    def at(self, index: object) -> Value:
        return unknown(f"{self.name}[{index}]", self.type)

    def assign(self, index: object, value: Value) -> str:
        self.written = True
        return f"{self.at(index)} = {convert(value, self.type)};"


@dataclass
class Kernel:
    """The function's first parameter is `int n`. Each parameter has the same name in the driver."""

    name: str
    random: Random
    restrict: bool = False
    types: list[Scalar] = field(default_factory=list)
    """The few types that this function mixes."""
    declarations: list[str] = field(default_factory=list)
    """File scope, for both the function and the driver."""
    callees: list[str] = field(default_factory=list)
    """File scope, for the driver alone."""
    count: str = "n"
    """Replaces `n` in both the driver and the function, so applying it twice must change nothing."""
    parameters: dict[str, str] = field(default_factory=dict)
    arrays: list[Array] = field(default_factory=list)
    before_buffers: list[str] = field(default_factory=list)
    before_call: list[str] = field(default_factory=list)
    after_call: list[str] = field(default_factory=list)
    before_loop: list[str] = field(default_factory=list)
    results: list[Value] = field(default_factory=list)
    names: int = 0

    def __post_init__(self) -> None:
        self.restrict = self.chance(0.55)
        self.types = self.random.choices([*SCALARS, U8, I16, I32, F32, F32], k=self.random.choice([1, 1, 2, 2, 3]))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def any_type(self) -> Scalar:
        return self.random.choice(self.types)

    def int_type(self) -> Scalar:
        return self.random.choice([type for type in self.types if not type.is_float] or INTS)

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def global_name(self, stem: str) -> str:
        return f"{self.name}_{self.fresh(stem)}"

    def parameter(self, type: Scalar, argument: str | None = None, stem: str = "value") -> Value:
        name = self.fresh(stem)
        self.parameters[name] = f"{type} {name}"
        argument = argument or ("any_float()" if type.is_float else f"any_int({type.size})")
        self.before_buffers.append(f"{type} {name} = {argument};")
        return unknown(name, type)

    def pointer(self, target: str, argument: str, stem: str) -> str:
        """A parameter that points to something other than a plain array; `argument` may name the arrays."""
        name = self.fresh(stem)
        self.parameters[name] = f"{target} *{'restrict ' if self.restrict else ''}{name}"
        self.before_call.append(f"{target} *{name} = {argument};")
        return name

    def array(self, type: Scalar, count: str = "n", stem: str = "in", private: bool = False) -> Array:
        self.arrays.append(Array(self.fresh(stem), type, count, private=private))
        return self.arrays[-1]

    def bounded_array(self, type: Scalar, bound: object, count: str = "n", stem: str = "index") -> Array:
        array = self.array(type, count, stem, private=True)
        array.contents = drawn("ints_below", count, type, str(bound))
        return array

    def whole_array(self, type: Scalar, count: str = "n") -> Array:
        """Floats whose sums, and sums of products, are exact in any order."""
        array = self.array(type, count, "whole", private=True)
        array.contents = drawn("whole_floats", count, type)
        return array

    def table(self, type: Scalar, numbers: list[int]) -> str:
        name = self.global_name("table")
        self.declarations.append(f"static const {type} {name}[] = {{{', '.join(map(str, numbers))}}};")
        return name

    def callee(self, body: str = "") -> str:
        """A function `void (int argument)` that the optimizer cannot see; each call is part of the result."""
        name = self.global_name("call")
        self.declarations.append(f"void {name}(int argument);")
        self.callees.append(f"void {name}(int argument) {{ KEEP(argument); {body} }}")
        return name

    def variable(self, initial: Value, stem: str, result: bool = True) -> Value:
        """A local that lives through the loop, and by default is part of the result."""
        variable = unknown(self.fresh(stem), initial.type)
        self.before_loop.append(f"{initial.type} {variable} = {initial};")
        if result:
            self.results.append(variable)
        return variable
