"""The usual order: a plan for a student who passes everything, and the priorities that follow from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tutor import limits
from tutor.degree.catalog.calendar import Calendar
from tutor.degree.catalog.entries import Entries, Entry, labels
from tutor.degree.catalog.inference import is_first_requirement, is_introductory, part_before
from tutor.degree.catalog.links import is_ready
from tutor.degree.catalog.selection import Selection
from tutor.degree.catalog.standing import Standing
from tutor.degree.credit import is_free_slot
from tutor.degree.curriculum import Requirement, reached, total_credits
from tutor.errors import DomainError

# How many terms earlier a course is wanted: for each later link in its chain, for each course that builds on
# it, if missing it means waiting a year, and if it carries on from a course that should still be fresh.
_CHAIN_LEAD, _OPENING_LEAD, _SEASON_LEAD, _SEQUEL_LEAD = 0.6, 0.12, 1.0, 1.2


@dataclass(frozen=True)
class Scheduler:
    entries: Entries
    planned: frozenset[str]
    chain: Mapping[str, int]
    standings: Mapping[str, Standing]
    calendar: Calendar
    file: str

    def usual_terms(self) -> dict[str, int]:
        """For the planned courses. A term that the file states is kept."""
        self._check_seasons()
        placed: dict[str, int] = {}
        term = idle = 0
        while waiting := [
            e for name, e in self.entries.items() if name in self.planned and name not in placed
        ]:
            term += 1
            taken = self._fill(term, waiting, placed)
            placed |= dict.fromkeys(taken, term)
            idle = 0 if taken else idle + 1
            if idle > limits.TERMS:
                cause = f"{labels(waiting[:5])} can never be taken, given the seasons and the credit cap."
                raise DomainError(self.file, waiting[0].row, cause)
        return {name: self.entries[name].usual_term or term for name, term in placed.items()}

    def _check_seasons(self) -> None:
        for name, entry in self.entries.items():
            for other in (self.entries[other] for other in entry.corequisites):
                is_apart = entry.offered and other.offered and not set(entry.offered) & set(other.offered)
                if is_apart and name in other.corequisites:
                    cause = (
                        f"{entry.label} and {other.label} must be taken together, but never run in the same"
                        " term."
                    )
                    raise DomainError(self.file, entry.row, cause)

    def _is_filler(self, entry: Entry) -> bool:
        return (
            bool(entry.slot)
            and self.chain[entry.name] == 1
            and not (entry.is_capstone or is_introductory(entry))
        )

    def _latest(self, entry: Entry) -> int:
        return self.calendar.terms + 1 - self.chain[entry.name]

    @cached_property
    def _leads(self) -> dict[str, float]:
        opens: dict[str, list[str]] = {name: [] for name in self.entries}
        for name in self.planned:
            for earlier in (*self.entries[name].before, *self.entries[name].corequisites):
                opens[earlier].append(name)
        leads = {
            name: _CHAIN_LEAD * (self.chain[name] - 1)
            + _OPENING_LEAD * min(len(reached([name], opens.__getitem__)) - 1, 12)
            + _SEASON_LEAD * bool(self.entries[name].offered)
            + _SEQUEL_LEAD * bool(part_before(self.entries[name], self.entries))
            for name in self.planned
        }
        # A subject's first course comes no later than the others, even if none of them names it.
        subjects: dict[str, list[Entry]] = {}
        for name, entry in self.entries.items():
            if name in self.planned and entry.code:
                subjects.setdefault(entry.prefix, []).append(entry)
        for courses in subjects.values():
            first = min(courses, key=lambda entry: (entry.level, entry.number))
            if is_introductory(first) and not first.before:
                leads[first.name] = max(leads[entry.name] for entry in courses)
        return leads

    def _due(self, entry: Entry) -> float:
        """The term by which its level, or what waits on it, wants it taken."""
        by_level = (entry.level - 0.25) * self.calendar.terms / 4 + entry.is_capstone
        if is_introductory(entry) and not entry.before:
            by_level = 1
        return entry.usual_term or min(by_level - self._leads[entry.name], self._latest(entry) - 1)

    def _group(self, entry: Entry, term: int, placed: Mapping[str, int], credits: float) -> list[Entry]:
        """The course with its corequisites, or nothing if any of them can't be taken in this term."""
        season = self.calendar.seasons[(term - 1) % len(self.calendar.seasons)]
        group = [entry, *(self.entries[other] for other in entry.corequisites if other not in placed)]
        is_open = all(
            is_ready(member, placed.__contains__)
            and season in (member.offered or [season])
            and self.standings.get(member.name, Standing(0)).holds(credits, term)
            for member in group
        )
        return group if is_open else []

    def _fill(self, term: int, waiting: list[Entry], placed: Mapping[str, int]) -> list[str]:
        """What can't wait, then this term's share of the slots, then the rest as they fall due."""
        done = total_credits(self.entries[name] for name in placed)
        terms_left = max(self.calendar.terms - term + 1, 1)
        load = min(total_credits(waiting) / terms_left, self.calendar.cap)
        fillers = sorted(filter(self._is_filler, waiting), key=self._filler_order)
        named = sorted((entry for entry in waiting if not self._is_filler(entry)), key=self._due)
        urgent = [
            entry
            for entry in named
            if self._latest(entry) <= term + 1 < self.calendar.terms
            or entry.usual_term == term
            or (is_first_requirement(entry) and not entry.usual_term)
        ]
        taken: dict[str, Entry] = {}

        def take(candidates: Sequence[Entry], up_to: float) -> None:
            for entry in candidates:
                group = {member.name: member for member in self._group(entry, term, placed, done)}
                before, after = total_credits(taken.values()), total_credits((taken | group).values())
                if after <= self.calendar.cap and ((before + after) / 2 <= up_to or not before):
                    taken.update(group)

        take(urgent, self.calendar.cap)
        slots = total_credits(
            e for name, e in self.entries.items() if name in self.planned and self._is_filler(e)
        )
        share = max(total_credits(fillers) - slots * (terms_left - 1) / self.calendar.terms, 0)
        take([entry for entry in named if self._due(entry) <= term], load - min(share, load / 5))
        take(fillers, min(total_credits(taken.values()) + share, load + 1))
        take([entry for entry in named if self._due(entry) <= term + 2], load)
        take([*fillers, *named], load)
        return list(taken)

    def _filler_order(self, entry: Entry) -> tuple[float, ...]:
        """The kinds of slot take turns. Free electives lag, as they are better chosen later."""
        kind = [other.name for other in self.entries.values() if other.slot == entry.slot]
        turn = (kind.index(entry.name) + 0.5) / len(kind)
        return (entry.usual_term or 0, turn + 0.5 * (is_free_slot(entry) or entry.level > 2))

    def priorities(
        self, usual: Mapping[str, int], requirements: Sequence[Requirement], selection: Selection
    ) -> dict[str, int]:
        """A rank for every course, the highest first. An unplanned option ranks with the last planned one."""
        place = {name: term - self._leads[name] for name, term in usual.items()}
        for requirement in requirements:
            planned = [option for option in requirement.options if usual.keys() >= set(option)]
            last = max(planned, key=lambda option: place[option[-1]])
            for option in requirement.options:
                for at, name in enumerate(option):
                    place.setdefault(name, place[last[min(at, len(last) - 1)]] + 0.5)

        def own_key(name: str) -> tuple[bool, float, bool]:
            is_filler = self._is_filler(self.entries[name])
            return name not in selection.gateways, place.get(name, self.calendar.terms), is_filler

        def key(name: str) -> tuple[bool, float, bool]:
            """Once begun, a sequence keeps its rank."""
            parts = reached([name], lambda later: filter(None, [selection.sequels.get(later)]))
            return min(map(own_key, parts))

        return {name: len(self.entries) - at for at, name in enumerate(sorted(self.entries, key=key))}
