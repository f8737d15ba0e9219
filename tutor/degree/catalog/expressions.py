"""Writing a degree's expressions: small combinators, and the names that they use."""

from collections.abc import Iterable
from functools import cached_property

from tutor.degree.catalog.programme import Programme
from tutor.degree.catalog.rates import GOOD_GRADE
from tutor.degree.curriculum import Needs
from tutor.degree.grades import LETTERS, at_least
from tutor.importers.domain_text import Identifiers


def value_name(grade: str) -> str:
    return grade.lower().replace("+", "_plus").replace("-", "_minus") + "_or_better"


def bracketed(text: str) -> str:
    return f"({text})" if " " in text else text


def all_of(parts: Iterable[str]) -> str:
    kept = list(dict.fromkeys(filter(None, parts)))
    return " and ".join(f"({part})" if " or " in part and len(kept) > 1 else part for part in kept)


def any_of(parts: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(filter(None, parts)))


def weighted(terms: Iterable[tuple[float, str]]) -> str:
    parts = (
        bracketed(term) if weight == 1 else f"{weight:g} * {bracketed(term)}"
        for weight, term in terms
        if weight
    )
    return " + ".join(parts) or "0"


class Vocabulary:
    """Says that a course is passed, and collects the defines that other expressions are built from."""

    def __init__(self, programme: Programme, names: Identifiers) -> None:
        self.programme, self.entries, self._names = programme, programme.entries, names
        self.defines: dict[str, str] = {}
        self.labels: dict[str, str] = {}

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
