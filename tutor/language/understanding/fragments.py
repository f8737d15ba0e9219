"""Fragments: a name or a number alone, or after "and" or "what about", asks the last request of something else."""

from msgspec.structs import replace

from tutor.language.request import Context, Request
from tutor.language.request.changes import Act, Prefer, SetState, Undo
from tutor.language.request.decision import Options, Relevance, Why, WhyNot
from tutor.language.request.outlook import WhatIf
from tutor.language.request.workings import Define
from tutor.language.understanding.accounting import idle_masks
from tutor.language.understanding.builder import assembled, assign_slots, filled_slots, value_at, with_value
from tutor.language.understanding.completion import completed
from tutor.language.understanding.draft import Draft
from tutor.language.understanding.english import word_class
from tutor.language.understanding.lexicon import Lexicon
from tutor.language.understanding.slots import FRAGMENT, slots_of
from tutor.language.understanding.tokens import Line

_ADDING = ("too", "also", "well", "either", "same", "nor", "neither")


def is_correction(line: Line) -> bool:
    """Whether it ends like "sorry, I meant 412"."""
    *_, subject, verb, name = ["", "", "", *(word for word in line.said if word != "the")]
    return subject == "i" and verb in ("meant", "mean") and name.isupper()


def continued(line: Line, lexicon: Lexicon, context: Context) -> tuple[Request, Draft] | None:
    """The last request with the fragment's parts in place of its own; or else the plainest request of them."""
    last = context.last
    if is_correction(line):
        if last and last.changes:  # the wrong change must go first
            return Undo(), Draft(line, lexicon, context, Undo, FRAGMENT, is_doubtful=True)
        line = line.part(line.masked("meant", "mean")[-1] + 1)
    if line.has(("no", "not", "never")) and not line.has(_ADDING) and not line.has(("why", ",")):
        return None
    if found_alone := _alone(line, lexicon, context):
        return found_alone
    if last and (found := _renumbered(line, last, context)):
        return found, Draft(line, lexicon, context, type(last), FRAGMENT)
    is_comparison = sum(token.is_mask and bool(token.of("action")) for token in line) > 1 and line.has(
        word_class("versus")
    )
    is_repeatable = not is_comparison and not isinstance(last, Act | Why | WhyNot)
    if last and is_repeatable and (not last.changes or line.has(_ADDING)) and not line.has(["instead"]):
        if repeated := _asked_as(type(last), last, line, lexicon, context):
            return repeated
    kinds: list[type[Request]] = [*lexicon.vocabulary.fragment_kinds]
    if any(token.is_mask and token.of("action", "group") for token in line):
        kinds.insert(
            0,
            Act
            if context.training and not line.has(("?", "about"))
            else Why
            if isinstance(last, Why) and not is_comparison
            else WhyNot,
        )
    kinds += [WhatIf, Relevance if line.has(("and", "about", "or")) and line.has(["VAR"]) else Define]
    if (
        isinstance(last, Why | WhyNot)
        and line.has(["VAR"])
        and len(line.said) < 4
        and line.has(("and", "or"))
    ):
        kinds.insert(0, WhyNot)
    return next(filter(None, (_asked_as(kind, None, line, lexicon, context) for kind in kinds)), None)


def _alone(line: Line, lexicon: Lexicon, context: Context) -> tuple[Request, Draft] | None:
    """A name that is a whole sentence, such as "open the valve" or "the grid is down", orders or reports."""
    tokens = [token for token in line if token.word not in ("the", "!", "please")]
    tokens = tokens[:-1] if line.words[-1:] == ["."] else tokens
    if (
        len(tokens) != 1
        or not (mention := tokens[0].mention)
        or tokens[0].word not in ("ACT", "EVENT", "VAL")
    ):
        return None
    is_sentence = " " in tokens[0].text
    if tokens[0].word == "VAL":
        return (
            _asked_as(SetState, None, line, lexicon, context)
            if is_sentence and "is" in tokens[0].text.split()
            else None
        )
    is_order = is_sentence or (mention.whole and tokens[0].word == "ACT")
    return _asked_as(Act, None, line, lexicon, context) if is_order else None


def _asked_as(
    kind: type[Request], last: Request | None, line: Line, lexicon: Lexicon, context: Context
) -> tuple[Request, Draft] | None:
    label = str(kind.__struct_config__.tag)
    draft = Draft(
        line,
        lexicon,
        context,
        kind,
        label,
        is_supposed=not (last.changes if last else kind.CHANGES),
        is_guess=kind is not Act,
    )
    for at, token in enumerate(line):
        takers = lexicon.vocabulary.takers(label, slots_of(kind), token.word) if token.is_mask else []
        takers = [slot for slot in takers if slot.type != "text"]
        filled = [slot for slot in takers if last and value_at(last, slot.path)]
        if isinstance(last, Define | Relevance | WhatIf) or not filled:
            filled = takers
        draft.slots.update({at: slot for slot in filled[:1]})
    if kind is WhyNot and line.has(word_class("versus") | {"without"}):
        assign_slots(draft)
    values = filled_slots(draft)
    idle = [
        at for at in idle_masks(draft) if line.word(at) not in ("THING", *lexicon.vocabulary.incidental_masks)
    ]
    if idle or not (values or draft.names_nothing) or (kind is WhatIf and ("where",) not in values):
        return None
    request = assembled(kind, values) if last is None or isinstance(last, Define | Relevance) else last
    if isinstance(last, Define):
        values[("aspect",)] = last.aspect
    if isinstance(last, Prefer | WhatIf):
        request = replace(
            last, actions=(), variables=(), **({"concepts": ()} if isinstance(last, Prefer) else {})
        )
    for path, value in values.items() if request else ():
        request = with_value(request, path, value)
    found = request if isinstance(request, Prefer) else request and completed(request, draft)
    draft.label = FRAGMENT
    return (found, draft) if found else None


def _renumbered(line: Line, last: Request, context: Context) -> Request | None:
    """A number alone, as in "and 0.5?", takes the place of a supposition's, or picks a listed choice."""
    masks = [at for at, token in enumerate(line) if token.is_mask or token.amount is not None]
    if len(masks) != 1 or (figure := line[masks[0]].amount) is None:
        return None
    if isinstance(last, Options) and figure.is_integer() and 1 <= figure <= len(context.listed):
        choice = context.listed[int(figure) - 1]
        return Why(choice) if figure == 1 else WhyNot(choice, nothing=not choice)
    if not (where := getattr(last, "where", None)) or line.has(word_class("step")):
        return None
    if len(where.overrides) == 1:
        return with_value(
            last, ("where", "overrides"), (replace(where.overrides[0], value=line.fraction(masks[0])),)
        )  # type: ignore[no-any-return]
    if len(where.facts) == 1 and type(where.facts[0].value) is int and figure.is_integer():
        return with_value(last, ("where", "facts"), (replace(where.facts[0], value=int(figure)),))  # type: ignore[no-any-return]
    return None
