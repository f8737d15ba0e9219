"""Checks files of example lines: `python -m parser_training.check FILE...`. With none, lists the kinds."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from parser_training.notation import (
    MASKS,
    NotationError,
    Written,
    kinds,
    pieces,
    read_file,
    tagged_slots,
)
from tutor.language.understanding.slots import BACKGROUND, UNUSED, choices_of, slots_of

_ACRONYMS = frozenset({"GPA", "MDP", "DFW", "PDF", "SARSA", "CSV", "HTML", "POMDP", "SQL", "ASAP", "STEM"})


def faults(line: Written) -> Iterator[str]:
    for text, tag in pieces(line.text):
        try:
            if tag not in ("", BACKGROUND, UNUSED):
                tagged_slots(line.label, tag)
        except NotationError as error:
            yield str(error)
        if not tag and (strange := set(re.findall(r"\b[A-Z]{3,}S?\b", text)) - MASKS - _ACRONYMS):
            yield f"{', '.join(strange)} is no mask; write it in lower case, or use one of {sorted(MASKS)}"
        if not tag and re.search(r"[<>]:|<[a-zA-Z]", text):
            yield "a <...> needs a :role after it"
    if any(line.text.count(left) != line.text.count(right) for left, right in ("()", "[]")):
        yield "its brackets do not match"


def describe_kinds() -> None:
    for tag, kind in kinds().items():
        print(f"== {tag}: {kind.__doc__}")
        if roles := [f"{slot.role} ({slot.type})" for slot in slots_of(kind)]:
            print("   roles:", ", ".join(roles))
        flags = [
            each.path[-1]
            + (
                "=false"
                if each.default is True
                else ""
                if each.values == (False, True)
                else "=" + "|".join(map(str, each.values))
            )
            for each in choices_of(kind)
        ]
        if flags := flags + ["supposed"] * ("supposed" in kind.__struct_fields__):
            print("   flags:", "  ".join(flags))


def main(paths: list[str]) -> int:
    if not paths:
        describe_kinds()
        return 0
    errors, counts = list[str](), Counter[str]()
    for path in map(Path, paths):
        for line in read_file(path, {}):
            if isinstance(line, NotationError):
                errors.append(str(line))
            else:
                counts[line.label] += 1
                errors += [f"{path}: {line.text}: {fault}" for fault in faults(line)]
    print(*errors, f"{counts.total()} lines, {len(errors)} faults: {dict(counts)}", sep="\n")
    return bool(errors)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
