"""The reasons for a term's courses, in terms of graduating."""

from dataclasses import dataclass

from tutor.degree.audit import audit
from tutor.degree.credit import with_waiver
from tutor.degree.graduation import graduation, stakes
from tutor.degree.wording import courses, graduating
from tutor.dialogue.scene import Scene
from tutor.language.grammar import listing, paragraph, sentence
from tutor.language.words import only_in
from tutor.model.variables import Choice, State
from tutor.planning.interface import Option

_MOST_COURSES_EXPLAINED = 2
_LITTLE = "costs only a little"


def course_reasons(scene: Scene, most: int = _MOST_COURSES_EXPLAINED) -> str:
    """What it costs to put off the costliest courses."""
    if scene.domain.ended(_with_all_passed(scene)):
        return "That is all that you have left: pass it, and you graduate."
    sentences = [_reason(scene, action, other) for action, other in _costliest(scene)[:most]]
    free = scene.words.courses(sorted(action for action, other in stakes(scene.ranking) if other.tied))
    if free and len(sentences) < most:
        which = f"There is no hurry for {courses.names(free, most=4)}"
        which = "No one course is urgent" if len(free) == len(scene.best.choice) else which
        sentences.append(f"{which}: other choices do about as well, so I follow the usual order.")
    return paragraph(*sentences)


def _reason(scene: Scene, action: int, other: Option) -> str:
    """Where putting a course off does no measurable harm, its role is the whole reason."""
    role = "" if _harm(scene, scene.best, other) else _role(scene, action, harm="")
    return sentence(role) if role else putting_off(scene, action, other)


def _costliest(scene: Scene) -> list[tuple[int, Option]]:
    """Each action that it costs something to put off, with the best choice without it. Slots come last."""
    # Courses that go together are put off together, and are explained once.
    actions = {
        other: action
        for action, other in reversed(stakes(scene.ranking))
        if not other.tied and other in scene.valued
    }

    def order(other: Option) -> tuple[bool, float]:
        return any(course.slot for course in scene.words.courses([actions[other]])), other.value

    return [(actions[other], other) for other in sorted(actions, key=order)]


def _with_all_passed(scene: Scene) -> State:
    state = scene.state
    for course in scene.words.courses(scene.best.choice):
        state = with_waiver(scene.domain, state, course.name)
    return state


def putting_off(scene: Scene, action: int, other: Option) -> str:
    """`other` is the best choice without the action."""
    found, harm = scene.words.courses([action]), _harm(scene, scene.best, other)
    role = _role(scene, action, harm)
    off = "putting it off" if role or not found else f"putting off {courses.names(found)}"
    if harm and not role and found and found[0].slot:
        role = "A full load keeps you on pace"
    return sentence("; ".join(filter(None, [role, f"{off} {harm or _LITTLE}"])))


def putting_off_all(scene: Scene, actions: Choice, other: Option) -> str:
    """The cost is that of all of them together, so no one course's role is given as its cause."""
    which = courses.names(scene.words.courses(actions))
    return f"Putting off {which} {_harm(scene, scene.best, other) or _LITTLE}."


def _role(scene: Scene, action: int, harm: str) -> str:
    found = scene.words.courses([action])
    return graduating.role(scene.words, scene.state, found[0], is_only_reason=not harm) if found else ""


def _harm(scene: Scene, better: Option, worse: Option) -> str:
    """What the worse choice does to graduating, as predicates; nothing if that is not measurably harmed."""
    outlooks = (graduation(scene.planner, scene.state, option.choice) for option in (better, worse))
    return graduating.harm(scene.words, scene.state, *outlooks)


def against(scene: Scene, better: Option, worse: Option) -> str:
    """Why one term's courses beat another's."""
    words, harm = scene.words, _harm(scene, better, worse)
    added, useful = (
        words.courses(only_in(worse.choice, better.choice)),
        audit(scene.domain, scene.state).eligible,
    )
    roles = (_role(scene, action, harm) for action in only_in(better.choice, worse.choice))
    role = next(filter(None, roles), "")
    if not harm:
        decisive = scene.comparison(better.choice, worse.choice).decisive
        worse_on = listing(f"“{words.named('rewards', name)}”" for name in decisive)
        harm = "makes little difference to when you graduate, but scores a little lower"
        harm += f" on {worse_on}" if decisive else ""
    spare = courses.names(course for course in added if course not in useful)
    return paragraph(f"You don't need {spare}." if spare else "", sentence(role), f"The other choice {harm}.")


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
    late = graduating.too_late(scene.words, scene.state)
    return Summary(
        labels, paragraph(course_reasons(scene, most=1) or fallback, late), expected.terms, expected.on_time
    )
