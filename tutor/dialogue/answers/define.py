"""`define`: what a thing is, from its frame and from the model."""

from tutor.degree.curriculum import Course
from tutor.degree.wording import courses
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.layers import frames_layer, layer
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange
from tutor.dialogue.scene import Scene
from tutor.language.grammar import capitalised, paragraph, sentence
from tutor.language.legacy import Request
from tutor.language.wording import advice, definitions, teaching
from tutor.language.wording.teaching import Line
from tutor.model.frames import Topic

_MOST_DEFINED = 3
_ASPECTS = ("credits", "prerequisites", "opens", "terms", "pass_rate", "required")


def define(exchange: Exchange) -> Answer:
    scene, request, words = exchange.scene, exchange.request, exchange.words
    topics = _topics(scene, request)[:_MOST_DEFINED]
    if not topics:
        return _general(exchange)
    aspect = request.aspect if request.aspect in _ASPECTS else ""
    steps_up = 1 if exchange.position.level == "novice" else 0
    lessons = [[] if aspect else teaching.lesson(words, topic, steps_up) for topic in topics]
    blocks = [
        paragraph(_introduction(scene, topic, lesson), _facts(scene, topic, aspect))
        or f"The model says no more about {words.label(topic)} than its name."
        for topic, lesson in zip(topics, lessons, strict=True)
    ]
    if aspect == "pass_rate" and scene.domain.curriculum:
        blocks[-1] = paragraph(blocks[-1], exchange.rates_caveat())
    rest = layer(
        f"facts of {topics}",
        lambda: [text for topic in topics if (text := _other_facts(scene, topic, aspect))],
    )
    return Answer(
        blocks,
        [ask.MORE, *_follow_ups(scene, topics[0])],
        [frames_layer(words, topics), rest],
        [line.key for lesson in lessons for line in lesson],
    )


def _introduction(scene: Scene, topic: Topic, lesson: list[Line]) -> str:
    """The frames, under the thing's label unless they use it, so that it is clear what was understood."""
    text, label = teaching.text_of(lesson), scene.words.mention(topic)
    return text if not text or label.strip("“”").lower() in text.lower() else f"{capitalised(label)}: {text}"


def _topics(scene: Scene, request: Request) -> list[Topic]:
    """A course has both an action and a variable, and is defined once."""
    variables = [*request.variables, *(fact.variable for fact in request.facts)]
    topics = [
        *(Topic("actions", name) for name in request.actions),
        *(Topic("variables", name) for name in variables),
    ]
    as_courses = (
        Topic("actions", course.action) if (course := _course(scene, each)) else each for each in topics
    )
    return list(dict.fromkeys([*as_courses, *request.concepts]))


def _course(scene: Scene, topic: Topic) -> Course | None:
    curriculum = scene.domain.curriculum
    if curriculum is None or topic.kind not in ("actions", "variables"):
        return None
    return (curriculum.by_action if topic.kind == "actions" else curriculum.courses).get(topic.name)


def _by_aspect(scene: Scene, topic: Topic) -> dict[str, str]:
    if course := _course(scene, topic):
        return courses.course_facts(scene.words, course)
    if topic.kind == "actions" and topic.name in scene.domain.action_at:
        return definitions.action_facts(scene.words, scene.state, scene.domain.action_at[topic.name])
    return {}


def _facts(scene: Scene, topic: Topic, aspect: str) -> str:
    domain, words = scene.domain, scene.words
    if known := _by_aspect(scene, topic):
        if aspect:
            wanted = "prerequisites" if aspect == "terms" and aspect not in known else aspect
            return known.get(wanted) or f"The model does not say that about “{words.label(topic)}”."
        return paragraph(*(known[each] for each in _first_aspects(scene, topic)))
    if topic.kind == "variables" and topic.name in domain.column_at:
        return definitions.variable_facts(words, scene.state, domain.column_at[topic.name])
    for reward in domain.rules.rewards:
        if topic == Topic("rewards", reward.name):
            return definitions.reward_facts(words, reward)
    if topic.kind == "defines" and topic.name in domain.rules.defines:
        return definitions.define_facts(words, topic.name)
    return definitions.concept_facts(words, topic)


def _first_aspects(scene: Scene, topic: Topic) -> tuple[str, ...]:
    if _course(scene, topic):
        return ("prerequisites", "terms", "pass_rate", "opens")
    return ("prerequisites", "pass_rate")


def _other_facts(scene: Scene, topic: Topic, aspect: str) -> str:
    said = (aspect,) if aspect else _first_aspects(scene, topic)
    return paragraph(*(text for name, text in _by_aspect(scene, topic).items() if name not in said))


def _follow_ups(scene: Scene, topic: Topic) -> list[str]:
    domain = scene.domain
    if scene.ended:
        return []
    if topic.kind == "actions" and topic.name in domain.action_at:
        what = scene.words.action(domain.action_at[topic.name])
        return [f"why {'' if topic.name in scene.recommended else 'not '}{what}?", f"when should I {what}?"]
    is_variable = topic.kind == "variables" and topic.name in domain.column_at
    return [f"does {scene.words.label(topic)} matter?"] if is_variable else []


def _general(exchange: Exchange) -> Answer:
    request, words, domain = exchange.request, exchange.words, exchange.scene.domain
    if request.term in domain.situations:
        return Answer(
            [sentence(domain.situations[request.term].about or "That is one of the named situations")]
        )
    if request.term and request.aspect != "domain":
        if text := definitions.term(words, request.term):
            return Answer([text])
        raise CannotAnswerError(f"I don't have anything on “{request.term}”.")
    return Answer([paragraph(advice.introduction(words), definitions.overview(words))])
