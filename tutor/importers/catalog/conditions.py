"""A programme's rules as expressions: when a course is passed, open, and still wanted."""

import math
from collections.abc import Iterable
from functools import cached_property
from statistics import median

from tutor.importers.catalog.entries import Entry, total_credits
from tutor.importers.catalog.links import reached
from tutor.importers.catalog.programme import Programme
from tutor.importers.catalog.rates import GOOD_GRADE
from tutor.importers.domain_text import Identifiers
from tutor.model.curriculum import Needs, Requirement
from tutor.model.grades import LETTERS, at_least


def value_name(grade: str) -> str:
    return grade.lower().replace("+", "_plus").replace("-", "_minus") + "_or_better"


def _bracketed(text: str) -> str:
    return f"({text})" if " " in text else text


def all_of(parts: Iterable[str]) -> str:
    kept = list(dict.fromkeys(filter(None, parts)))
    return " and ".join(f"({part})" if " or " in part and len(kept) > 1 else part for part in kept)


def any_of(parts: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(filter(None, parts)))


def weighted(terms: Iterable[tuple[float, str]]) -> str:
    parts = (
        _bracketed(term) if weight == 1 else f"{weight:g} * {_bracketed(term)}"
        for weight, term in terms
        if weight
    )
    return " + ".join(parts) or "0"


