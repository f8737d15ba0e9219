"""The reasons for a term's courses, in terms of graduating."""

from dataclasses import dataclass

from tutor.dialogue.scene import Scene
from tutor.explain.graduation import graduation, stakes
from tutor.language import courses
from tutor.language.grammar import listing, paragraph, sentence
from tutor.model.credit import with_waiver
from tutor.model.variables import State
from tutor.planning.interface import Option

_MOST_COURSES_EXPLAINED = 2


def course_reasons(
    scene: Scene, asked: tuple[int, Option] | None = None, most: int = _MOST_COURSES_EXPLAINED
) -> str:
    """What it costs to put off the costliest courses, or else one `asked` with the best choice without it."""
    if asked:
        return _putting_off(scene, *asked)
    if scene.domain.ended(_with_all_passed(scene)):
        return "That is all that you have left: pass it, and you graduate."
    at_stake = stakes(scene.ranking)
    # Courses that go together are put off together, and are explained once.
    costly = {
        other: action for action, other in reversed(at_stake) if not other.tied and other in scene.valued
    }
    order = sorted(
        costly,
        key=lambda other: (any(each.slot for each in scene.words.courses([costly[other]])), other.value),
    )
    sentences = [_putting_off(scene, costly[other], other) for other in order[:most]]
    free = scene.words.courses(sorted(action for action, other in at_stake if other.tied))
    if free and len(sentences) < most:
        which = f"There is no hurry for {courses.names(free, most=4)}"
        which = "No one course is urgent" if len(free) == len(scene.best.choice) else which
        sentences.append(f"{which}: other choices do about as well, so I follow the usual order.")
    return paragraph(*sentences)


def _with_all_passed(scene: Scene) -> State:
    state = scene.state
    for course in scene.words.courses(scene.best.choice):
        state = with_waiver(scene.domain, state, course.name)
    return state


def _putting_off(scene: Scene, action: int, other: Option) -> str:
    words, state, best = scene.words, scene.state, scene.best.choice
    found = words.courses([action])
    role = courses.role(words, state, found[0]) if found else ""
    name = "it" if role else courses.names(found) or "it"
    outlooks = (graduation(scene.planner, state, choice) for choice in (best, other.choice))
    change = courses.outlook_change(words, state, *outlooks)
    if not change.startswith(("delays", "cuts")):
        worse_on = listing(
            words.named("rewards", each) for each in scene.comparison(best, other.choice).decisive
        )
        change = f"makes little difference to when you graduate, but is a little worse for {worse_on}"
    elif not role and found and found[0].slot:
        role = "A full load keeps you on pace"
    off = "putting it off" if name == "it" else f"putting off {name}"
    return sentence("; ".join(filter(None, [role, f"{off} {change}"])))


@dataclass(frozen=True)
class Summary:
    """The advice for one student, as a row of a table."""

    courses: tuple[str, ...]
    reason: str
    terms_left: float
    on_time: float


def summary(scene: Scene) -> Summary:
    """For a degree that has not ended."""
    expected = graduation(scene.planner, scene.state, scene.best.choice)
    labels = tuple(course.label for course in scene.words.courses(scene.best.choice))
    fallback = (
        "These are all that you can take now." if labels else "Nothing that you need is on offer this term."
    )
    return Summary(labels, course_reasons(scene, most=1) or fallback, expected.terms, expected.on_time)
