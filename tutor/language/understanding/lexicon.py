"""Everything in a domain that has a name, indexed by the words of its names."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from tutor.language.understanding.english import bare, cue, is_code, listed_words, split, stem
from tutor.language.understanding.links import Links
from tutor.model.frames import Kind, Topic
from tutor.model.variables import Variable

# In the order of preference among things of one name.
Role = Literal["course", "action", "variable", "value", "group", "reward", "thing", "event", "situation"]
# A variable with more values than this is spoken of by number, or with "set NAME to VALUE".
_MOST_NAMED_VALUES = 2_000
_NUMBERED_ACTION = re.compile(r"(?:a|act|action)?_?(\d+)")
# Ways to say "do nothing", of which no part says so.
_IDIOMS = (
    *("take nothing", "no action", "nothing at all", "take no courses", "take a term off"),
    *("hold off", "sit tight", "ride it out", "stand pat", "sit on my hands"),
)
_SETTINGS = {
    "credit_cap": ("credit cap", "credit limit"),
    "course_cap": ("course cap", "course limit"),
    "target": ("target", "target term"),
}


class Sense(NamedTuple):
    """One thing that a name can mean. The empty choice is an action with no name."""

    role: Role
    kind: Kind
    name: str  # a course's is that of its action; a value's, its variable; an event's, its reward
    position: int = 0  # of a value in its variable, or of an event among its reward's cases

    @property
    def topic(self) -> Topic:
        return Topic(self.kind, self.name)


NOTHING = Sense("action", "actions", "")


class Name(NamedTuple):
    stems: tuple[str, ...]  # without filler
    senses: list[Sense]
    is_idiom: bool


class Lexicon:
    def __init__(self, links: Links) -> None:
        self.links = links
        self.domain = links.domain

    @cached_property
    def exact(self) -> dict[tuple[str, ...], list[Sense]]:
        """By the words of a whole name."""
        by_text: dict[str, dict[Sense, None]] = {}
        for sense, text in (*self._topics(), *self._courses(), *self._values(), *self._others()):
            by_text.setdefault(text, {})[sense] = None
        found: dict[tuple[str, ...], dict[Sense, None]] = {}
        for text, senses in by_text.items():
            words = bare(split(text))
            for sense in senses:
                for form in _course_forms(words) if sense.role == "course" else (words,):
                    found.setdefault(form, {})[sense] = None
        return {words: list(senses) for words, senses in found.items() if words}

    @cached_property
    def names(self) -> list[Name]:
        found: dict[tuple[str, ...], list[Sense]] = {}
        for words, senses in self.exact.items():
            if kept := [sense for sense in senses if not self._left_to_rules(words, sense)]:
                found.setdefault(_stems(words), []).extend(kept)
        idioms = {_stems(bare(split(text))) for text in _IDIOMS}
        return [Name(stems, senses, stems in idioms) for stems, senses in found.items()]

    @cached_property
    def with_stem(self) -> dict[str, set[int]]:
        """The positions in `names` of those that have each stem."""
        found: dict[str, set[int]] = {}
        for at, name in enumerate(self.names):
            for part in name.stems:
                found.setdefault(part, set()).add(at)
        return found

    @cached_property
    def with_length(self) -> dict[int, set[int]]:
        """The same by their number of stems."""
        found: dict[int, set[int]] = {}
        for at, name in enumerate(self.names):
            found.setdefault(len(name.stems), set()).add(at)
        return found

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(split(self.domain.step_name)).union(*self.exact)

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The letters of course codes, such as "cs"."""
        codes = (words for words, senses in self.exact.items() if senses[0].role == "course")
        return frozenset(code[0] for code in codes if code[1:] and is_code(code[1]))

    def sense(self, topic: Topic) -> Sense:
        kind, name = topic
        if kind == "actions":
            if name in self.domain.action_at:
                return Sense("course" if name in self.links.course_variable else "action", kind, name)
            return Sense("group", kind, name)
        if kind == "variables" and name in self.links.course_action:
            return Sense("course", "actions", self.links.course_action[name])
        if kind == "variables" and name in self.domain.column_at:
            return Sense("variable", kind, name)
        return Sense("reward" if kind == "rewards" else "thing", kind, name)

    def case_label(self, sense: Sense) -> str:
        """An event's label; blank for any other sense."""
        rewards = (
            reward
            for reward in self.domain.rules.rewards
            if sense.role == "event" and reward.name == sense.name
        )
        return next((reward.payments[sense.position].label for reward in rewards), "")

    def topics(self) -> list[Topic]:
        domain = self.domain
        own: dict[Kind, list[str]] = {
            "actions": list(domain.action_at),
            "variables": list(domain.column_at),
            "rewards": [reward.name for reward in domain.rules.rewards],
            "defines": list(domain.rules.defines),
        }
        named = (Topic(kind, name) for kind, names in own.items() for name in names)
        return list(dict.fromkeys((*named, *domain.frames.by_topic)))

    def _left_to_rules(self, words: tuple[str, ...], sense: Sense) -> bool:
        """Numbers, units, grades and words such as "failed" mean the same in every domain."""
        if sense.role == "value" and sense.name in self.links.course_action:
            results = cue("failed") | cue("passed") | cue("excelled") | cue("scraped")
            return any(word in results or len(word.rstrip("+-")) == 1 for word in words)
        if self.domain.curriculum and sense.role != "value" and len(words) == 1:
            general = cue("step") | cue("courses") | cue("season") | cue("passed")
            return words[0] in general or sense.name == "step"
        if sense.kind == "defines" and not cue("season").isdisjoint(words):
            return True
        return sense.name == "step" or (sense.role != "course" and all(map(str.isdecimal, words)))

    def _topics(self) -> Iterator[tuple[Sense, str]]:
        for topic in self.topics():
            sense, frame = self.sense(topic), self.domain.frames[topic]
            texts = [topic.name, frame.label, *frame.aliases]
            if sense.role == "group":
                texts.append(frame.label.removesuffix(" course"))
            if sense.role == "action" and (numbered := _NUMBERED_ACTION.fullmatch(topic.name)):
                texts += [lead + numbered[1] for lead in ("", "a", "action ")]
            yield from ((sense, text) for text in texts)

    def _courses(self) -> Iterator[tuple[Sense, str]]:
        if not (curriculum := self.domain.curriculum):
            return
        subjects = {word for course in curriculum.courses.values() for word in split(course.code)}
        for course in curriculum.courses.values():
            initials = "" if course.slot else _initials(course.title)
            for text in (
                course.code,
                course.title,
                course.slot,
                "" if initials.strip() in subjects else initials,
            ):
                yield Sense("course", "actions", course.action), text
        for setting, texts in _SETTINGS.items():
            if name := getattr(curriculum.settings, setting):
                yield from ((Sense("variable", "variables", name), text) for text in texts)

    def _values(self) -> Iterator[tuple[Sense, str]]:
        for variable in self.domain.variables:
            if len(variable.values) <= _MOST_NAMED_VALUES:
                yield from self._values_of(variable)

    def _values_of(self, variable: Variable) -> Iterator[tuple[Sense, str]]:
        labels = self.domain.frames.inherited(Topic("variables", variable.name), "values")
        if variable.kind != "named" and not labels:
            return
        for position in range(len(variable.values)):
            sense, text = Sense("value", "variables", variable.name, position), variable.text(position)
            own = (text,) if variable.kind == "named" else ()
            yield from ((sense, label) for label in (*own, *labels.get(text, ())))

    def _others(self) -> Iterator[tuple[Sense, str]]:
        for reward in self.domain.rules.rewards:
            for position, payment in enumerate(reward.payments):
                yield Sense("event", "rewards", reward.name, position), payment.label
        for name in self.domain.situations:
            yield Sense("situation", "defines", name), name
        idle, texts = self.links.idle_action, ("do nothing", *_IDIOMS)
        yield from ((Sense("action", "actions", idle) if idle else NOTHING, text) for text in texts)


