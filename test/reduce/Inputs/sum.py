"""Prints the IR of a function that adds as many adjacent elements as the argument says."""

import sys

terms = int(sys.argv[1])
print("define i32 @sum(ptr %a) {\n  %sum0 = load i32, ptr %a")
for i in range(1, terms):
    print(f"  %at{i} = getelementptr i32, ptr %a, i64 {i}")
    print(f"  %term{i} = load i32, ptr %at{i}")
    print(f"  %sum{i} = add i32 %sum{i - 1}, %term{i}")
print(f"  ret i32 %sum{terms - 1}\n}}")
