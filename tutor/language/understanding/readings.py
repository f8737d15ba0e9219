"""The readings of one sentence, ranked: each likely kind is built, and loses weight for what it leaves out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from tutor.language.request import Context, Request
from tutor.language.request.changes import Act, DropPreferences, Prefer, SetState
from tutor.language.request.decision import NextOutcomes, WhenToAct, WhyNot
from tutor.language.request.outlook import Justify
from tutor.language.request.talk import Decline, SmallTalk
from tutor.language.request.workings import Define
from tutor.language.understanding import accounting
from tutor.language.understanding.builder import Values, assembled, assign_slots, filled_slots
from tutor.language.understanding.completion import completed
from tutor.language.understanding.draft import Draft
from tutor.language.understanding.features import line_features
from tutor.language.understanding.fragments import continued, is_correction
from tutor.language.understanding.lexicon import Lexicon
from tutor.language.understanding.model import KIND, MOOD, Scores, model
from tutor.language.understanding.senses import Mention
from tutor.language.understanding.slots import FRAGMENT, REMARK, Flag, choices_of, slots_of
from tutor.language.understanding.tokens import Ambiguous, Line, Token, unique
from tutor.model.frames import Topic

_MOST_LABELS, _LEAST_CHANCE, _MOST_WAYS = 5, 0.02, 4
# What is kept of a kind's probability for each part left out, each idle name, and if it can't be built at all.
_LEFT_OUT, _IDLE, _MISFIT = 0.3, 0.75, 0.15
_SURE_FLAG, _SURE_MOOD = 0.75, 0.6
# In these, a pronoun stands for actions, if the line names nothing.
_REFERRING = (WhyNot, Define, Prefer, Act, WhenToAct, DropPreferences, NextOutcomes, Justify)


@dataclass(frozen=True)
class Reading:
    label: str
    ways: tuple[Request, ...]  # several, if a name is ambiguous
    chance: float = 1.0
    left_out: str = ""
    lacking: tuple[str, ...] = ()  # names that the domain does not have
    is_doubtful: bool = False  # as a change
    leans: bool = False  # on what came before

    @property
    def request(self) -> Request:
        return self.ways[0]


@dataclass(frozen=True, eq=False)
class Sentence:
    line: Line
    lexicon: Lexicon
    context: Context
    scores: Scores
    mood: Mapping[Flag, float]


def ranked(line: Line, lexicon: Lexicon, context: Context) -> list[Reading]:
    """Likeliest first, with chances that add up to at most 1."""
    words = model().known(line.words)
    scores = model().scores(line_features(words, lexicon.vocabulary.wider))
    sentence = Sentence(line, lexicon, context, scores, model().chances(scores, MOOD))
    chances = list(model().chances(scores, KIND).items())
    if is_correction(line):
        chances = [(FRAGMENT, 1.0)]
    merged: dict[object, Reading] = {}
    for label, chance in chances[:_MOST_LABELS]:
        if merged and chance < _LEAST_CHANCE:
            break
        reading = read_as(str(label), sentence) or replace(_declined(sentence), chance=_MISFIT)
        # Questions of one intent are near enough that a menu of them would only annoy.
        key = reading.ways if reading.request.changes else reading.request.intent
        reading = replace(reading, chance=chance * reading.chance)
        if other := merged.get(key):
            reading = replace(
                max(other, reading, key=lambda each: each.chance), chance=other.chance + reading.chance
            )
        merged[key] = reading
    total = sum(each.chance for each in merged.values()) + _IDLE * sum(
        chance for _, chance in chances[_MOST_LABELS:]
    )
    return sorted(
        (replace(each, chance=each.chance / total) for each in merged.values()), key=lambda each: -each.chance
    )


def read_as(label: str, sentence: Sentence) -> Reading | None:
    lexicon = sentence.lexicon
    if label == REMARK:
        return Reading(REMARK, (SmallTalk(),), _IDLE ** sum(token.is_mask for token in sentence.line))
    if label not in (*lexicon.kinds, FRAGMENT):
        label = model().stand_ins.get(label, "decline")
    if label == "decline":
        return _declined(sentence, str(next(iter(model().chances(sentence.scores, "Decline.need")), "")))
    found = list(_ways(label, sentence, _MOST_WAYS))
    return replace(found[0], ways=unique(each.request for each in found)[:_MOST_WAYS]) if found else None


def _declined(sentence: Sentence, need: str = "") -> Reading:
    line = sentence.line
    sure = (
        t.of("action") for t in line if t.is_mask and t.mention and (t.mention.whole or t.text.isdecimal())
    )
    actions = unique(senses[0].name for senses in sure if len(senses) == 1 and senses[0].is_a_noun)
    strange = [
        token.text.upper() for token in line if token.is_mask and not token.mention and token.value is None
    ]
    return Reading("decline", (Decline(need, "" if need else ", ".join(strange)[:200], actions),))


def _ways(label: str, sentence: Sentence, most: int, depth: int = _MOST_WAYS) -> Iterator[Reading]:
    try:
        if reading := _fragment(sentence) if label == FRAGMENT else _built(label, sentence):
            yield reading
    except Ambiguous as doubt:
        for line in doubt.ways[:most] if depth else ():
            yield from _ways(label, replace(sentence, line=line), 1, depth - 1)


def _fragment(sentence: Sentence) -> Reading | None:
    found = continued(sentence.line, sentence.lexicon, sentence.context)
    if not found:
        return None
    request, draft = found
    is_doubtful = accounting.casts_doubt(draft)
    return Reading(FRAGMENT, (request,), lacking=tuple(draft.lacking), is_doubtful=is_doubtful, leans=True)


def _built(label: str, sentence: Sentence, is_guess: bool = False) -> Reading | None:
    kind, mood = sentence.lexicon.kinds[label], sentence.mood
    if kind is SetState and (mood["asks"] > 0.5 or sentence.line.has(["?"])) and mood["supposes"] < 0.5:
        return _built("state", sentence)
    can_suppose = "supposed" in kind.__struct_fields__
    is_supposed = mood["supposes"] + can_suppose * mood["asks"] > 0.5 and (
        can_suppose or label == "set_state"
    )
    draft = Draft(
        sentence.line, sentence.lexicon, sentence.context, kind, label, is_supposed, is_guess=is_guess
    )
    assign_slots(draft)
    values = filled_slots(draft)
    if not is_guess and not draft.lacking and (line := _with_referent(draft, values)):
        return _built(label, replace(sentence, line=line), is_guess=True)
    flags, surety = _flags(kind, sentence.scores)
    values = {**flags, **values, **({("supposed",): True} if can_suppose and is_supposed else {})}
    if draft.lacking and not any(values.get(slot.path) for slot in slots_of(kind) if slot.type == "action"):
        return Reading(label, (Decline(words=", ".join(draft.lacking)[:200]),))
    if not (request := assembled(kind, sentence.lexicon.vocabulary.defaults(draft) | values)):
        words = " ".join(draft.line[at].text for at in draft.unfamiliar)[:200]
        return Reading(label, (Decline(words=words),), _LEFT_OUT) if words else None
    if not (request := completed(request, draft)):
        return None
    if isinstance(request, Decline):
        return Reading(label, (request,), _LEFT_OUT if draft.unfamiliar else 1.0)
    left_out = accounting.left_out(draft, bool(flags))
    idle = set(accounting.idle_masks(draft)) - draft.background
    is_doubtful = surety < _SURE_FLAG or mood["states"] < _SURE_MOOD or accounting.casts_doubt(draft)
    return Reading(
        label,
        (request,),
        _LEFT_OUT ** min(len(left_out), 2) * _IDLE ** min(len(idle), 2),
        accounting.quoted(draft, left_out),
        tuple(draft.lacking),
        is_doubtful,
        draft.is_guess,
    )


def _flags(kind: type[Request], scores: Scores) -> tuple[Values, float]:
    """Those that differ from their defaults, and the probability of the least certain."""
    found: Values = {}
    surety = 1.0
    for choice in choices_of(kind):
        for value, chance in list(model().chances(scores, choice.head).items())[:1]:
            surety = min(surety, chance)
            if value != choice.default and value in choice.values:
                found[choice.path] = value
    return found, surety


def _with_referent(draft: Draft, values: Values) -> Line | None:
    """The line with what "it" means in its place, or at the end if a required action is not spoken of at all."""
    line, at, vocabulary = draft.line, draft.pronoun, draft.lexicon.vocabulary
    slots = [slot for slot in slots_of(draft.kind) if slot.type == "action"]
    is_needed = any(slot.required and slot.path not in values for slot in slots)
    is_named = any(
        token.mention and token.is_mask and place in draft.used for place, token in enumerate(line)
    )
    if not is_needed and not vocabulary.refers(draft, at):
        if at is None or is_named or draft.kind not in _REFERRING or draft.unfamiliar:
            return None
        # "Do it" means the advice, unless another action is being discussed.
        is_of_advice = draft.kind in (Act, NextOutcomes) or (draft.kind is WhyNot and line.has(["not"]))
        last = draft.context.last
        is_after_other = last is not None and (
            last.intent in ("why_not", "define", "when") or draft.context.training
        )
        if is_of_advice and not (is_after_other and draft.last_actions):
            return None
        if draft.kind is Define and not draft.last_actions and draft.last_variables:
            return None
    if (at is None and draft.unfamiliar) or not (names := draft.referent()):
        return None
    senses = tuple(draft.lexicon.sense(Topic("actions", name)) for name in names)
    if not draft.is_plural and draft.is_supposed:
        senses = senses[:1]
    is_one = draft.is_change and not draft.is_plural and draft.kind is not Act
    token = Token(senses[0].mask, "it", Mention(0, 1, senses, together=not is_one))
    at, end = (len(line.said),) * 2 if at is None else (at, at + 1)
    return Line((*line[:at], token, *line[end:]))
