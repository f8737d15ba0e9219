"""From the readings of a line to its requests: answer, say what was left out, ask back, or decline."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tutor.language.canonical import canonical
from tutor.language.request import Context, Request
from tutor.language.request.changes import Act, Prefer, SetState
from tutor.language.request.decision import Options, Recommend, TurningPoints, Why, WhyNot
from tutor.language.request.outlook import WhatIf
from tutor.language.request.talk import Clarify, Decline, Help, MoreDetail, Quit, SmallTalk
from tutor.language.request.workings import Define
from tutor.language.understanding.lexicon import Lexicon
from tutor.language.understanding.readings import Reading, ranked
from tutor.language.understanding.sentences import halves, is_question, sentences
from tutor.language.understanding.slots import FRAGMENT, REMARK
from tutor.language.understanding.tokens import Line, unique

# The probability that a reading needs: to make a change, to be answered, and to be offered.
_SURE, _LIKELY, _POSSIBLE = 0.8, 0.5, 0.18
_LEAD = 2.5  # a question that is so many times as likely as any other reading is answered too
_MOST_SENTENCES, _MOST_REQUESTS, _MOST_HALVES, _MOST_READINGS = 8, 4, 4, 4
# These add nothing after a question that has a subject.
_FOLLOW_UPS = (Recommend(), MoreDetail(), Options(), TurningPoints(), WhyNot(), Why(), Help())
Ranking = list[Reading]


def requests_in(line: Line, lexicon: Lexicon, context: Context) -> list[Request]:
    rankings = _requests_apart(line, lexicon, context)
    found = [request for ranking in rankings for request in _decided(ranking, lexicon, context)]
    # What follows a doubt may depend on it, and nothing changes unless the whole line is clear.
    doubts = [request for request in found if isinstance(request, Clarify)]
    return doubts[:1] or list(unique(found))[:_MOST_REQUESTS]


def _is_change(reading: Reading) -> bool:
    return reading.request.changes or isinstance(reading.request, Quit)


def _is_clear(ranking: Ranking) -> bool:
    best, *others = ranking
    if _is_change(best):
        return best.chance >= _SURE and not best.is_doubtful and not best.left_out
    return best.chance >= _LIKELY or (
        best.chance >= 2 * _POSSIBLE and all(best.chance >= _LEAD * r.chance for r in others)
    )


def _decided(ranking: Ranking, lexicon: Lexicon, context: Context) -> list[Request]:
    best, adapted = ranking[0], partial(lexicon.vocabulary.adapted, context=context)
    if isinstance(best.request, Decline):
        return adapted(best.request)
    if _is_clear(ranking) and not best.ways[1:]:
        lacking = [Decline(words=", ".join(best.lacking)[:200])] if best.lacking else []
        left_out = [Decline(words=best.left_out)] if best.left_out else []
        return [*left_out, *adapted(best.request), *lacking]
    plausible = [r for r in ranking if r.chance >= _POSSIBLE and (r is best or not r.left_out)]
    ways = best.ways if best.chance >= _LIKELY else [way for reading in plausible for way in reading.ways]
    offered = unique(adapted(way)[-1] for way in ways)
    offered = tuple(each for each in offered if not isinstance(each, Decline | SmallTalk | Clarify))
    if not offered:
        return [best.request if isinstance(best.request, SmallTalk | Clarify) else Decline()]
    if len(offered) == 1 and not _is_change(best) and len(plausible) == 1 and not best.left_out:
        return adapted(best.request) if best.chance >= 2 * _POSSIBLE else [Decline()]
    return [Clarify(tuple(canonical(each, lexicon.domain) for each in offered[:_MOST_READINGS]))]


def _requests_apart(line: Line, lexicon: Lexicon, context: Context) -> list[Ranking]:
    """The ranking of each request in the line."""
    parts = sentences(line)
    if len(parts) > _MOST_SENTENCES:
        return [[Reading("decline", (Decline(),))]]
    whole = _clauses(line, lexicon, context, may_split=not parts[1:])
    if not parts[1:]:
        return whole
    read = list(_in_turn(parts, lexicon, context))
    asks = any(is_question(part) and _stands_alone(part, ranking) for part, ranking in read)
    kept = [
        ranking
        for part, ranking in read
        if _stands_alone(part, ranking) and (not asks or _counts(part, ranking, read, context))
    ]
    best = whole[0][0]
    is_whole_sound = _is_clear(whole[0]) and not best.left_out and best.label not in (REMARK, FRAGMENT)
    kept = _without_follow_ups(kept)
    if any(part.said[-1] == "then" and is_question(part) for part in parts):  # "I fail it. What then?"
        kept = [[replace(best_of, is_doubtful=True), *others] for best_of, *others in kept]
    if len(kept) > 1:
        return kept
    dropped = [part for part, ranking in read if ranking not in kept]
    if kept and _is_change(kept[0][0]):
        if any(map(is_question, dropped)):  # "take 411, would that be dumb?"
            return whole if not _is_change(best) else [[replace(kept[0][0], is_doubtful=True)]]
        is_withdrawn = any(part.has(("not", "never", "kidding", "hypothetically", "if")) for part in dropped)
        is_withdrawn |= _is_clear(whole[0]) and best.request != kept[0][0].request and best.label != REMARK
        return [[replace(kept[0][0], is_doubtful=True)]] if is_withdrawn else kept
    if not kept or (is_whole_sound and not _is_change(best) and _adds_to(best, kept[0][0], dropped, line)):
        return whole
    return kept


def _adds_to(whole: Reading, part: Reading, dropped: Sequence[Line], line: Line) -> bool:
    """Whether the remarks are needed to make sense of the one question."""
    has_names = any(token.is_mask for line in dropped for token in line)
    if isinstance(whole.request, Decline) and not whole.request.need:
        return False
    actions = [token for token in line if token.is_mask and token.of("action")]
    if type(whole.request) is not type(part.request) and any(
        all(token not in each for each in dropped) for token in actions
    ):
        return whole.chance > part.chance + _POSSIBLE
    return whole.chance > part.chance or (
        has_names and (whole.chance > _SURE or whole.request.kind == part.request.kind)
    )


def _in_turn(parts: Sequence[Line], lexicon: Lexicon, context: Context) -> Iterator[tuple[Line, Ranking]]:
    """Each sentence may refer to the one before."""
    for part in parts:
        for ranking in _clauses(part, lexicon, context):
            yield part, ranking
            context = _after(part, ranking[0], context)


def _after(part: Line, reading: Reading, context: Context) -> Context:
    if getattr(reading.request, "actions", ()) and not isinstance(reading.request, Decline):
        return replace(context, last=reading.request)
    sure = (token.of("action") for token in part if token.is_mask)
    if named := tuple(senses[0].name for senses in sure if len(senses) == 1 and senses[0].name):
        return replace(context, last=Define(named))
    return replace(context, last=reading.request) if any(token.is_mask for token in part) else context


def _stands_alone(part: Line, ranking: Ranking) -> bool:
    """Whether it is a request by itself, as against a remark, a tag such as "right?", or the start of one."""
    best = ranking[0]
    if (
        best.label in (REMARK, FRAGMENT)
        or isinstance(best.request, SmallTalk)
        or (len(part.said) == 1
        and part[0].mention)
    ):
        return False
    if isinstance(best.request, Decline):
        is_named = bool(
            best.request.need or (best.request.words and best.label != "decline" and best.chance > _SURE)
        )
        return best.chance > _SURE and (
            (is_question(part)
            and len(part.said) > 2)
            or (is_named and best.request.need in ("", "distress", "dropping_out"))
        )
    return best.chance >= (_LIKELY if is_question(part) else (_LIKELY + _SURE) / 2)


def _counts(part: Line, ranking: Ranking, read: Sequence[tuple[Line, Ranking]], context: Context) -> bool:
    """Beside a question, most statements only say why it is asked."""
    request = ranking[0].request
    if is_question(part) or isinstance(request, Decline):
        return True
    asked = [each[0].request for line, each in read if is_question(line)]
    if isinstance(request, SetState):
        is_known = all((context.values.get(f.variable) == f.value) != f.negated for f in request.facts)
        is_of_the_speaker = part.said[0] == "i" and part.has(["VAL"]) and not part.has(("VAR", "THING"))
        if (is_known and not request.situation) or is_of_the_speaker:
            return False
    if isinstance(request, Act | Prefer):
        return all(each.intent in ("recommend", "plan", "options", "chance", "state") for each in asked)
    if request.changes:
        return not ranking[0].leans and (_is_clear(ranking) or ranking[0].chance > _SURE)
    return request.intent in ("what_if", "level") and ranking[0].chance > _SURE


def _without_follow_ups(rankings: list[Ranking]) -> list[Ranking]:
    has_subject = any(
        isinstance(each[0].request, WhatIf | WhyNot) and each[0].request not in _FOLLOW_UPS
        for each in rankings
    )
    return [each for each in rankings if not (has_subject and each[0].request in _FOLLOW_UPS)]


def _clauses(line: Line, lexicon: Lexicon, context: Context, may_split: bool = True) -> list[Ranking]:
    """One sentence: as two clauses if one request can't hold it all, and each clause is clear."""
    whole = ranked(line, lexicon, context)
    best = whole[0]
    is_compound = _is_change(best) and (
        line.has(["but"]) or line.words.count("i") > 1 or not _is_clear(whole)
    )
    if not may_split or not (
        best.left_out or is_compound or not _is_clear(whole) or _has_two_verbs(line, best)
    ):
        return [whole]
    for left, right in list(halves(line))[:_MOST_HALVES]:
        first = ranked(left, lexicon, context)
        if not _is_sound(left, first):
            continue
        rest = _clauses(right, lexicon, _after(left, first[0], context))
        # Half of a question or of a supposition is never a change.
        is_real = not is_question(line) and not line.has(["if"])
        if not is_real and any(_is_change(each[0]) for each in (first, *rest)):
            continue
        if all(_is_sound(right, each) for each in rest):
            is_one_report = _is_clear(whole) and rest[0][0].leans and rest[0][0].request == best.request
            return [whole] if is_one_report else _without_follow_ups([first, *rest])
        if (
            _is_change(best)
            and _is_change(first[0])
            and first[0].request != best.request
            and line.has(["but"])
        ):
            return [[replace(first[0], is_doubtful=True)]]  # "I passed it but failed the exam"
    return [whole]


def _has_two_verbs(line: Line, reading: Reading) -> bool:
    """Whether a change names actions in more than one list: "I passed 241 and failed 233"."""
    places = [at for at, token in enumerate(line) if token.is_mask and token.of("action")]
    between = line.words[places[0] : places[-1]] if places else []
    is_list = all(word.isupper() or word in ("and", ",", "or", "nor") for word in between)
    return "supposed" in reading.request.__struct_fields__ and not is_list


def _is_sound(part: Line, ranking: Ranking) -> bool:
    best = ranking[0]
    if not (is_question(part) or _is_change(best) or best.request.intent == "what_if"):
        return False
    return (
        _stands_alone(part, ranking)
        and _is_clear(ranking)
        and not best.left_out
        and not isinstance(best.request, Decline)
    )
