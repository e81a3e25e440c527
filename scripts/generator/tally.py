"""Counts what the plugin's remarks say that it did."""

import re
from collections import Counter, defaultdict

from generator.source import Function

REMARK = re.compile(r"^[^:\n]+:(\d+):\d+: remark: (.*) \[-Rpass(-missed)?=(lanewise[\w-]*)\]$", re.MULTILINE)


class Tally:
    def __init__(self) -> None:
        self.checked: Counter[str] = Counter()
        self.transformed: Counter[str] = Counter()
        self.transforms: Counter[str] = Counter()
        self.refusals: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, remarks: str, owners: dict[int, Function]) -> None:
        families = {function.name: function.family for function in owners.values()}
        transformed, refused = set(), set()
        for line, message, missed, pass_name in REMARK.findall(remarks):
            # Code that has lost its line is reported at the start of the file, and belongs to no function.
            names = [owners[int(line)].name] if int(line) in owners else []
            if missed:
                refused |= {(name, f"{pass_name}: {message}") for name in names}
            else:
                transformed |= set(names)
                kind = re.sub(r"\d+", "N", message.partition(":")[0].partition(",")[0])
                self.transforms.update(
                    [f"{pass_name}: {kind}", *filter(None, message.partition("; with ")[2].split(", "))]
                )
        self.checked.update(families.values())
        self.transformed.update(families[name] for name in transformed)
        for name, reason in sorted(refused):
            if name not in transformed:
                self.refusals[reason].append(name)

    def merge(self, other: "Tally") -> None:
        self.checked += other.checked
        self.transformed += other.transformed
        self.transforms += other.transforms
        for reason, names in other.refusals.items():
            self.refusals[reason] += names

    def report(self) -> list[str]:
        families = ", ".join(f"{self.transformed[name]} of {count} {name}" for name, count in self.checked.items())
        lines = [f"Transformed: {families}", *(f"{count:7} {name}" for name, count in self.transforms.most_common())]
        if self.refusals:
            commonest = sorted(self.refusals.items(), key=lambda item: -len(item[1]))[:25]
            lines += ["Refusals in functions left alone:"]
            lines += [f"{len(names):7} {reason} (as in {names[0]})" for reason, names in commonest]
        return lines
