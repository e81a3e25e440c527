"""Prints a C loop for each operation and each element type."""

SIGNED, UNSIGNED = ([f"{sign}int{bits}_t" for bits in (8, 16, 32, 64)] for sign in ("", "u"))
FLOATS = ["_Float16", "float", "double"]
INTS, ALL = SIGNED + UNSIGNED, UNSIGNED + FLOATS


def builtins(names: str, operands: str) -> list[str]:
    return [f"(T)__builtin_elementwise_{name}({operands})" for name in names.split()]


def maps(*values: str) -> list[str]:
    return [f"out[i] = {value};" for value in values]


def fields(count: int) -> list[str]:
    loaded = " + ".join(f"a[{count} * i + {field}] * {field + 1}" for field in range(count))
    stored = "".join(f"out[{count} * i + {field}] = x * {field + 1} + b[i + {field}];" for field in range(count))
    return [f"{guard} {{ {work} }}" for guard in ("", "if (c[i] > 0)") for work in (f"out[i] = {loaded};", stored)]


def shared(count: int) -> str:
    distances = "".join(f"r = MAX(r, x - b[{count} * j + {field}]);" for field in range(count))
    return f"T r = 0; for (long j = 0; j < m; j++) {{ {distances} }} out[i] = r;"


WIDE = "(W)x * y"
STATEMENTS = [
    (INTS, maps("x / y", "x % y", "x / 7", "x >> y", "x < y", f"{WIDE} >> BITS", "((W)x + y + 1) >> 1")),
    (INTS, maps("x > y ? x - y : y - x", *builtins("min max add_sat sub_sat", "x, y"))),
    (INTS, ["s = MIN(s, x);", "s = MAX(s, x);", "t += x;", f"t += {WIDE};", "if (x > s) s = x, t = i;"]),
    (INTS, [f"u |= __builtin_{name}_overflow(x, y, &out[i]);" for name in ("add", "sub", "mul")]),
    (INTS, maps("(x > y) - (x < y)")),
    (FLOATS[1:], [f"index[i] = {name}(x);" for name in ("__builtin_lrint", "__builtin_lround")]),
    (SIGNED, maps(*builtins("abs", "x"), f"({WIDE} + (1ll << BITS - 2)) >> (BITS - 1)")),
    (SIGNED, [f"((int8_t *)out)[i] = MIN(MAX(x, {low}), {high});" for low, high in ((0, 255), (-128, 127))]),
    (UNSIGNED, maps("x & y", "x | y", "x ^ y", "x << y", *builtins("popcount bitreverse", "x"))),
    (UNSIGNED, maps(*builtins("clzg ctzg", "x, (T)BITS"), *builtins("fshl fshr", "x, y, c[i]"), "table[x & 3]")),
    (UNSIGNED, maps("__builtin_bswap64(x) >> (64 - BITS)", "s += x", "s = s * 5 + 1", "x > 0 ? b[t++] : 0")),
    (UNSIGNED, ["s &= x;", "s |= x;", "s ^= x;", "s = s * 31 + x;", "u += (uint8_t)x * (int8_t)y;"]),
    (UNSIGNED, ["if (x == 1 || x == 40 || x == 72 || x == 200 || x == 133) break; t = i;"]),
    (UNSIGNED, ["T bits = 0; while (x) x >>= 3, bits++; out[i] = bits;"]),
    (UNSIGNED[:1], maps(*(f'"{"abcdefgh" * rows}"[x % {8 * rows}]' for rows in (4, 6, 8)))),
    (FLOATS, maps("x / y", "-x", "x * y + c[i]", *builtins("fma", "x, y, c[i]"), "__builtin_isunordered(x, y)")),
    (FLOATS, maps(*builtins("abs sqrt floor ceil trunc round roundeven rint nearbyint", "x"))),
    (FLOATS, maps(*builtins("copysign min max minimum maximum", "x, y"))),
    (FLOATS, [f"s = {value};" for value in builtins("min max minimum maximum", "s, x")]),
    (FLOATS, [f'{{ _Pragma("clang fp reassociate(on)") s {op}= x; }}' for op in "+*"]),
    (FLOATS, ["if (x > s) s = x, t = i;"]),
    (FLOATS, ["out[2*i] = a[2*i] * b[2*i] - a[2*i+1] * b[2*i+1]; out[2*i+1] = a[2*i] * b[2*i+1] + a[2*i+1] * b[2*i];"]),
    (FLOATS, ["out[2*i] = a[2*i] * b[2*i] + a[2*i+1] * b[2*i+1]; out[2*i+1] = a[2*i] * b[2*i+1] - a[2*i+1] * b[2*i];"]),
    (FLOATS, [f"out[2*i] = a[2*i] {p} b[2*i+1]; out[2*i+1] = a[2*i+1] {q} b[2*i];" for p, q in ("+-", "-+")]),
    (ALL, maps("x + y", "x - y", "x * y", "x > 0 ? y : 1", "a[n - i]", "a[i / 2]", "a[index[i]]", "a[i * m]", "i")),
    (ALL, ["s += x;", "s *= x;", "out[index[i]] = x;", "if (x > 0) out[t++] = y;", "out[i] = x - s; s = x;"]),
    (ALL, ["if (x > 0) s = y;", "if (x == y) break; t = i;", "if (x != 0) out[i] = y; else break;"]),
    (ALL, maps("b[3 * index[i]] + b[3 * index[i] + 1] * b[3 * index[i] + 2]")),
    (ALL, [*fields(2), *fields(3), *fields(4), *fields(6), shared(2), shared(3), shared(4)]),
    (INTS + FLOATS, [f"(({type} *)out)[i] = x;" for type in FLOATS]),
    (FLOATS + SIGNED[:1] + UNSIGNED[3:], [f"(({type} *)out)[i] = x;" for type in INTS]),
]

print("#include <stdint.h>\n#define MIN(a, b) ((a) < (b) ? (a) : (b))\n#define MAX(a, b) ((a) > (b) ? (a) : (b))")
print("#define BITS (8 * sizeof(T))")
cases = ((type, statement) for types, statements in STATEMENTS for type in types for statement in statements)
for number, (type, statement) in enumerate(cases):
    wide = ("unsigned " if type[0] == "u" else "") + ("__int128" if "64" in type else "long")
    print(f"""#define T {type}
#define W {wide}
long f{number}(T *restrict out, T *a, T *b, T *c, int *index, long n, long m) {{
  static const T table[] = {{3, 1, 4, 15}};
  T s = *c; long t = 0; int u = 0;
  for (long i = 0; i < n; i++) {{ T x = a[i], y = b[i]; {statement} }}
  *c = s;
  return t + u;
}}
#undef T
#undef W""")
