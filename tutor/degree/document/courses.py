"""Reading the `courses` of a degree file."""

from collections.abc import Mapping
from dataclasses import replace

from tutor import limits
from tutor.degree.codes import code_key, code_keys
from tutor.degree.compiler.names import RESERVED, new_course_names
from tutor.degree.curriculum import Course, Curriculum, Dependence, Rates
from tutor.degree.document.keys import implied_by
from tutor.degree.document.values import between, credits_range, read_rates, seasons_in, up_to
from tutor.degree.levels import with_levels, with_order_hints
from tutor.degree.links import as_stated, linked, standing_of_term, with_needs
from tutor.degree.needs import YEAR_NAMES, Needs, Standing
from tutor.degree.prerequisites import BracketError, read_prerequisites
from tutor.errors import TooLargeError, did_you_mean
from tutor.importers.domain_text import Identifiers
from tutor.model.document import Node

_WORDS = {"code": "code", "title": "title", "slot": "slot", "area": "area", "unchecked": "unread"}
_LISTS = {
    "corequisites": "corequisites",
    "excludes": "excludes",
    "not_with": "not_with",
    "assumed_after": "follows",
}
_KEYS = (
    *_WORDS,
    *_LISTS,
    *(
        "name",
        "slots",
        "credits",
        "required",
        "repeatable",
        "spans_terms",
        "offered",
        "term",
        "level",
        "capstone",
    ),
    *("needs", "together_with", "lab_of", "standing", "earliest_term", "assumed_standing"),
    *("rates", "rates_after", "details"),
)
Fields = Mapping[str, Node]


