"""Prerequisites as catalogues word them: "CS 125 (C or better); one of MATH 220, 221. Junior standing." """

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate, combinations
from math import comb

from tutor import limits
from tutor.degree.catalog.wording import CONCURRENT, COUNTS, Token, tokens_of, with_counts, with_ranges
from tutor.degree.curriculum import NOTHING, Needs, joined
from tutor.degree.grades import letter
from tutor.importers.spreadsheet import Row

YEARS = {"freshman": 1, "sophomore": 2, "junior": 3, "senior": 4}

_STANDING = re.compile(
    r"\b(sophomore|junior|senior)s?(?: or (?:junior|senior|higher|above))*(?: standing| status|"
    r" only|(?=\W*$))(?! (?:is )?(?:\w+ly )?(?:recommended|suggested))",
    re.I,
)
# Up to the end of its clause, it names courses or standings that rule a student out.
_EXCLUSION = re.compile(
    r"\b(?:not (?:open|available|intended) (?:to|for)|closed to|credit (?:is|will) not|no credit"
    r"|(?:may not|cannot) (?:be taken|receive credit) (?:after|by|for|if))\b(?:[^;.()]|\.(?=\d))*",
    re.I,
)
# The courses that it names are left out of the rule, or are other codes for one that is in it.
_ASIDE = re.compile(
    r"\b(?:but not|except|excluding|other than|not(?= (?-i:[A-Z]+) ?\d))\b(?:(?!, and )[^;.()])*"
    r"|\b(?:formerly|previously (?:numbered|listed)|same as|cross-?listed)\b(?:(?! and )[^,;.()])*",
    re.I,
)
_DEEPEST = 10
_MOST_WAYS = 35  # to meet "two of ...", each of which is written out


@dataclass
class Reading:
    needs: Needs = NOTHING
    concurrent: list[str] = field(default_factory=list)  # may be taken in the same term
    year: int | None = None  # a standing
    unlisted: list[str] = field(default_factory=list)  # courses that the catalogue lacks
    is_ambiguous: bool = False  # mixes "and" and "or" with no brackets
    is_expanded: bool = False  # has a range of courses, or a count of them
    prose: list[str] = field(default_factory=list)  # words that name no course, grade or standing


def read_prerequisites(text: str, known: Mapping[str, str], row: Row, own: str) -> Reading:
    """`known` gives the course's name for the `code_key` of each ID, code and title.

    `own` names the row's course, which a range leaves out.
    """
    if len(text) > limits.PREREQUISITE_CHARACTERS:
        raise row.error(
            f"The prerequisites are over the limit of {limits.PREREQUISITE_CHARACTERS:,} characters."
        )
    asked = _EXCLUSION.sub("", text)
    reading = Reading(prose=[*_EXCLUSION.findall(text), *_ASIDE.findall(asked)])
    counted = with_counts(_without_standing(_ASIDE.sub("", asked), reading))
    listed = with_ranges(counted, {key for key, name in known.items() if name != own})
    reading.is_expanded = listed != counted
    tokens = list(tokens_of(listed, known, reading.unlisted, reading.prose))
    depths = [0, *accumulate((token == "(") - (token == ")") for token in tokens)]
    if depths[-1] or min(depths) < 0 or max(depths) > _DEEPEST:
        raise row.error(f"The brackets in '{text:.80}' don't pair up, or are nested too deeply.")
    needs = _group(iter(tokens), reading)
    reading.needs = _without_concurrent(needs, reading)
    return reading


def _without_standing(text: str, reading: Reading) -> str:
    """A rule can't offer a standing in place of a course, so it asks for the course, which is enough."""
    if not (standing := _STANDING.search(text)):
        return text
    before, after = text[: standing.start()], _STANDING.sub("", text[standing.end() :])
    if re.search(r"\bor $", before, re.I) or re.match(r",? or (?!higher|above)", after, re.I):
        reading.prose.append(standing[0])
    if course := re.fullmatch(r"(.*(?:\d\d[a-z]?|\)|better|higher)),? or ", before, re.I):
        return course[1] + after
    if course := re.fullmatch(r",? or (\(?(?-i:[A-Z]+) ?\d\d.*)", after, re.I):
        return before + course[1]
    reading.year = YEARS[standing[1].lower()]
    return before + after


def _group(tokens: Iterator[Token], reading: Reading) -> Needs:
    """Reads up to a closing bracket. Semicolons bind loosest."""
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        if token == ")":
            break
        if token == ";":
            clauses.append([])
        elif token == "(":
            clauses[-1] += _bracketed(tokens, reading)
        else:
            clauses[-1].append(token)
    needs = NOTHING
    for clause in clauses:
        needs = joined([needs, _clause(clause, reading)], int(clause[:1] == ["or"]))
    return needs


