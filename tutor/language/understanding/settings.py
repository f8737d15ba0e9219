"""The forms "set NAME to VALUE" and "what if NAME were VALUE?", which reach any value by its name."""

from contextlib import suppress

from tutor.errors import StateError
from tutor.language.request import Request
from tutor.language.request.changes import SetState
from tutor.language.request.outlook import WhatIf
from tutor.language.request.parts import Fact, Where
from tutor.language.understanding.english import bare, split
from tutor.language.understanding.lexicon import Lexicon
from tutor.model.frames import Topic


def setting_request(words: list[str], lexicon: Lexicon) -> Request | None:
    said = bare(words)
    for lead, link in ((("set",), "to"), (("what", "if"), "were")):
        for at in (at for at, word in enumerate(said) if word == link and said[: len(lead)] == lead):
            if fact := _fact(said[len(lead) : at], said[at + 1 :], lexicon):
                return SetState((fact,)) if link == "to" else WhatIf(Where((fact,)))
    return None


def _fact(name: tuple[str, ...], value: tuple[str, ...], lexicon: Lexicon) -> Fact | None:
    names = {"_".join(name), "".join(name)}
    senses = lexicon.exact.get(name, [])
    named = [sense.name for sense in senses if sense.role == "variable"]
    named = named or [
        each for sense in senses if sense.is_a_noun for each in lexicon.links.changes[sense.name][:1]
    ]
    columns = lexicon.domain.columns
    own = [each for each in columns if each.name.casefold() in names] or [
        each for each in columns if [each.name] == named
    ]
    # People count steps from 1, as the answers do. Only "set step to" gives the variable's own number.
    for variable in (each for each in own if each.name != "step" or name == ("step",)):
        positions: list[int] = []
        labels = lexicon.domain.frames.inherited(Topic("variables", variable.name), "values")
        texts = [text for text, own in labels.items() if value in map(bare, map(split, own))]
        for text in (*texts, "_".join(value), "".join(value)):
            with suppress(StateError):
                positions.insert(0, variable.position(text))
        if positions:
            return Fact(variable.name, variable.values[positions[0]])
    return None
