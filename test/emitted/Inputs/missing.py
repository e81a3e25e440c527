"""Prints the intrinsics that the plugin's source names and that none of the given IR files calls on vectors."""

import re
import sys
from pathlib import Path

source = "".join(Path(sys.argv[1], name).read_text() for name in ("intrinsic.rs", "op.rs"))
files = [Path(name).read_text() for name in sys.argv[2:]]
special = re.findall(r'= "([\w.]+)",', source)
lanewise = re.findall(r'\(Op::\w+, "llvm\.([\w.]+)"', source)
assert len(special) > 50 and len(lanewise) > 30
called = set(re.findall(r"@llvm\.([\w.]+)\(", "".join(files)))
missing = [name for name in special if not any(f"{call}.".startswith(f"{name}.") for call in called)]
missing += [name for name in lanewise if not any(re.match(rf"{name}\.(nx)?v\d", call) for call in called)]
print("missing:", ", ".join(missing) or "nothing")