class CourseReader:
    """Names every course first, so that a rule may name one that comes later."""

    def __init__(self, section: Node, degree: Curriculum, years: Mapping[int, float], usual: Rates) -> None:
        self._degree, self._years, self._usual = degree, years, usual
        self.keys: dict[str, Node] = {}  # each course's, by its name
        self._found: dict[str, Fields] = {}
        self._courses: dict[str, Course] = {}
        self._named: dict[str, list[str]] = {}  # by `code_key`
        names = Identifiers(RESERVED)
        for key, node in section.entries():
            with node.noting():
                self._add(key, node.fields(*_KEYS), names)
        codes = {key: name for name, c in reversed(self._courses.items()) for key in code_keys(c.code) if key}
        self._named = {key: [name] for key, name in codes.items()} | self._named
        self._known = {key: names[0] for key, names in self._named.items()}

    def _add(self, key: Node, found: Fields, names: Identifiers) -> None:
        if same := self._named.get(code_key(key.text())):
            raise key.error(f"'{key.text()}' is repeated; it is first on line {self.keys[same[0]].line}.")
        words = {field: found[word].words() for word, field in _WORDS.items() if word in found}
        course = replace(implied_by(key.words(), "slots" in found), name=key.words(), **words)  # type: ignore[arg-type]
        if ("credits" in found) == ("slots" in found) or ("slots" in found and not found["slots"].is_list):
            how = "as 'credits: 3', or as 'slots: [3, 3]' for courses of the student's choice"
            raise key.error(f"Say how many credits {course.label} is, {how}.")
        for at, size in enumerate(found["slots"].list() if "slots" in found else [found["credits"]]):
            if len(self._courses) >= limits.COURSES:
                raise TooLargeError(f"{key.file} is over the limit of {limits.COURSES:,} courses.")
            least, most = credits_range(size)
            name, action = new_course_names(
                *(("", found["name"].text()) if "name" in found else (course.code, course.label)), names
            )
            self._courses[name] = replace(
                course, name=name, action=action, credits=least, most_credits=most, split_off=at > 0
            )
            self.keys[name], self._found[name] = key, found
            self._named.setdefault(code_key(key.text()), []).append(name)

    def named(self, node: Node) -> list[str]:
        """The course under this key, or each of the slots."""
        if code_key(node.text()) not in self._named:
            hint = did_you_mean(node.text(), (key.text() for key in self.keys.values()))
            raise node.error(f"There is no course '{node.text():.60}'.{hint}")
        return self._named[code_key(node.text())]

    def _listed(self, node: Node | None) -> tuple[str, ...]:
        return tuple(name for item in (node.list() if node else ()) for name in self.named(item))

    def courses(self, options: set[str]) -> dict[str, Course]:
        """`options` are the courses that requirements list, which are not required unless they say so."""
        courses, strict = dict(self._courses), list[tuple[str, str]]()
        for name, found in self._found.items():
            with self.keys[name].noting():
                course = self._with_facts(replace(courses[name], required=name not in options), found)
                courses[name] = self._with_rules(self._with_rates(course, found), found)
                strict += [(name, other) for other in self._listed(found.get("together_with"))]
        for name, other in strict:
            courses[name] = replace(courses[name], corequisites=(*courses[name].corequisites, other))
        labs = [(name, course.lecture) for name, course in courses.items() if course.lecture]
        courses = with_levels(linked(as_stated(courses, strict), labs))
        for name, found in self._found.items():
            if "level" in found:
                courses[name] = replace(courses[name], level=up_to(found["level"], 4))
            if "capstone" in found:
                courses[name] = replace(courses[name], capstone=found["capstone"].truth())
        return with_order_hints(courses)

    def _with_facts(self, course: Course, found: Fields) -> Course:
        details = found["details"].items() if "details" in found else ()
        course = replace(
            course,
            required=found["required"].truth() if "required" in found else course.required,
            repeatable="repeatable" in found and found["repeatable"].truth(),
            span=up_to(found["spans_terms"], 4) if "spans_terms" in found else 1,
            stated_term=up_to(found["term"], limits.TERMS - 1) if "term" in found else None,
            details=tuple((heading, node.words()) for heading, node in details),
        )
        return self._with_seasons(course, found["offered"]) if "offered" in found else course

    def _with_seasons(self, course: Course, node: Node) -> Course:
        named, year = seasons_in(node), self._degree.seasons
        offered = tuple(season for season in year if season in named)
        if named == ["summer"] and not offered:
            return replace(course, offered=year[-1:] * (len(year) > 1), summer=True, in_summer=True)
        if named and not offered and course.required:
            raise node.error(f"{course.label} runs in none of the degree's seasons: {', '.join(year)}.")
        in_summer = "summer" in named if named else None
        return replace(
            course, offered=() if offered == year else offered or tuple(named), in_summer=in_summer
        )

    def _with_rates(self, course: Course, found: Fields) -> Course:
        def rates(node: Node) -> Rates:
            return read_rates(node, self._usual, self._degree.passing_grade)

        course = replace(course, rates=rates(found["rates"]) if "rates" in found else self._usual)
        if "rates_after" not in found:
            return course
        after = found["rates_after"].fields(required=("course", "good", "weak"))
        dependence = Dependence(self.named(after["course"])[0], rates(after["good"]), rates(after["weak"]))
        return replace(course, dependence=dependence)

    def _with_rules(self, course: Course, found: Fields) -> Course:
        course = replace(
            course,
            **{field: self._listed(found.get(key)) for key, field in _LISTS.items()},  # type: ignore[arg-type]
            lecture=self.named(found["lab_of"])[0] if "lab_of" in found else "",
            standing=self._standing(found),
        )
        if course.name in (*course.excludes, *course.not_with):
            raise self.keys[course.name].error(f"{course.label} can't exclude itself.")
        if "needs" not in found:
            return course
        return with_needs(course, self._needs(found["needs"], course), self._degree.passing_grade)

    def _standing(self, found: Fields) -> Standing | None:
        if "standing" in found and "earliest_term" in found:
            raise found["standing"].error("Beside an earliest_term, write the standing under 'needs'.")
        if "earliest_term" in found:
            term = up_to(found["earliest_term"], limits.TERMS - 1)
            return (
                standing_of_term(term, self._degree.usual_load, self._degree.max_load) if term > 1 else None
            )
        if not (node := found.get("standing") or found.get("assumed_standing")):
            return None
        text = node.words().lower().removesuffix(" standing")
        if year := next((year for year in self._years if YEAR_NAMES[year] == text), None):
            return Standing(self._years[year], year=year)
        if not text[:1].isdigit():
            raise node.error(f"A standing is sophomore, junior, senior or so many credits; not '{text:.40}'.")
        credits = between(replace(node, content=text.removesuffix(" credits")), 0, 2000)
        return Standing(credits, inferred="standing" not in found)

    def _needs(self, node: Node, course: Course) -> Needs:
        """Unlike a spreadsheet's cell, it must be understood whole."""
        text = " and ".join(f"({part.words()})" for part in node.list()) if node.is_list else node.words()
        if len(text) > limits.NEEDS_CHARACTERS:
            raise node.error(f"'needs' is over the limit of {limits.NEEDS_CHARACTERS:,} characters.")
        try:
            reading = read_prerequisites(text, self._known, course.name)
        except BracketError as error:
            raise node.error(str(error)) from error
        if reading.unlisted:
            self.named(replace(node, content=reading.unlisted[0]))
        if reading.is_ambiguous:
            raise node.error(f"Put brackets in '{text:.80}', to show how 'and' and 'or' are grouped.")
        if not reading.is_whole or reading.related:
            raise node.error(
                f"I can't read all of '{text:.80}'. Write it as 'CS 101 (C or better) and (MA 120 or junior"
                " standing)'. Antirequisites go under 'excludes', and conditions in words under 'unchecked'."
            )
        return reading.needs.mapped(
            lambda x: (
                Needs(standing=Standing(self._years[year], year=year))
                if (year := x.standing and x.standing.year)
                else x
            )
        )
