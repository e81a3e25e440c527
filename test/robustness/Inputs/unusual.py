"""Prints loops and blocks around valid IR that C seldom gives."""

TYPES = ["i1", "i3", "i24", "i33", "i65", "i128", "i256", "bfloat", "fp128", "<3 x i8>", "<vscale x 2 x i64>"]
TYPES += ["ptr addrspace(1)", "ptr addrspace(270)", "{ i8, i32 }", "[2 x i16]", 'target("aarch64.svcount")']

# Each goes into the body of a loop over `%i`, and ends in the block `latch`.
BODIES = {
    "token": '%t = call token @llvm.experimental.convergence.anchor()\ncall void @g() [ "convergencectrl"(token %t) ]',
    "callbr": 'callbr void asm "", "!i"() to label %on [label %latch]\non:\nstore i32 1, ptr %p',
    "indirect": "%to = load ptr, ptr %p\nindirectbr ptr %to, [label %on, label %latch]\non:\nstore i32 1, ptr %p",
    "irreducible": "%v = load i1, ptr %p\nbr i1 %v, label %x, label %y\nx:\nbr i1 %v, label %y, label %latch\n"
    "y:\nbr i1 %v, label %latch, label %x\nnever:",
    "alloca": "%s = alloca i32, i64 %i\nstore ptr %s, ptr %p",
    "va_arg": "%v = va_arg ptr %b, i32\nstore i32 %v, ptr %p",
    "address": "%v = ptrtoaddr ptr %p to i64\nstore i64 %v, ptr %p",
    "space": "%q = addrspacecast ptr %p to ptr addrspace(1)\nstore i32 1, ptr addrspace(1) %q",
    "narrow_space": "%r = addrspacecast ptr %a to ptr addrspace(270)\n"
    "%q = getelementptr i32, ptr addrspace(270) %r, i64 %i\nstore i32 1, ptr addrspace(270) %q",
    "scalable_step": "%q = getelementptr <vscale x 4 x i32>, ptr %a, i64 %i\nstore i32 1, ptr %q",
    "empty_step": "%q = getelementptr {}, ptr %a, i64 %i\nstore i32 1, ptr %q",
    "wide_index": "%w = zext i64 %i to i128\n%q = getelementptr i32, ptr %a, i128 %w\nstore i32 1, ptr %q",
    "poison": "%v = udiv i32 poison, undef\nstore i32 %v, ptr %p\nstore i32 0, ptr poison",
    "constant": "store i64 add (i64 ptrtoint (ptr @g to i64), i64 1), ptr %p",
    "wide_switch": "%v = load i128, ptr %p\nswitch i128 %v, label %latch [i128 -1, label %on]\non:\nstore i8 1, ptr %b",
    "empty_switch": "%v = load i32, ptr %p\nswitch i32 %v, label %on []\non:\nstore i32 1, ptr %p",
    "unreachable": "%v = load i1, ptr %p\nbr i1 %v, label %on, label %x\nx:\nunreachable\non:\nstore i32 1, ptr %p",
    "own_operand": "store i32 1, ptr %p\nbr label %latch\ndead:\n%v = add i32 %v, 1\nstore i32 %v, ptr %p",
}


def loop(name: str, body: str, phi: str = "") -> str:
    return f"""define void @{name}(ptr noalias %a, ptr noalias %b, i64 %n) convergent {{
entry:
br label %loop
loop:
%i = phi i64 [0, %entry], [%next, %latch]
{phi}
%p = getelementptr i32, ptr %a, i64 %i
{body}
br label %latch
latch:
%next = add i64 %i, 1
%again = icmp ult i64 %next, %n
br i1 %again, label %loop, label %done
done:
ret void
}}"""


print("declare void @g() convergent")
print(loop("plain", "store i32 1, ptr %p"))
for name, body in BODIES.items():
    print(loop(name, body))
for number, type in enumerate(TYPES):
    unit = "i64" if type.startswith("target") else type
    load = f"%from = getelementptr {unit}, ptr %b, i64 %i\n%to = getelementptr {unit}, ptr %a, i64 %i\n"
    load += f"%v = load {type}, ptr %from\n"
    carried = f"%c = phi {type} [poison, %entry], [%w, %latch]"
    print(loop(f"copy{number}", f"{load}store {type} %v, ptr %to"))
    if type[0] in "i<bf":
        add = "fadd fast" if type[0] in "bf" else "add"
        print(loop(f"scan{number}", f"{load}%w = {add} {type} %c, %v\nstore {type} %w, ptr %to", carried))
        terms = [f"%p{k} = getelementptr {type}, ptr %b, i64 {k}\n%v{k} = load {type}, ptr %p{k}" for k in range(8)]
        terms += [f"%s{k} = {add} {type} %{'s' if k > 1 else 'v'}{k - 1}, %v{k}" for k in range(1, 8)]
        terms += [f"%q{k} = getelementptr {type}, ptr %a, i64 {k}\nstore {type} %v{k}, ptr %q{k}" for k in range(8)]
        print(
            f"define {type} @block{number}(ptr noalias %a, ptr noalias %b) {{", *terms, f"ret {type} %s7 }}", sep="\n"
        )
    if type[0] == "i":
        test = f"%stop = icmp eq {type} %v, 0\nbr i1 %stop, label %done, label %on\non:"
        print(loop(f"search{number}", load + test))
