"""When a course is open to a student, and when it is still wanted."""

from functools import cached_property

from tutor.degree.catalog.choices import Choices, has_sequences
from tutor.degree.catalog.entries import Entry
from tutor.degree.catalog.expressions import Vocabulary, all_of, any_of, bracketed
from tutor.degree.catalog.programme import Programme
from tutor.degree.curriculum import Needs, reached
from tutor.importers.domain_text import Identifiers


class Conditions(Vocabulary):
    def __init__(self, programme: Programme, names: Identifiers) -> None:
        super().__init__(programme, names)
        self.choices = Choices(self)
        self._demands: dict[str, str] = {}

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
        return any_of([*self.choices.wishes(name), self._demand(name)]) or "false"

    @cached_property
    def _waiting(self) -> dict[str, list[tuple[str, Needs, Needs]]]:
        """For each course, those that the rule of thumb reaches by way of it, with the part that it meets."""
        selection = self.programme.selection
        sequences = (r.courses for r in self.programme.requirements if has_sequences(r))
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
                        *(f"not {bracketed(self.holds(x))}" for x in (leaf, part)),
                    ]
                )
                for later, leaf, part in self._waiting.get(name, ())
                if (wanted := self.is_wanted(later)) != "false"
            ]
            if cases:
                label = f"{self.entries[name].label} being needed for a later course"
                self._demands[name] = self.define(f"{name}_needed", any_of(cases), label)
        return self._demands[name]

    def _is_needed_otherwise(self, name: str) -> bool:
        """Whether the course may be needed even when the requirements that list it have no room for it."""
        wishes = self.choices.wishes
        served = reached([name], lambda earlier: [later for later, _, _ in self._waiting.get(earlier, ())])
        is_retaken = name in self.grades
        return is_retaken or any(self.entries[x].required or wishes(x) != wishes(name) for x in served)

    def choice_caps(self) -> list[str]:
        needed = set(filter(self._is_needed_otherwise, self.entries))
        for name, entry in self.entries.items():
            needed |= {other for other in entry.corequisites if name not in self.entries[other].corequisites}
        return self.choices.caps(needed)
