"""The failures that would cost most, what to do after one, and what the chances rest on."""

from collections.abc import Sequence

from tutor.degree.curriculum import Course
from tutor.degree.explain.prospects import Risks
from tutor.degree.planning.odds import Risk
from tutor.degree.planning.plan import Plan
from tutor.degree.requests.plan import ReshapePlan
from tutor.degree.standpoint import Standpoint
from tutor.degree.wording.change import NOTICEABLE
from tutor.degree.wording.phrases import asking, bare_chance, chance, finishing_by, names
from tutor.language.blocks import Block, Table
from tutor.language.grammar import amount, bullets, counted, paragraph, sentence
from tutor.language.wording import figures
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import layer
from tutor.language.wording.speech import Speech, Voice

_MOST_SHOWN = 4
_MOST_ASKED = 3


def assumed_rates(at: Standpoint, voice: Voice) -> str:
    """Where no chance rests on data."""
    courses = at.curriculum.courses.values()
    rates = {each.pass_rate for each in courses if each.pass_rate is not None}
    if any(each.observed for each in courses) or not rates:
        return ""
    assumed = (
        f"that {figures.percent(*rates)} of students pass each course"
        if len(rates) == 1
        else "the pass rates"
    )
    return voice.once("assumed rates", f"With no grade data, I assume {assumed}.")


def _course(at: Standpoint, risk: Risk) -> Course:
    return at.curriculum.courses[risk.course]


def _effect(at: Standpoint, risk: Risk) -> str:
    plan, what = at.plan, f"chance of {finishing_by(at.plan.target)}"
    if risk.on_time_if_passed - risk.on_time_if_failed >= NOTICEABLE:
        passed, failed = (
            bare_chance(each, f"the {what}") for each in (risk.on_time_if_passed, risk.on_time_if_failed)
        )
        return f"Pass it, and your {what} is {passed}; fail it, and it is {failed}."
    fallback = risk.fallback()
    if isinstance(fallback, Plan) and fallback.final and plan.final and fallback.final > plan.final:
        return f"Failing it would move graduation from {plan.final} to {fallback.final}."
    return "Failing it once would not by itself delay you."


def _fallback(at: Standpoint, risk: Risk) -> str:
    """A verb phrase."""
    plan = risk.fallback()
    if not isinstance(plan, Plan) or not plan.final:
        return "need a new plan"
    again = plan.term_of.get(risk.course)
    others = at.named(tuple(name for name in plan.term_of if name not in at.plan.term_of))
    step = f"retake it in {again}" if again else f"take {names(others) or 'another course'} instead"
    return f"{step} and {'still ' * (plan.final == at.plan.final)}graduate in {plan.final}"


def ranking(at: Standpoint, ranked: Sequence[Risk], most: int = 10) -> list[Block]:
    if not ranked:
        return []
    width = 4 if at.plan.is_on_time else 3
    rows = (
        (
            _course(at, each).label,
            str(each.term),
            bare_chance(each.fail_chance),
            bare_chance(each.on_time_if_failed),
        )
        for each in ranked[:most]
    )
    return [
        Table(
            ("course", "planned", "chance of failing", "on time if failed")[:width],
            tuple(row[:width] for row in rows),
        )
    ]


def relevance(found: Risks, voice: Voice) -> Speech:
    at, ranked = found.at, found.ranked
    top = _course(at, ranked[0])
    suggestions = [
        f"what if I fail {top.code}?" * bool(top.code),
        asking(voice, ReshapePlan("safer", supposed=True)),
        ask.MORE,
    ]
    layers = [layer("risks", lambda: ranking(at, ranked))]
    if found.asked:
        asked = sorted(
            found.asked,
            key=lambda each: next((n for n, r in enumerate(ranked) if r.course == each.name), len(ranked)),
        )
        return Speech([_mattering(found, each) for each in asked[:_MOST_ASKED]], suggestions, layers)
    clean = 1.0
    for each in at.plan.term_of:
        clean *= at.odds.pass_chances.get(each, 1.0)
    text = paragraph(
        f"What matters most is passing {names([top])} in {ranked[0].term}.",
        _effect(at, ranked[0]),
        f"The chance of passing all {len(at.plan.term_of)} of your courses at the first try is {chance(clean)}, and these failures cost most:"
        if ranked[1:]
        else "",
    )
    return Speech(
        [text, *(ranking(at, ranked, _MOST_SHOWN) if ranked[1:] else ()), assumed_rates(at, voice)],
        suggestions,
        layers,
    )


def _mattering(found: Risks, course: Course) -> str:
    at = found.at
    place, risk = next(
        ((n, each) for n, each in enumerate(found.ranked, 1) if _course(at, each).label == course.label),
        (0, None),
    )
    if risk is None:
        return f"{course.label} is {'passed already' if at.student.has_passed(course.name) else 'not in the plan'}, so nothing more hangs on it."
    rank = "is your biggest risk" if place == 1 else f"ranks {place} of {len(found.ranked)} among your risks"
    return paragraph(sentence(f"{course.label} {rank}"), _effect(at, risk))


def turning_points(found: Risks, voice: Voice) -> Speech:
    at = found.at
    others = (
        "So would a term away, a different load, or a course that is full: tell me, and I will plan again."
    )
    items = (
        f"Fail {names([_course(at, each)])}, and you would {_fallback(at, each)}" for each in found.ranked
    )
    if not found.ranked:
        return Speech([others.replace("So would a", "A").replace(":", " would change the plan:")], [ask.PLAN])
    code = _course(at, found.ranked[0]).code
    return Speech(
        [bullets("A failed course would change the plan:", items), others],
        [f"what if I fail {code}?" * bool(code), ask.MATTERS],
    )


def confidence(at: Standpoint, voice: Voice) -> Speech:
    curriculum, odds = at.curriculum, at.odds
    planned = at.named(tuple(at.plan.term_of))
    observed = [each for each in planned if each.observed]
    source = f" from {curriculum.rates_from}" * bool(curriculum.rates_from)
    rates = "Every pass rate is assumed, as I have no grade data"
    if observed:
        rest = f"; the other {len(planned) - len(observed)} are assumed" * (observed != planned)
        rates = f"The pass rates of {counted(len(observed), 'planned course')} come from {amount(sum(each.observed or 0 for each in observed), 'grade')}{source.replace(' from grades', '')}{rest}"
    inferred = any(each.follows or (each.standing and each.standing.inferred) for each in planned)
    items = [
        f"They come from simulating {odds.runs:,} students who follow my advice, which is good to {figures.percent(max(round(odds.margin, 2), 0.01)).removesuffix('%')} in a hundred either way",
        rates,
        f"I adjust them to your grades, which average {figures.number(odds.gpa, 3)}"
        if odds.gpa is not None
        else "I have none of your grades, so I take you for an average student",
        "I assume that you stay enrolled, that courses have seats and don't clash, and that a heavy term is no harder to pass",
    ]
    sure = (
        "The plan keeps every rule that I know"
        + ", though I inferred some of the order from course numbers and titles" * inferred
    )
    return Speech([bullets(f"{sure}. The chances are rougher:", items)], [ask.MATTERS, ask.PLAN])
