"""The reasons for a term's courses, in terms of graduating."""

from dataclasses import dataclass

from tutor.dialogue.scene import Scene
from tutor.explain.graduation import graduation, stakes
from tutor.language import courses
from tutor.language.grammar import listing, paragraph, sentence
from tutor.planning.interface import Option

_MOST_COURSES_EXPLAINED = 2


def course_reasons(
    scene: Scene, asked: tuple[int, Option] | None = None, most: int = _MOST_COURSES_EXPLAINED
) -> str:
    """What it costs to put off the costliest courses, or else one `asked` with the best choice without it."""
    at_stake = [asked] if asked else stakes(scene.ranking)
    # Courses that go together are put off together, and are explained once.
    distinct = {other.choice: (action, other) for action, other in reversed(at_stake) if not other.tied}
    costly = [
        pair for pair in at_stake if (pair in distinct.values() and pair[1] in scene.valued) or pair == asked
    ]
    sentences = [_putting_off(scene, action, other) for action, other in costly[:most]]
    free = scene.words.courses(tuple(sorted(action for action, other in at_stake if other.tied)))
    if free and len(sentences) < most:
        everything = len(free) == len(scene.best.choice)
        which = (
            "No one course is urgent"
            if everything
            else f"There is no hurry for {courses.names(free, most=4)}"
        )
        sentences.append(f"{which}: other choices do about as well, so I follow the usual order.")
    return paragraph(*sentences)


def _putting_off(scene: Scene, action: int, other: Option) -> str:
    words, state, best = scene.words, scene.state, scene.best.choice
    found = scene.words.courses((action,))
    role = courses.role(words, state, found[0]) if found else ""
    change = courses.outlook_change(
        words, state, graduation(scene.planner, state, best), graduation(scene.planner, state, other.choice)
    )
    if change.startswith(("delays", "cuts")):
        name = courses.names(found) or "it"
        return sentence(f"{role}; putting it off {change}" if role else f"putting off {name} {change}")
    worse_on = listing(words.named("rewards", name) for name in scene.comparison(best, other.choice).decisive)
    name = "it" if role else courses.names(found) or "it"
    return paragraph(
        sentence(role), f"Putting {name} off would not measurably delay you, but does worse on {worse_on}."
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
