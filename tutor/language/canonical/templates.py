"""The notation of canonical sentences, which serves both to write and to read them.

{field}         the field's value; it can be written only if that is not the default
{field!}        the same, even if it is
{field:verb}    an action as a verb phrase
{field=value}   no words: this wording means that the field has the value
[a]             a, if it can be written
(a|b)           a or b
"""

import re
from dataclasses import dataclass
from functools import cache

_TOKEN = re.compile(
    r"“(?:[^”\\]|\\.)*”|(?<![\w.])-?\d+(?:\.\d+)?(?:e[+-]?\d+)?(?!\w)|\b[a-zA-Z][+-](?!\w)|\w+|%"
)


def tokens(text: str) -> tuple[str, ...]:
    """In lower case, but for what is quoted. Other punctuation is dropped."""
    quoted = text if "“" in text else re.sub(r'"([^"]*)"', r"“\1”", text)
    return tuple(each if each[0] == "“" else each.casefold() for each in _TOKEN.findall(quoted))


@dataclass(frozen=True)
class Literal:
    text: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Slot:
    field: str
    as_verb: bool = False
    always: bool = False


@dataclass(frozen=True)
class Constant:
    field: str
    value: str


@dataclass(frozen=True)
class Either:
    options: tuple["Template", ...]


Template = tuple[Literal | Slot | Constant | Either, ...]


@cache
def template(text: str) -> Template:
    open_groups: list[list[list[Literal | Slot | Constant | Either]]] = [[[]]]
    for piece in re.findall(r"\{[^}]*\}|[][()|]|[^][(){|]+", text):
        if piece in "([":
            open_groups.append([[]])
        elif piece == "|":
            open_groups[-1].append([])
        elif piece in ")]":
            options = tuple(map(tuple, open_groups.pop()))
            open_groups[-1][-1].append(Either((*options, ()) if piece == "]" else options))
        else:
            open_groups[-1][-1].append(
                _field(piece[1:-1]) if piece[0] == "{" else Literal(piece, tokens(piece))
            )
    return (Either(tuple(map(tuple, open_groups[0]))),)


def _field(text: str) -> Slot | Constant:
    if "=" in text:
        return Constant(*text.split("="))
    name, _, style = text.partition(":")
    return Slot(name.rstrip("!"), style == "verb", name.endswith("!"))
