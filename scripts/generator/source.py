"""Turns finished kernels into one C file in the format of test/harness/kernel.h."""

from collections.abc import Sequence
from dataclasses import dataclass

from generator.kernel import Array, Kernel, block, drawn


@dataclass(frozen=True)
class Function:
    name: str
    family: str
    declarations: list[str]
    driver: list[str]
    definition: list[str]


def finish(kernel: Kernel, family: str, body: list[str]) -> Function:
    returned = kernel.results[0] if kernel.results else None
    ending = [kernel.array(value.type, "1", "result").assign(0, value) for value in kernel.results[1:]]
    pointers = {array.name: _parameter(array, kernel.restrict) for array in kernel.arrays}
    parameters = {"n": "int n", **kernel.parameters, **pointers}
    head = f"{returned.type if returned else 'void'} {kernel.name}({', '.join(parameters.values())})"
    call = f"{kernel.name}({', '.join(parameters)})"
    if returned:
        ending.append(f"return {returned};")
        call = (
            f"{returned.type} returned = {call}; KEEP({'returned != returned ? 1 : ' * returned.type.is_float}returned)"
        )
    count = [] if kernel.count == "n" else [f"n = {kernel.count};"]
    pairs = [] if kernel.restrict else _overlapping_pairs(kernel)
    apart = [array for array in kernel.arrays if not any(array in pair for pair in pairs)]
    floats = [array for array in kernel.arrays if array.written and array.type.is_float]
    driver = [
        f"start_case({kernel.random.getrandbits(31)});",
        *count,
        *kernel.before_buffers,
        *(line for pair in pairs for line in _overlap(*pair)),
        *(f"{array.type} *{array} = {array.contents or _varied(array, array.count)};" for array in apart),
        *kernel.before_call,
        *(f"read_only({array});" for array in apart if not array.written),
        f"{call};",
        *(f"{drawn('settle_nans', f'{array}, {array.count}', array.type)};" for array in floats),
        *kernel.after_call,
    ]
    return Function(
        kernel.name,
        family,
        declarations=[*kernel.declarations, f"{head};"],
        driver=[*kernel.callees, *block(f"static void drive_{kernel.name}(int n)", driver)],
        definition=block(head, [*count, *kernel.before_loop, *body, *ending]),
    )


def program(functions: Sequence[Function]) -> tuple[str, dict[int, Function]]:
    """The file's text, and the function that each line of a definition belongs to."""
    lines = ["// flags: -w", '#include "inputs.h"', ""]
    lines += [line for function in functions for line in function.declarations]
    lines += ["", "#ifdef DRIVER", *(line for function in functions for line in function.driver)]
    lines += [*block("void drive(int n)", [f"drive_{function.name}(n);" for function in functions]), "#else"]
    owners = {}
    for function in functions:
        for line in function.definition:
            lines.append(line)
            owners[len(lines)] = function
    return "\n".join([*lines, "#endif", ""]), owners


def _parameter(array: Array, restrict: bool) -> str:
    return f"{'' if array.written else 'const '}{array.type} *{'restrict ' if restrict else ''}{array}"


def _varied(array: Array, count: str) -> str:
    return drawn("varied_floats" if array.type.is_float else "varied_ints", count, array.type)


def _may_alias(first: Array, second: Array) -> bool:
    """By C's rules on types. Bytes stay out of floats, where they would show a NaN's payload."""
    if first.type.is_float or second.type.is_float:
        return first.type == second.type
    return first.type.bits == second.type.bits or 8 in (first.type.bits, second.type.bits)


def _overlapping_pairs(kernel: Kernel) -> list[tuple[Array, Array]]:
    free = [array for array in kernel.arrays if not array.private]
    kernel.random.shuffle(free)
    pairs = []
    for output in [array for array in free if array.written]:
        partner = next((array for array in free if array is not output and _may_alias(array, output)), None)
        if output in free and partner and kernel.chance(0.8):
            free = [array for array in free if array not in (output, partner)]
            pairs.append((output, partner) if output.type.bits >= partner.type.bits else (partner, output))
    return pairs


def _overlap(wide: Array, narrow: Array) -> list[str]:
    """Both arrays in one buffer, at a distance that changes from call to call."""
    ratio = wide.type.bits // narrow.type.bits
    distance, shared = f"{narrow}_distance", f"{wide}_shared"
    wide_start, narrow_start = f"(MAX(-{distance}, 0) + {ratio - 1}) / {ratio}", f"MAX({distance}, 0)"
    count = f"MAX({wide_start} + ({wide.count}), ({narrow_start} + ({narrow.count}) + {ratio - 1}) / {ratio})"
    return [
        f"long {distance} = overlap_distance(MAX({ratio} * ({wide.count}), {narrow.count}));",
        f"{wide.type} *{shared} = {_varied(wide, count)}, *{wide} = {shared} + {wide_start};",
        f"{narrow.type} *{narrow} = ({narrow.type} *){shared} + {narrow_start};",
    ]
