"""A curriculum → the text of a degree file, with each rule once and nothing that goes without saying."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from statistics import mode

from tutor.degree.codes import code_key
from tutor.degree.compiler.names import RESERVED, new_course_names
from tutor.degree.curriculum import Course, Curriculum, GpaEffect, Rates, Requirement
from tutor.degree.document.keys import PLAIN_CODE, implied_by, scaled
from tutor.degree.grades import LETTERS
from tutor.degree.levels import with_levels
from tutor.degree.needs import YEAR_NAMES, Needs, Standing
from tutor.importers.domain_text import Identifiers, domain_text

_HOW_TO_EDIT = (
    "Edit it freely: `mdp-tutor check FILE` names any fault, and docs/catalogues.md lists the keys."
)


def degree_text(curriculum: Curriculum, comment: str) -> str:
    writer = _Writer(curriculum)
    document = {
        "format": 1,
        "title": curriculum.title,
        "about": curriculum.about,
        "contact": curriculum.contact,
        "seasons": ", ".join(curriculum.seasons),
        "terms": curriculum.terms,
        "usual_load": curriculum.usual_load,
        "max_load": curriculum.max_load,
        "summer_load": curriculum.summer_load,
        "passing_grade": curriculum.passing_grade,
        "retakes": curriculum.retakes,
        "rates_from": curriculum.rates_from,
        "gpa_effect": asdict(curriculum.gpa_effect) if curriculum.gpa_effect != GpaEffect() else None,
        "usual_rates": _rates(writer.usual) if writer.usual else None,
        "standings": {YEAR_NAMES[year]: standing.credits for year, standing in sorted(writer.years.items())},
        "requirements": {each.label: writer.requirement(each) for each in curriculum.requirements},
        "courses": {key: writer.entry(key, run) for key, run in writer.runs.items()},
    }
    return domain_text(document, f"{comment.strip()} {_HOW_TO_EDIT}")


def _rates(rates: Rates) -> dict[str, object]:
    chances = {grade: f"{chance * 100:.6g}%" for grade, chance in (("pass", rates.passing), *rates.at_least)}
    return chances | {"observed": rates.observed}


def _usual_rates(assumed: list[Rates]) -> Rates | None:
    """The commonest assumed pass rate, with each higher grade that a rule reads."""
    if not assumed:
        return None
    passing = mode(rates.passing for rates in assumed)
    higher = dict(pair for rates in assumed if rates.passing == passing for pair in rates.at_least)
    return Rates(passing, tuple((grade, higher[grade]) for grade in LETTERS if grade in higher))


def _standings(needs: Needs) -> list[Standing]:
    return [needs.standing] if needs.standing else [each for part in needs.parts for each in _standings(part)]


class _Writer:
    def __init__(self, curriculum: Curriculum) -> None:
        self._curriculum, self._courses = curriculum, curriculum.courses
        self._names, self._inferred = Identifiers(RESERVED), with_levels(curriculum.courses)
        courses = curriculum.courses.values()
        self.usual = _usual_rates([c.rates for c in courses if c.rates and not c.rates.observed])
        stated = [each for course in courses for each in (*_standings(course.needs), course.standing) if each]
        self.years = {standing.year: standing for standing in stated if standing.year}
        self.runs = self._runs()
        self._keys = {run[0].name: key for key, run in self.runs.items()}

    def _runs(self) -> dict[str, list[Course]]:
        """Each entry's courses by its key. The slots of a row are one entry, unless a rule names them."""
        courses = self._courses.values()
        named = {name for each in self._curriculum.requirements for name in each.courses}
        for course in courses:
            named.update((x.course for x in course.needs.leaves()), course.follows, course.corequisites)
            named.update(course.excludes, course.not_with)

        def likeness(course: Course) -> Course:
            return course if course.name in named else replace(course, name="", action="", credits=0)

        rows: list[list[Course]] = []
        for course in courses:
            if course.split_off and likeness(course) == likeness(rows[-1][0]):
                rows[-1].append(course)
            else:
                rows.append([course])
        runs: dict[str, list[Course]] = {}
        copies: Counter[str] = Counter()
        for run in rows:
            course = run[0]
            key = label = (course.code or course.slot or course.title or course.name).replace('"', "'")
            while copies[code_key(key)]:
                copies[code_key(label)] += 1
                key = f"{label} ({copies[code_key(label)]})"
            copies[code_key(key)] += 1
            runs[key] = run
        return runs

    def _listed(self, names: Iterable[str]) -> list[str]:
        return [self._keys[name] for name in names]

    def requirement(self, requirement: Requirement) -> dict[str, object]:
        options = [self._listed(option) for option in requirement.options]
        return {
            requirement.unit: requirement.need,
            "from": [option if len(option) > 1 else option[0] for option in options],
            "shares_with": [label for label in requirement.shares if label > requirement.label] or None,
        }

    def entry(self, key: str, run: list[Course]) -> Mapping[str, object]:
        course = run[0]
        is_slot = bool(course.slot) and not course.code
        implied, inferred = implied_by(key, is_slot), self._inferred[course.name]
        names = [
            new_course_names(each.code, replace(each, name=key, summer=False).label, self._names)
            for each in run
        ]
        is_listed = any(course.name in each.courses for each in self._curriculum.requirements)
        differing = {
            "name": (course.name, names[0][0] if len(run) == 1 else course.name),
            **{
                field: (getattr(course, field), getattr(implied, field))
                for field in ("code", "title", "slot")
            },
            "required": (course.required, not is_listed),
            "level": (course.level, inferred.level),
            "capstone": (course.capstone, inferred.capstone),
        }
        sizes = [f"{c.credits:g}" + (f" to {c.most_credits:g}" if c.most_credits else "") for c in run]
        facts = {
            "slots" if is_slot else "credits": sizes if is_slot else sizes[0],
            "area": course.area,
            "repeatable": course.repeatable,
            "spans_terms": course.span > 1 and course.span,
            "offered": self._offered(course),
            "term": course.stated_term,
            **self._rules(course),
            "unchecked": course.unread,
            **self._odds(course),
            "details": dict(course.details),
        }
        stated = {field: value for field, (value, usual) in differing.items() if value != usual}
        stated |= {field: fact for field, fact in facts.items() if fact}
        return {field: stated[field] for field in sorted(stated, key=lambda field: field != "title")}

    def _offered(self, course: Course) -> str:
        if course.summer:
            return "summer"
        seasons = course.offered or (self._curriculum.seasons if course.in_summer is not None else ())
        return ", ".join(dict.fromkeys((*seasons, *["summer"] * bool(course.in_summer))))

    def _rules(self, course: Course) -> dict[str, object]:
        standing = course.standing
        stated = standing if standing and not (standing.inferred or standing.term) else None
        return {
            "needs": self._needs(course.needs),
            "corequisites": self._listed(
                name for name, is_strict in course.stated_corequisites if not is_strict
            ),
            "together_with": self._listed(
                name for name, is_strict in course.stated_corequisites if is_strict
            ),
            "excludes": self._listed(name for name in course.excludes if name > course.name),
            "not_with": self._listed(name for name in course.not_with if name > course.name),
            "standing": stated
            and (YEAR_NAMES[stated.year] if stated.year else f"{stated.credits:g} credits"),
            "earliest_term": standing and standing.term,
            "assumed_standing": standing and standing.inferred and f"{standing.credits:g} credits",
            "assumed_after": self._listed(course.follows),
            "lab_of": course.lecture and self._keys[course.lecture],
        }

    def _needs(self, needs: Needs) -> str:
        def spelt(leaf: Needs) -> Needs:
            if leaf.standing:
                year = leaf.standing.year
                return Needs(f"{YEAR_NAMES[year]} standing" if year else f"{leaf.standing.credits:g} credits")
            key = self._keys[leaf.course]
            marks = f" ({leaf.grade} or better)" * bool(leaf.grade) + " (or concurrent)" * leaf.concurrent
            return Needs((key if PLAIN_CODE.fullmatch(key) else f'"{key}"') + marks)

        return needs.mapped(spelt).written(lambda leaf: leaf.course)

    def _odds(self, course: Course) -> dict[str, object]:
        rates, after = course.rates, course.dependence
        stated = _rates(rates) if rates else None
        spread = scaled(self.usual, rates.passing).at_least if rates and self.usual else ()
        if rates and stated and self.usual and not rates.observed and set(rates.at_least) <= set(spread):
            stated = {"pass": stated["pass"]} if rates.passing != self.usual.passing else None
        return {
            "rates": stated,
            "rates_after": after
            and {
                "course": self._keys[after.prerequisite],
                "good": _rates(after.after_good),
                "weak": _rates(after.after_weak),
            },
        }
