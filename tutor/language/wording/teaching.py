"""What the frames say: the lesson for each level, and the steps up the hierarchies after it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from tutor.language.grammar import agreeing, lowered, paragraph, sentence
from tutor.language.wording.speech import Layer
from tutor.language.words import Words
from tutor.model.frames import KINDS, Frames, Topic
from tutor.model.variables import Choice

# A novice's answer is about what fits under the question on a 24-line screen, beside the panel.
MOST_WORDS = {"advanced": 85, "intermediate": 70, "novice": 95}
_STEPS_UP = {"advanced": 0, "intermediate": 1, "novice": 2}
_PER_STEP_UP = 10  # of priority
AFTER_THE_NEARER_FRAMES = 2 * _PER_STEP_UP
_MOST_FRAMES_AT_ONCE = 4
_MOST_ACTIONS_TAUGHT = 2


@dataclass(frozen=True)
class Line:
    text: str
    key: str = ""  # names what it tells, so that it is not told again
    priority: int = 0  # the higher, the sooner it is left for "more detail" when room is short; 0 is never
    follows: str = ""  # the key of a line without which it would come out of the blue


def text_of(lines: Iterable[Line]) -> str:
    return paragraph(*(line.text for line in lines))


def key(topic: Topic) -> str:
    return f"{topic.kind}:{topic.name}"


def is_a_frame(told: str) -> bool:
    return told.partition(":")[0] in KINDS


def taught(frames: Frames, topic: Topic) -> list[Topic]:
    """The topic and the concepts above it, as far as they have something to say."""
    return [each for each in frames.lineage(topic) if frames[each].about]


def lesson(words: Words, topic: Topic, steps_up: int, priority: int = 1) -> list[Line]:
    """The topic's own frame, or the one that it inherits, and those some steps up."""
    frames = words.domain.frames
    near = [each for each in list(frames.lineage(topic))[: steps_up + 1] if frames[each].about]
    shown = near or taught(frames, topic)[:1]
    return [
        Line(
            sentence(frames[each].about),
            key(each),
            priority + _PER_STEP_UP * height,
            key(shown[height - 1]) if height else "",
        )
        for height, each in enumerate(shown)
    ]


def action_lesson(words: Words, choice: Choice, level: str, priority: int = 1) -> list[Line]:
    topics = [words.action_topic(at) for at in choice[:_MOST_ACTIONS_TAUGHT]]
    lines = sorted(
        (line for topic in topics for line in lesson(words, topic, _STEPS_UP[level], priority)),
        key=lambda line: line.priority,
    )
    return lines + (_components(words, topics) if level == "novice" else [])


def variable_lesson(words: Words, column: int, level: str, priority: int = 1) -> list[Line]:
    topic = words.column_topic(column)
    lines = lesson(words, topic, _STEPS_UP[level], priority)
    if level == "novice":
        return [*lines[:1], *_components(words, [topic]), *lines[1:]]
    return lines


def _components(words: Words, topics: Sequence[Topic]) -> list[Line]:
    """What the topics involve. A frame that does not name its component is introduced."""
    frames, lines = words.domain.frames, list[Line]()
    sources = {each: topic for topic in topics for each in frames.components(topic)}
    for component, source in list(sources.items())[:_MOST_ACTIONS_TAUGHT]:
        about = sentence(frames[component].about)
        text = about if words.label(component) in about else _step_up(words, component, source)
        lines.append(Line(text if about else "", key(component), AFTER_THE_NEARER_FRAMES - 1))
    return lines


def _length(lines: Iterable[Line]) -> int:
    """In words, of the lines that are never left out."""
    return sum(len(line.text.split()) for line in lines if not line.priority)


def room(level: str, lines: Iterable[Line]) -> int:
    return MOST_WORDS[level] - _length(lines)


def first_that_fits(most_words: int, *versions: list[Line]) -> list[Line]:
    """Or else the last."""
    return next((lines for lines in versions if _length(lines) <= most_words), versions[-1])


def fitted(
    paragraphs: Sequence[Sequence[Line]], most_words: int, told: Collection[str] = ()
) -> tuple[list[str], list[str]]:
    """The paragraphs as text, with the lines that there is room for and no repeats; and the keys told."""
    seen, kept, length = set(told), set[Line](), 0
    for line in sorted((line for lines in paragraphs for line in lines), key=lambda line: line.priority):
        size = len(line.text.split())
        is_new = line.text and line.key not in seen and (not line.follows or line.follows in seen)
        if is_new and (not line.priority or length + size <= most_words):
            kept.add(line)
            seen.update(filter(None, [line.key]))
            length += size
    shown = [[line for line in dict.fromkeys(lines) if line in kept] for lines in paragraphs]
    return [text_of(lines) for lines in shown if lines], [
        line.key for lines in shown for line in lines if line.key
    ]


def lines_layer(lines: Sequence[Line]) -> Layer:
    """The lines that there was no room for, but for frames further up, which come in their turn."""

    def rest(told: Collection[str]) -> tuple[list[str], list[str]]:
        left = [
            line
            for line in lines
            if line.text
            and line.key
            and line.key not in told
            and (line.priority < _PER_STEP_UP or not is_a_frame(line.key))
        ]
        return [text_of(left)] if left else [], [line.key for line in left]

    return rest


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
        _steps_up(words, root, [pair for pair in found if roots[pair[0]] == root])
        for root in dict.fromkeys(topics)
    )
    return list(filter(None, paragraphs)), [key(topic) for topic, _ in found]


def _steps_up(words: Words, root: Topic, steps: Sequence[tuple[Topic, Topic | None]]) -> str:
    """Where the first step goes up from a frame that was told earlier, it names that frame again."""
    texts = [_step_up(words, topic, source) for topic, source in steps]
    if steps and (source := steps[0][1]) and source.kind == steps[0][0].kind:
        texts[0] = texts[0].replace("More generally,", f"On {words.mention(root)}:", 1)
    return paragraph(*texts)


def _step_up(words: Words, topic: Topic, source: Topic | None) -> str:
    about = sentence(words.domain.frames[topic].about)
    if source is None:
        return about
    if topic.kind == source.kind:
        return (
            f"More generally, {lowered(about) if about[1:2].islower() or about.startswith('A ') else about}"
        )
    link = (
        "this choice involves"
        if source.kind == "actions"
        else f"{agreeing(words.label(source), 'belong')} to"
    )
    return paragraph(sentence(f"{link} {words.the(topic)}"), about)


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
