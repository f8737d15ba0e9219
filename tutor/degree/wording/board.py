"""The plan as a board."""

from collections.abc import Collection

from tutor.degree.curriculum import Course, reached
from tutor.degree.explain.change import outlook
from tutor.degree.explain.requirements import Part, parts
from tutor.degree.planning.plan import PlannedTerm
from tutor.degree.requests.plan import PlaceCourse, ShowTerm
from tutor.degree.standpoint import Standpoint
from tutor.degree.student import dated
from tutor.degree.wording.edits import AWAY
from tutor.degree.wording.phrases import bare_chance, credits, names, titled
from tutor.language.blocks import Bar, Bars
from tutor.language.board import Board, Card, Column
from tutor.language.canonical import canonical
from tutor.language.grammar import paragraph


def board(at: Standpoint, moved: Collection[str]) -> Board:
    terms = at.plan.terms
    whens = [dated(each.term) for each in terms]
    columns = [
        Column(str(each.term), _load(each), _cards(at, each, moved), canonical(ShowTerm(when), at.domain))
        for each, when in zip(terms, whens, strict=True)
    ]
    if terms:  # so that a course can be put off beyond the end
        whens.append(dated(later := terms[-1].term.next(at.curriculum.seasons)))
        columns.append(Column(str(later), "", (), canonical(ShowTerm(whens[-1]), at.domain)))

    def move(name: str, column: int) -> str:
        return canonical(PlaceCourse((at.curriculum.courses[name].action,), whens[column]), at.domain)

    progress = Bars(
        tuple(Bar(part_name(each), each.done / each.need, part_figure(each)) for each in parts(at))
    )
    return Board(progress, tuple(columns), summary(at), len(at.curriculum.seasons), move)


def part_name(part: Part) -> str:
    return part.label or "Required courses"


def part_figure(part: Part) -> str:
    return f"{part.done:g}/{part.need:g}{' cr' * (part.unit == 'credits')}"


def summary(at: Standpoint) -> str:
    found = outlook(at)
    if found.final is None:
        return "Nothing is left to take."
    return f"Ends {found.final}; {bare_chance(found.as_planned)} chance of finishing by then."


def _load(term: PlannedTerm) -> str:
    return " ".join(filter(None, [AWAY.get(term.away, ""), f"{term.credits:g} cr" * bool(term.courses)]))


def _cards(at: Standpoint, term: PlannedTerm, moved: Collection[str]) -> tuple[Card, ...]:
    courses, outside = at.curriculum.courses, {name: filler.course for name, filler in at.plan.filled}

    def card(course: Course) -> Card:
        earlier = reached(course.before, lambda name: courses[name].before)
        later = [courses[name] for name in at.curriculum.opens[course.name] if name in at.plan.term_of]
        note = paragraph(
            f"{titled(course)}, {credits(course.credits)}.",
            f"Needs {at.curriculum.words(course.needs)}." if course.needs else "",
            f"Opens {names(later, most=5)}." if later else "",
        )
        return Card(
            course.name,
            outside.get(course.name, course.label),
            titled(course).removeprefix(course.label).strip(),
            f"{course.credits / course.span:g}",
            note,
            course.name in moved,
            frozenset([*earlier, *at.curriculum.leads_to(course.name)]),
        )

    return tuple(map(card, at.named(term.courses)))
