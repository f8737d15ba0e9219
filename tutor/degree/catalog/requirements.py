"""The requirements file: a line for each choice left to the student (docs/catalogues.md)."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.degree.catalog.entries import Entries
from tutor.degree.catalog.requisites import course_keys
from tutor.degree.codes import code_key, code_matches
from tutor.degree.curriculum import Requirement
from tutor.degree.labs import with_pairs_spelt
from tutor.degree.links import with_enough_credits, with_sharing
from tutor.errors import DomainError, TutorError, did_you_mean
from tutor.importers.spreadsheet import read_text

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = re.compile(
    rf"(?:any |choose |at least )?(\d{{1,3}}(?:\.\d+)?|{'|'.join(_WORDS)}) ?(courses?|sequences?"
    r"|credits?|credit hours|hours|units)?"
    r" (?:from|of)\b:?(.*)|either\b(?: of)?:?(.*)",
    re.I,
)
_EXAMPLE = "Write a line such as 'Electives: 3 courses from CS 411, CS 412, CS 440'."


@dataclass(frozen=True)
class _Line:
    file: str
    number: int
    text: str

    def error(self, cause: str) -> DomainError:
        return DomainError(self.file, self.number, cause)


def read_requirements(path: Path, entries: Entries) -> tuple[Entries, list[Requirement]]:
    """The requirements, and the courses with those that the file leaves to choice no longer required."""
    requirements: dict[str, Requirement] = {}
    listed: dict[str, set[str]] = {"required": set(), "optional": set()}
    sharing: list[tuple[str, _Line]] = []
    for line in _lines(path):
        label, _, rule = map(str.strip, line.text.partition(":"))
        if _COUNT.fullmatch(line.text) and not _COUNT.fullmatch(rule):
            label, rule = f"Requirement {len(requirements) + 1}", line.text
        if label.lower() in listed and not _COUNT.fullmatch(rule):
            listed[label.lower()] |= {name for option in _options(rule, entries, line) for name in option}
        elif label.lower() in ("share", "shared", "may share") and not _COUNT.fullmatch(rule):
            sharing.append((rule, line))
        elif label in requirements:
            raise line.error(f"There is already a requirement called '{label}'.")
        else:
            requirements[label] = _requirement(label or "Requirement", rule, entries, line)
    if not (requirements or any(listed.values())):
        raise TutorError(f"{path} holds no requirement. {_EXAMPLE}")
    chosen = listed["optional"] | {name for found in requirements.values() for name in found.courses}
    marked = {
        name: replace(entry, required=name in listed["required"] or (entry.required and name not in chosen))
        for name, entry in entries.items()
    }
    groups = [_sharers(rule, requirements, line) for rule, line in sharing]
    return marked, with_sharing(requirements.values(), groups)


def _sharers(text: str, labels: Collection[str], line: _Line) -> list[str]:
    """The requirements that may count the same course."""
    if text.lower() == "all":
        return list(labels)
    by_key = {code_key(label): label for label in labels}
    pieces = (piece.strip() for piece in re.split("[,;]", text))
    named = [
        n for piece in pieces for n in ([piece] if code_key(piece) in by_key else re.split(r"\band ", piece))
    ]
    for name in filter(None, named):
        if code_key(name) not in by_key:
            raise line.error(
                f"There is no requirement called '{name.strip():.60}'.{did_you_mean(name, labels)}"
            )
    if len(found := [by_key[code_key(name)] for name in named if name]) < 2:
        raise line.error("Name two or more requirements that may share a course, or write 'Share: all'.")
    return found


def _lines(path: Path) -> list[_Line]:
    """Without comments. A line with no rule, indented or after a comma, continues the one before."""
    lines: list[_Line] = []
    for number, raw in enumerate(read_text(path).splitlines(), 1):
        text = " ".join(re.sub(r"(^|\s)#.*", "", raw).split())
        is_new = ":" in text or _COUNT.fullmatch(text)
        if (
            text
            and lines
            and (
                lines[-1].text.endswith(":")
                or (not is_new and (raw[0].isspace() or lines[-1].text[-1] in ",+"))
            )
        ):
            joint = " " if re.search(r"([,+:]|\b(from|of|or|and|either))$", lines[-1].text) else ", "
            lines[-1] = replace(lines[-1], text=lines[-1].text + joint + text.removeprefix("- "))
        elif text:
            lines.append(_Line(str(path), number, text))
    return lines


def _requirement(label: str, rule: str, entries: Entries, line: _Line) -> Requirement:
    if not (found := _COUNT.fullmatch(rule)):
        raise line.error(f"I can't read this requirement. {_EXAMPLE}")
    count = (found[1] or "one").lower()
    need = _WORDS.index(count) + 1 if count in _WORDS else float(count)
    in_credits = (found[2] or "").lower().startswith(("credit", "hour", "unit"))
    if not need or not (in_credits or need == int(need)):
        raise line.error(f"'{label}' can't need {count} of its courses.")
    options = _options(found[3] or found[4] or "", entries, line)
    requirement = Requirement(label, options, need, "credits" if in_credits else "courses")
    if (most := requirement.done(entries, with_enough_credits(entries, requirement))) < need:
        raise line.error(
            f"'{label}' can't be met: it needs {need:g} {requirement.unit}, but lists only {most:g}."
        )
    return requirement


def _options(text: str, entries: Entries, line: _Line) -> tuple[tuple[str, ...], ...]:
    keys = course_keys(entries)
    text = with_pairs_spelt(text, {key: entries[name] for key, name in keys.items()}, "{} + {}")
    options: list[tuple[str, ...]] = []
    # An area's name may hold "and" or "or", so each piece is tried whole first.
    for piece in filter(None, (piece.strip(" .[]") for piece in re.split(r"[,;]", text))):
        piece = re.sub(r"^(or|and) ", "", piece, flags=re.I)
        for item in [piece] if _named(piece, entries, keys) else re.split(r"\s+or\s+", piece, flags=re.I):
            if names := _named(item, entries, keys):
                options += [(name,) for name in names]
            else:
                steps = re.split(r"\+|&|\band\b|\bthen\b", item, flags=re.I)
                options.append(tuple(dict.fromkeys(_course(step, entries, keys, line) for step in steps)))
    return tuple(dict.fromkeys(options))


def _named(text: str, entries: Entries, keys: dict[str, str]) -> list[str]:
    """The courses meant by a code, a title, a slot, an area, or a pattern such as CS 4xx."""
    key = code_key(text)
    if key in keys:
        return [keys[key]]
    area = key.removeprefix("area")
    return [
        name
        for name, entry in sorted(entries.items())
        if (area and area in (code_key(entry.area), code_key(entry.slot))) or code_matches(text, entry.code)
    ]


def _course(text: str, entries: Entries, keys: dict[str, str], line: _Line) -> str:
    if code_key(text) not in keys:
        known = [word for entry in entries.values() for word in (entry.label, entry.area) if word]
        raise line.error(
            f"The catalogue has no '{text.strip(' ()'):.60}'.{did_you_mean(text.strip(), known)}"
        )
    return keys[code_key(text)]
