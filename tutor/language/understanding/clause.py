"""A line with the domain's names masked, and the questions that it splits into."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from tutor.language.understanding.english import PUNCTUATION, STOPS, cue, number
from tutor.language.understanding.lexicon import Role, Sense
from tutor.language.understanding.mentions import Mention

MASKS: dict[Role, str] = {
    "course": "COURSE",
    "action": "ACT",
    "variable": "VAR",
    "value": "VAL",
    "group": "GROUP",
    "reward": "REWARD",
    "thing": "THING",
    "event": "EVENT",
    "situation": "SCENE",
}
_ASKS = re.compile(
    r"(?:why|what|which|how|when (?:should|would|do|is|will|can)|where|who"
    r"|(?:is|are|does|do|can|could|should|would|will|am) (?:i|we|you|it|that|this|there|[A-Z]+)"
    r"|tell me|show me|explain|prove|give me|list)\b"
)
# These begin a new sentence even with no comma before them: "I failed it what do I do".
_ASKS_ADVICE = re.compile(r"what (?:should|do|now)\b|now what")
_PREFERS = re.compile(
    r"(?:i|we) (?:really |do not |do )?(?:like|love|hate|prefer|dislike|enjoy|care|insist)\b"
)
_WISHES = (
    "want|rather|interested|into|fan|stand|(?:rule|leave) out|^(?:please )?(?:no|never|avoid|skip|ban|do not)"
)
_QUESTION = re.compile(
    r"(?:why|what(?! i\b)|which|how|when|where|who|is|are|does|were|should|shall"
    r"|(?:can|could|would|will)(?! not (?:take|do|stand|[A-Z])| like| rather| prefer| do| take| go)"
    r"|(?:do|did|have|has|had|am|was|may|must)(?: not)? (?:i|we|you|they|she|he)"
    r"|do (?:the |my |our )?(?:REWARD|VAR)|tell me|show me|explain)\b"
)
_LINKS = frozenset({"and", "but", "so", "also", "then", "plus", ","})


@dataclass(frozen=True, eq=False)
class Clause:
    """A masked mention is one word, its mask. One that reads better as plain English keeps its words."""

    words: tuple[str, ...]
    mentions: Mapping[int, Mention] = field(default_factory=dict)  # by position in `words`
    typed: Mapping[int, str] = field(default_factory=dict)  # what each mask stands for
    mended: bool = False

    @cached_property
    def text(self) -> str:
        return " ".join(word for word in self.words if word not in PUNCTUATION)

    def says(self, pattern: str) -> bool:
        return re.search(rf"\b(?:{pattern})\b", self.text) is not None

    def has(self, *cues: str) -> bool:
        return any(not cue(name).isdisjoint(self.words) for name in cues)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def find(self, words: Collection[str], start: int = 0) -> int:
        """The position of the first of these words, or else the clause's length."""
        return next((at for at in range(start, len(self.words)) if self.words[at] in words), len(self.words))

    def before(self, at: int, reach: int) -> list[str]:
        """The few words before a position, nearest first, back to the last joint."""
        found: list[str] = []
        for word in reversed(self.words[max(at - reach, 0) : at]):
            if word in cue("joint"):
                break
            found.append(word)
        return found

    def masked(self, *roles: Role) -> dict[int, Mention]:
        """The masked mentions that read best in one of these roles."""
        masks = {MASKS[role] for role in roles}
        return {at: mention for at, mention in self.mentions.items() if self.words[at] in masks}

    def meaning(self, at: int, sense: Sense) -> "Clause":
        """With one mention settled."""
        return replace(self, mentions={**self.mentions, at: replace(self.mentions[at], senses=(sense,))})

    def part(self, start: int, end: int) -> "Clause":
        return Clause(
            self.words[start:end],
            {at - start: mention for at, mention in self.mentions.items() if start <= at < end},
            {at - start: text for at, text in self.typed.items() if start <= at < end},
            self.mended,
        )

    @cached_property
    def is_question(self) -> bool:
        said = [word for word in self.words if word not in PUNCTUATION and word not in cue("padding")]
        return "?" in self.words or _QUESTION.match(" ".join(said)) is not None

    @property
    def bare_number(self) -> float | None:
        """The number, if the line is only that: "0.5", "and within five?"."""
        found = re.fullmatch(
            r"(?:(?:ok|and|or|now|what about|how about|within|in|at|with) )*(\S+)(?: then)?", self.text
        )
        return number(found[1]) if found else None

    @property
    def states_a_wish(self) -> bool:
        return self.has("mattering") or self.says(f"{_PREFERS.pattern}|{_WISHES}")


def masked_clause(words: Sequence[str], masks: Mapping[Mention, str | None], mended: bool = False) -> Clause:
    """`masks` is in the order of the line; None keeps a mention's words."""
    shown: list[str] = []
    mentions, typed, done = {}, {}, 0
    for mention, mask in masks.items():
        shown += words[done : mention.start]
        own = words[mention.start : mention.end]
        mentions[len(shown)], typed[len(shown)] = mention, " ".join(own)
        shown += [mask] if mask else own
        done = mention.end
    return Clause((*shown, *words[done:]), mentions, typed, mended)


def sentences(line: Clause) -> list[Clause]:
    """Split after each stop, and where a new question begins."""
    cuts = sorted({0, *_cuts(line), len(line.words)})
    return [part for start, end in pairwise(cuts) if (part := line.part(start, end)).text]


def _cuts(line: Clause) -> Iterator[int]:
    words = line.words
    for at in range(1, len(words)):
        ahead = " ".join(words[at : at + 4])
        if words[at - 1] in STOPS and words[at] not in PUNCTUATION:
            yield at
        elif words[at - 1] in _LINKS and (_ASKS.match(ahead) or _PREFERS.match(ahead)):
            start = at - 1
            while start and words[start - 1] in _LINKS:
                start -= 1
            if start and words[start - 1] not in STOPS:
                yield start
        elif _ASKS_ADVICE.match(ahead) and any(word.isupper() for word in words[:at]):
            yield at
