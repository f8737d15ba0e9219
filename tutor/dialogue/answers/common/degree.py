"""The reasons for a term's courses, in terms of graduating."""

from dataclasses import dataclass

from tutor.dialogue.scene import Scene
from tutor.explain.graduation import graduation, stakes
from tutor.language import courses, graduating
from tutor.language.grammar import listing, paragraph, sentence
from tutor.model.courses.audit import audit
from tutor.model.courses.credit import with_waiver
from tutor.model.variables import State
from tutor.planning.interface import Option

_MOST_COURSES_EXPLAINED = 2
_LITTLE = "; putting it off costs only a little."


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
    if len(sentences) > 1 and all(each.endswith(_LITTLE) for each in sentences):
        sentences = [
            *(each.removesuffix(_LITTLE) + "." for each in sentences),
            "Putting one off costs only a little.",
        ]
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
    words, found = scene.words, scene.words.courses([action])
    harm = harm_of(scene, scene.best, other)
    role = graduating.role(words, scene.state, found[0], is_only_reason=not harm) if found else ""
    off = "putting it off" if role or not found else f"putting off {courses.names(found)}"
    if harm and not role and found and found[0].slot:
        role = "A full load keeps you on pace"
    return sentence("; ".join(filter(None, [role, f"{off} {harm or 'costs only a little'}"])))


def harm_of(scene: Scene, better: Option, worse: Option) -> str:
    """What the worse choice does to graduating, as predicates; nothing if that is not measurably harmed."""
    outlooks = (graduation(scene.planner, scene.state, option.choice) for option in (better, worse))
    return graduating.harm(scene.words, scene.state, *outlooks)


def against(scene: Scene, better: Option, worse: Option) -> str:
    """Why one term's courses beat another's."""
    words, state = scene.words, scene.state
    dropped = words.courses(at for at in better.choice if at not in worse.choice)
    added = words.courses(at for at in worse.choice if at not in better.choice)
    harm, useful = harm_of(scene, better, worse), audit(scene.domain, state).eligible
    roles = filter(
        None, (graduating.role(words, state, course, is_only_reason=not harm) for course in dropped)
    )
    if not harm:
        decisive = scene.comparison(better.choice, worse.choice).decisive
        worse_on = listing(f"“{words.named('rewards', name)}”" for name in decisive)
        harm = "makes little difference to when you graduate, but scores a little lower"
        harm += f" on {worse_on}" if decisive else ""
    spare = courses.names(course for course in added if course not in useful)
    return paragraph(
        f"You don't need {spare}." if spare else "", sentence(next(roles, "")), f"The other choice {harm}."
    )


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
