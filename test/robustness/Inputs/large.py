"""Prints one large C function: `large.py SHAPE COUNT`."""

import sys

HEAD = "void effect(long);\nlong large(int *a, int *b, int *c, long n) {\n  long total = 0;"

# What is repeated, with `{k}` for the number of the copy.
SHAPES = {
    "loops": "for (long i = 0; i < n; i++) a[i] += b[i] * {k}; effect({k});",
    "searches": "{{ long i = 0; while (i < n && a[i] != {k}) i++; effect(i); }}",
    "nests": "for (long i = 0; i < n; i++) {{ int s = {k}; for (long j = 0; j < n; j++) s ^= b[j*n+i]; a[i] = s; }}",
    "stores": "for (int i = 0; i < 8; i++) a[i + 8 * {k}] = b[i + 8 * {k}] * 3 + {k}; effect({k});",
    "sums": "total += (a[{k}] + a[{k} + 1] + a[{k} + 2] + a[{k} + 3] + a[{k} + 4]) >> 1; effect(total);",
    "chains": "effect(a[0] > {k} && a[1] > {k} && a[2] > {k} && a[3] > {k} && a[4] > {k});",
    "block": "a[{k}] = b[{k}] * c[{k}] + {k};",
    "terms": "total += a[{k}];",
    "cases": "if (a[{k}] > {k}) {{ b[{k}] = c[{k}]; effect({k}); }}",
    "body": "a[i] = (a[i] ^ {k}) * b[i] + {k};",
    "levels": "for (long i = 0; i < n; i++)",
    "pointers": "((int **)c)[{k}][i] += a[i];",
}

shape, count = sys.argv[1], int(sys.argv[2])
body = "\n".join(SHAPES[shape].format(k=k + 1) for k in range(count))
if shape in ("body", "pointers"):
    body = f"for (long i = 0; i < n; i++) {{\n{body}\n}}"
if shape == "levels":
    body += "*a = *a * *a + 1;"
print(HEAD, body, "return total;\n}", sep="\n")
