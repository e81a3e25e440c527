"""How one program is compiled."""

from dataclasses import dataclass
from random import Random

from execution.toolchain import Target


@dataclass(frozen=True)
class Settings:
    target: Target
    flags: list[str]
    builds: list[str]
    """The plugin's options for each build."""
    runner: int

    @property
    def arguments(self) -> list[str]:
        """For scripts/check_run.py."""
        byte_order = ["--big-endian"] if self.target.big_endian else []
        return [f"--cpu={self.target.cpu}", *byte_order, *(f"--options={own}" for own in self.builds), *self.flags]


def draw(random: Random) -> Settings:
    """One build has the cost model on, and one ignores it."""

    def sometimes(probability: float, *choices: str) -> list[str]:
        return [random.choice(choices)] if random.random() < probability else []

    cpu = random.choice(["neoverse-v2"] * 5 + ["neoverse-v1", "neoverse-v1", "a64fx", "neoverse-n1"])
    options = [
        *sometimes(0.5, "form=tail", "form=main", "form=whole"),
        *sometimes(0.4, "vectors=neon", "vectors=sve"),
        *sometimes(0.25, "fields=structures", "fields=permutes"),
        *sometimes(0.12, "no-loop", "no-tail", "no-reduce", "no-pack"),
        *sometimes(0.03, "limit=1", "limit=10"),
    ]
    level = random.choice(["-O2", "-O3", "-O3", "-Os"])
    builds = [",".join(options) if random.random() < 0.3 else "", ",".join(["ignore-cost", *options])]
    return Settings(Target(cpu, big_endian=random.random() < 0.25), [level], builds, random.randrange(20))
