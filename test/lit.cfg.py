import os
import shlex
import subprocess
import sys
from pathlib import Path

import lit.formats

scripts = Path(__file__).resolve().parents[1] / "scripts"
sys.path.insert(0, str(scripts))

from execution.toolchain import HARNESS, LLVM_BIN, NATIVE, PLUGIN, ROOT, Target, emulated, verified  # noqa: E402

config.name = "Lanewise"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".f90", ".ll", ".test"]
config.excludes = ["examples", "harness", "Inputs"]
config.test_exec_root = str(ROOT / "target/lit")
config.environment.update(
    PATH=f"{LLVM_BIN}{os.pathsep}{os.environ['PATH']}",
    HOME=os.environ["HOME"],
    LANEWISE=verified(),
    LANEWISE_PLUGIN=str(PLUGIN),
)

config.environment.update({name: os.environ[name] for name in os.environ if name.startswith(("RUSTUP_", "CARGO_HOME"))})
if not NATIVE:
    config.environment["QEMU_LD_PREFIX"] = "/usr/aarch64-linux-gnu"

if "LLVM version: 22." in subprocess.check_output(["rustc", "-vV"], text=True):
    config.available_features.add("rustc-llvm-22")

little, big = Target(), Target(big_endian=True)
clang_flags = ["-O3", f"-I{HARNESS}", "-fno-caret-diagnostics"]
machine = [f"-mtriple={little.triple}", f"-mcpu={little.cpu}"]
check_run = [sys.executable, str(scripts / "check_run.py")]

# Longer names come before their prefixes.
commands = {
    "%clang-be": [*big.clang, *clang_flags, f"-fpass-plugin={PLUGIN}"],
    "%clang": [*little.clang, *clang_flags, f"-fpass-plugin={PLUGIN}"],
    "%bare-clang": [*little.clang, *clang_flags],
    "%opt": ["opt", f"-load-pass-plugin={PLUGIN}", *machine],
    "%llc": ["llc", *machine],
    "%plugin": [str(PLUGIN)],
    "%link": [*little.clang, "-fuse-ld=lld", "-static"],
    **{f"%run-{bits}": ["qemu-aarch64", "-cpu", *emulated(bits)] for bits in (128, 256, 512)},
    "%run-page": [sys.executable, str(ROOT / "test/docs/Inputs/run_page.py")],
    "%root": [str(ROOT)],
    "%with-prebuilt": ["env", f"PATH={ROOT}/test/install/Inputs/prebuilt:{config.environment['PATH']}"],
    "%run": little.runners[0],
    "%check-run": check_run,
    "%check-trap": [*check_run, "--options=", "--options=ignore-cost"],
    "%random-loops": [sys.executable, str(scripts / "random_loops.py")],
}
config.substitutions += [(name, shlex.join(words)) for name, words in commands.items()]
# A test that sets options keeps `verify`.
config.substitutions.append((r"\bLANEWISE=", "LANEWISE=verify,"))