class Conditions:
    """Collects in `defines` and `labels` the names that its expressions use."""

    def __init__(self, programme: Programme, names: Identifiers) -> None:
        self.programme, self.entries, self._names = programme, programme.entries, names
        self.defines: dict[str, str] = {}
        self.labels: dict[str, str] = {}
        self.met: list[str] = []  # for each requirement
        self._counts: dict[str, list[str]] = {}  # course → when a requirement wants it
        self._demands: dict[str, str] = {}
        for requirement in programme.requirements:
            self._add_requirement(requirement)

    def define(self, stem: str, expression: str, label: str = "") -> str:
        name = self._names.new(stem.lower())
        self.defines[name] = expression
        if label:
            self.labels[name] = label
        return name

    @cached_property
    def grades(self) -> dict[str, tuple[str, ...]]:
        """For each course whose grade is read later, the lowest letter of each value after "not passed"."""
        passing = self.programme.passing_grade
        read = [(leaf.course, leaf.grade) for entry in self.entries.values() for leaf in entry.needs.leaves()]
        read += [
            (influence.prerequisite, GOOD_GRADE) for influence in self.programme.rates.influences.values()
        ]
        levels: dict[str, set[str]] = {}
        for name, grade in read:
            if grade and not at_least(passing, grade):
                levels.setdefault(name, {passing}).add(grade)
        return {name: tuple(sorted(found, key=LETTERS.index)) for name, found in levels.items()}

    def passed(self, name: str, grade: str = "") -> str:
        return f"{name} >= {value_name(grade) if grade else 'passed'}" if name in self.grades else name

    def unpassed(self, name: str) -> str:
        return f"{name} == not_passed" if name in self.grades else f"not {name}"

    def holds(self, needs: Needs, graded: bool = True) -> str:
        return needs.written(lambda leaf: self.passed(leaf.course, leaf.grade if graded else ""))

    def _ready(self, entry: Entry) -> list[str]:
        seasons = [season for season in entry.offered if season in self.programme.calendar.seasons]
        offered = f"season == {seasons[0]}" if len(seasons) == 1 else f"season in ({', '.join(seasons)})"
        standing = self.programme.standings.get(entry.name)
        return [
            *(self.holds(part) for part in entry.needs.conjuncts),
            *map(self.passed, entry.follows),
            standing.name if standing else "",
            "" if not entry.offered else offered if seasons else "false",
        ]

    def is_open(self, entry: Entry) -> str:
        """A passed course is open again only while its grade is too low for a course that waits on it."""
        own = self._ready(entry)
        retake = self._demand(entry.name) if entry.name in self.grades else ""
        partners = (
            any_of([self.passed(other), ready])
            for other in entry.corequisites
            if (ready := all_of(part for part in self._ready(self.entries[other]) if part not in own))
        )
        return all_of([any_of([self.unpassed(entry.name), retake]), *own, *partners])

    def is_wanted(self, name: str) -> str:
        """Blank if it always is, and "false" if it never is."""
        if self.entries[name].required:
            return ""
        return any_of([*self._counts.get(name, ()), self._demand(name)]) or "false"

    @cached_property
    def _waiting(self) -> dict[str, list[tuple[str, Needs, Needs]]]:
        """For each course, those that the rule of thumb reaches by way of it, with the part that it meets."""
        selection = self.programme.selection
        sequences = (r.courses for r in self.programme.requirements if _has_sequences(r))
        pursued = reached(
            [
                *(name for name in self.entries if name in selection.planned),
                *(n for names in sequences for n in names),
            ],
            lambda name: [*selection.before(name), *self.entries[name].corequisites],
        )
        found: dict[str, list[tuple[str, Needs, Needs]]] = {}
        for name in pursued:
            for member in (name, *self.entries[name].corequisites):
                for leaf, part in selection.routes[member]:
                    if leaf.grade or not self.entries[leaf.course].required:
                        found.setdefault(leaf.course, []).append((name, leaf, part))
        return found

    def _demand(self, name: str) -> str:
        """The define that holds while a wanted course is held up by this one; blank if none can be."""
        if name not in self._demands:
            self._demands[name] = ""  # a corequisite may lead back here
            cases = [
                all_of(
                    [
                        self.unpassed(later),
                        wanted,
                        *(f"not {_bracketed(self.holds(x))}" for x in (leaf, part)),
                    ]
                )
                for later, leaf, part in self._waiting.get(name, ())
                if (wanted := self.is_wanted(later)) != "false"
            ]
            if cases:
                label = f"{self.entries[name].label} being needed for a later course"
                self._demands[name] = self.define(f"{name}_needed", any_of(cases), label)
        return self._demands[name]

    def _progress(self, requirement: Requirement, options: Iterable[tuple[str, ...]]) -> str:
        return weighted(
            (requirement.done(option, self.entries), all_of(map(self.passed, option))) for option in options
        )

    def _add_requirement(self, requirement: Requirement) -> None:
        stem, need = requirement.label[:40], requirement.need
        done = self._progress(requirement, requirement.options)
        self.met.append(
            self.define(f"{stem}_met", f"{done} >= {need:g}", f"the {requirement.label} requirement")
        )
        # Required courses will count in the end, so only the rest is open to choice.
        certain = [name for name in requirement.courses if self.entries[name].required]
        options = [option for option in requirement.options if not set(option) <= set(certain)]
        need -= requirement.done(certain, self.entries)
        if need <= 0:
            return
        left = f"{need:g} - ({self._progress(requirement, options)})"
        if _has_sequences(requirement):
            self._pursue_nearest(requirement, options, need, self.define(f"{stem}_left", left))
            return
        size = max(median(requirement.done(option, self.entries) for option in options), 1)
        room = left if size == 1 else f"({left} + {math.ceil(size) - 0.01:g}) // {math.ceil(size)}"
        room = self.define(
            f"{stem}_room", f"max(0, {room})", f"the courses still needed for {requirement.label}"
        )
        for (name,) in options:
            self._counts.setdefault(name, []).append(f"{room} > 0")

    def _pursue_nearest(
        self, requirement: Requirement, options: list[tuple[str, ...]], need: float, left: str
    ) -> None:
        """Wants only the sequences nearest to done, so that a student never starts two for one."""
        worth = sorted(requirement.done(option, self.entries) for option in options)
        count = next(n for n in range(1, len(worth) + 1) if sum(worth[:n]) >= need or n == len(worth))
        distances = []
        for option in options:
            # A course already passed outweighs any difference in size.
            size = total_credits(self.entries[name] for name in option)
            started = weighted((100 / len(option), self.passed(name)) for name in option)
            is_unplanned = not self.programme.selection.planned.issuperset(option)
            distances.append(
                self.define(f"{option[0]}_sequence_distance", f"{size + 10 * is_unplanned:g} - ({started})")
            )
        for at, option in enumerate(options):
            rivals = (
                f"{d} {'<=' if n < at else '<'} {distances[at]}" for n, d in enumerate(distances) if n != at
            )
            nearer = weighted((1, rival) for rival in rivals)
            pursued = self.define(f"{option[0]}_sequence_pursued", f"{left} > 0 and {nearer} < {count}")
            for name in option:
                self._counts.setdefault(name, []).append(pursued)

    def room_caps(self) -> list[str]:
        """Conditions on a term's courses, so that it holds no more options than are still needed."""
        caps = []
        for requirement in self.programme.requirements:
            names = [
                name
                for name in requirement.courses
                if name in self._counts
                and not self._demand(name)
                and name not in self._partners
                and all(wish.endswith(" > 0") for wish in self._counts[name])
            ]
            rooms = list(
                dict.fromkeys(wish.removesuffix(" > 0") for name in names for wish in self._counts[name])
            )
            if len(names) > 1:
                taken = weighted((1, self.entries[name].action) for name in names)
                label = f"the courses taken for {requirement.label}"
                room = rooms[0] if len(rooms) == 1 else f"max({', '.join(rooms)})"
                caps.append(f"{self.define(f'{requirement.label[:40]}_taken', taken, label)} <= {room}")
        return caps

    @cached_property
    def _partners(self) -> set[str]:
        return {other for entry in self.entries.values() for other in entry.corequisites}


def _has_sequences(requirement: Requirement) -> bool:
    return any(len(option) > 1 for option in requirement.options)