def _bracketed(tokens: Iterator[Token], reading: Reading) -> list[Token]:
    """A group in brackets, or else the marks of a remark such as "(C or better)"."""
    inside: list[Token] = []
    depth = 1
    for token in tokens:
        if not (depth := depth + (token == "(") - (token == ")")):
            break
        inside.append(token)
    if not any(isinstance(token, Needs) for token in inside):
        return [token for token in inside if str(token).startswith("<")]
    return [*(["or"] if inside[0] == "or" else []), _group(iter(inside), reading)]


def _with_mark(needs: Needs, mark: str, reading: Reading) -> Needs:
    if mark == CONCURRENT:
        reading.concurrent += [leaf.course for leaf in needs.leaves()]
        return needs
    if needs.course:
        return replace(needs, grade=needs.grade or letter(mark[1:-1]) or "")
    return replace(needs, parts=tuple(_with_mark(part, mark, reading) for part in needs.parts))


def _marked(tokens: list[Token], reading: Reading) -> list[Token]:
    """A mark straight after a course is its own. Any other governs those after it, or else all before."""
    result: list[Token] = []
    leading: dict[bool, str] = {}
    for at, token in enumerate(tokens):
        if isinstance(token, Needs):
            for mark in leading.values():
                token = _with_mark(token, mark, reading)
            result.append(token)
        elif not token.startswith("<"):
            result.append(token)
        elif result and isinstance(result[-1], Needs):
            result[-1] = _with_mark(result[-1], token, reading)
        elif any(isinstance(later, Needs) for later in tokens[at:]):
            leading[token == CONCURRENT] = token
        else:
            result = [_with_mark(t, token, reading) if isinstance(t, Needs) else t for t in result]
        match result[-4:]:
            case ["both", Needs() as first, "and", Needs() as second]:
                result[-4:] = [joined([first, second])]
    return result


def _counted(tokens: list[Token], reading: Reading) -> list[Token]:
    """With "two of A, B, C" as a choice among the pairs. With too many of those, all are asked for."""
    start = next((at for at, token in enumerate(tokens) if token in COUNTS), None)
    if start is None:
        return tokens
    end = start + 1
    while end < len(tokens) and (isinstance(tokens[end], Needs) or tokens[end] in (",", "or", "and")):
        if tokens[end] == "and" and {"and", "or"} & set(tokens[start:end]):
            break
        end += 1
    while end > start + 1 and isinstance(tokens[end - 1], str):
        end -= 1
    options = [token for token in tokens[start:end] if isinstance(token, Needs) and token]
    if len(options) == 1:  # a list in brackets
        options = list(options[0].parts) or options
    count = COUNTS[str(tokens[start])]
    ways = combinations(options, count) if 0 < comb(len(options), count) <= _MOST_WAYS else [options]
    reading.is_expanded = True
    choice = joined([joined(list(way)) for way in ways], 1)
    return [*tokens[:start], choice, *_counted(tokens[end:], reading)]


def _clause(tokens: list[Token], reading: Reading) -> Needs:
    """Without brackets "or" binds tighter: the stricter reading, so the advice is legal under both."""
    groups: list[list[Needs]] = []
    links = _links(_counted(_marked(tokens, reading), reading))
    for link, needs in links:
        if link in ("or", "one of") and groups:
            groups[-1].append(needs)
        else:
            groups.append([needs])
    reading.is_ambiguous |= {"and", "or"} <= {link for link, _ in links[1:]}
    return joined([joined(group, 1) for group in groups])


def _links(tokens: list[Token]) -> list[tuple[str, Needs]]:
    """Each course, with what joins it to the one before: "or", "one of", or some kind of "and"."""
    links: list[tuple[str, Needs]] = []
    between: list[str] = []
    is_choice = False
    for token in tokens:
        if isinstance(token, str):
            between.append(token)
            continue
        opens = "one of" in between
        is_choice = opens or (is_choice and "and" not in between)
        if "or" in between or (is_choice and not opens):
            link = "one of" if is_choice else "or"
        else:
            link = "also" if opens or between[:2] == [",", "and"] else "and" if "and" in between else ","
        links.append((link, token))
        between = []
    # Commas take the word that ends their list, as in "A, B or C".
    for at in range(len(links) - 2, 0, -1):
        if links[at][0] == "," and links[at + 1][0] == "or" and all(link != "or" for link, _ in links[1:at]):
            links[at] = ("or", links[at][1])
    return links


def _without_concurrent(needs: Needs, reading: Reading) -> Needs:
    """A choice among concurrent courses stays a prerequisite: a corequisite can't say "any one of these"."""
    parts = needs.conjuncts
    reading.concurrent = [part.course for part in parts if part.course in reading.concurrent]
    return joined([part for part in parts if part.course not in reading.concurrent])
