"""What the frames say: the lesson for each level, and the steps up the hierarchies after it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from tutor.degree.graduation import is_degree
from tutor.language.grammar import agreeing, listing, paragraph, sentence
from tutor.language.words import Words
from tutor.model.frames import Frames, Topic
from tutor.model.variables import Choice

# About what fits under the question on a 24-line screen.
MOST_CHARACTERS = 1300
_STEPS_UP = {"advanced": 0, "intermediate": 1, "novice": 2}
_MOST_FRAMES_AT_ONCE = 4
_MOST_ACTIONS_TAUGHT = 2


@dataclass(frozen=True)
class Line:
    text: str
    key: str = ""  # names the frame that it tells, so that it is not told again
    priority: int = 0  # the higher, the sooner it is left for "more detail" when room is short; 0 is never


def text_of(lines: Iterable[Line]) -> str:
    return paragraph(*(line.text for line in lines))


def key(topic: Topic) -> str:
    return f"{topic.kind}:{topic.name}"


def taught(frames: Frames, topic: Topic) -> list[Topic]:
    """The topic and the concepts above it, as far as they have something to say."""
    return [each for each in frames.lineage(topic) if frames[each].about]


def lesson(words: Words, topic: Topic, steps_up: int, priority: int = 1) -> list[Line]:
    """The topic's own frame, or the one that it inherits, and those some steps up."""
    frames = words.domain.frames
    near = [each for each in list(frames.lineage(topic))[: steps_up + 1] if frames[each].about]
    return [
        Line(sentence(frames[each].about), key(each), priority + 2 * height)
        for height, each in enumerate(near or taught(frames, topic)[:1])
    ]


def action_lesson(words: Words, choice: Choice, level: str) -> list[Line]:
    topics = [words.action_topic(at) for at in choice[:_MOST_ACTIONS_TAUGHT]]
    lines = sorted(
        (line for topic in topics for line in lesson(words, topic, _STEPS_UP[level])),
        key=lambda line: line.priority,
    )
    return lines + (_links(words, topics, "This choice affects") if level == "novice" else [])


def variable_lesson(words: Words, column: int, level: str) -> list[Line]:
    topic = words.column_topic(column)
    lines = lesson(words, topic, _STEPS_UP[level])
    if level == "novice":
        links = _links(words, [topic], f"{agreeing(words.column(column), 'relate')} to")
        return [*lines[:1], *links, *lines[1:]]
    return lines


def _links(words: Words, topics: Sequence[Topic], verb: str) -> list[Line]:
    components = list(
        dict.fromkeys(each for topic in topics for each in words.domain.frames.components(topic))
    )
    if not components or is_degree(words.domain):  # every course of a degree bears on the degree
        return []
    link = Line(sentence(f"{verb} {listing(map(words.the, components), most=3)}"), priority=2)
    return [link, *(line for each in components[:2] for line in lesson(words, each, 0, priority=4))]


def fitted(paragraphs: Iterable[Iterable[Line]], told: Collection[str] = ()) -> tuple[list[str], list[str]]:
    """The paragraphs as text, cut to fit a screen and without repeats; and the keys of what they tell."""
    seen = set(told)
    kept: list[list[Line]] = []
    for lines in paragraphs:
        kept.append([])
        for line in lines:
            if line.text and line.key not in seen:
                kept[-1].append(line)
                seen.update(filter(None, [line.key]))
    everything = [line for lines in kept for line in lines]
    excess = sum(len(line.text) + 1 for line in everything) - MOST_CHARACTERS
    cut = set()
    for line in sorted(everything, key=lambda line: (-line.priority, -everything.index(line))):
        if excess > 0 and line.priority > 1:
            cut.add(line)
            excess -= len(line.text) + 1
    texts = (text_of(line for line in lines if line not in cut) for lines in kept)
    return list(filter(None, texts)), [line.key for line in everything if line.key and line not in cut]


def next_frames(words: Words, topics: Sequence[Topic], told: Collection[str]) -> tuple[list[str], list[str]]:
    """The nearest frames not yet told, up the hierarchies and along the links; and their keys.

    There is a paragraph for each topic, in which each step says how it follows from the one before.
    """
    frames = words.domain.frames
    roots = {topic: topic for topic in topics}
    found: list[tuple[Topic, Topic | None]] = []
    for ring in _rings(frames, topics):
        roots |= {topic: roots[source] for topic, source in ring.items() if source}
        found += [pair for pair in ring.items() if frames[pair[0]].about and key(pair[0]) not in told]
        if len(found) > 1:
            break
    found = found[:_MOST_FRAMES_AT_ONCE]
    paragraphs = (
        paragraph(*(_step_up(words, topic, source) for topic, source in found if roots[topic] == root))
        for root in dict.fromkeys(topics)
    )
    return list(filter(None, paragraphs)), [key(topic) for topic, _ in found]


def _step_up(words: Words, topic: Topic, source: Topic | None) -> str:
    about = sentence(words.domain.frames[topic].about)
    if source is None:
        return about
    if topic.kind == source.kind:
        return paragraph(
            sentence(f"{agreeing(words.mention(source), 'come')} under “{words.label(topic)}”"), about
        )
    verb = "act" if source.kind == "actions" else "belong"
    link = f"{agreeing(words.mention(source), verb)} {'on' if verb == 'act' else 'to'} {words.the(topic)}"
    return paragraph(sentence(link), about)


def _rings(frames: Frames, topics: Sequence[Topic]) -> Iterator[dict[Topic, Topic | None]]:
    """Frames by their distance from the topics, each with the one that leads to it."""
    ring: dict[Topic, Topic | None] = dict.fromkeys(topics)
    seen = set(ring)
    while ring:
        yield ring
        further: dict[Topic, Topic | None] = {}
        for topic in ring:
            for linked in (*list(frames.lineage(topic))[1:2], *frames.components(topic)):
                if linked not in seen:
                    seen.add(linked)
                    further[linked] = topic
        ring = further