def _course_forms(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    """A course's name without its verb, and "Calculus I" also as "Calculus 1"."""
    if words[1:] and words[0] in cue("enrol"):
        words = words[2:] if words[2:] and words[1] == "course" else words[1:]
    return [words, (*words[:-1], "1")] if words[1:] and words[-1] == "i" else [words]


def _stems(words: tuple[str, ...]) -> tuple[str, ...]:
    """Without filler, except where it tells names apart: "plan a", "a 2"."""
    kept = [
        word
        for word, after in pairwise(words)
        if word not in cue("filler") or (word, after.isdecimal()) == ("a", True)
    ]
    return tuple(map(stem, (*kept, words[-1])))


def _initials(title: str) -> str:
    """As "AI" or "A&P 2", unless they spell a word."""
    words = bare(split(title))
    part = "1" if words[-1:] == ("i",) else stem(words[-1]) if words and stem(words[-1]).isdecimal() else ""
    kept = [word for word in words[: -1 if part else None] if word not in cue("filler")]
    if len(kept) == 3 and kept[1] == "and":
        return f"{kept[0][0]} and {kept[2][0]} {part}"
    letters = "".join(word[0] for word in kept if word != "and")
    return f"{letters} {part}" if 2 <= len(letters) <= 4 and letters not in listed_words() else ""
