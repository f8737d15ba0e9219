"""Prerequisites as catalogues word them: "CS 125 (C or better); one of MATH 220, 221. Junior standing."

    cell     clauses, separated by ";" or "."
    clause   a heading such as "Antireq:", if any, then items joined by "and", "or" or commas
    item     a course, a range or pattern of courses, a standing, "N of" some items, or a cell in brackets;
             any of them with a lowest grade or "concurrent"; or a condition in words that names no course

A clause is parsed whole or not at all, so a course that is merely mentioned is never made a prerequisite.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tutor.degree.needs import NOTHING, Needs, joined
from tutor.degree.prerequisites.phrases import Role
from tutor.degree.prerequisites.tokens import NEGATION, UNKNOWN, Heading, Mark, Scanner, Token
from tutor.errors import TutorError

_DEEPEST = 10
# Tokens, with what is in brackets as a list of its own.
_Nested = list["Token | _Nested"]


class BracketError(TutorError):
    """The brackets in a cell don't pair up."""


@dataclass
class Reading:
    needs: Needs = NOTHING  # a standing that is named by its year has no credits yet
    related: dict[Role, list[str]] = field(default_factory=dict)  # the courses under the other headings
    unlisted: list[str] = field(default_factory=list)  # courses that the catalogue lacks
    is_ambiguous: bool = False  # mixes "and" and "or" with no brackets
    is_expanded: bool = False  # has a range, a pattern or a count of courses
    is_whole: bool = True  # nothing in the cell went unread


@dataclass
class _Clause:
    role: Role | None  # None if it carries on from words that were not understood
    tokens: _Nested = field(default_factory=list)
    is_continued: bool = False  # follows a semicolon, with no heading of its own


def read_prerequisites(
    text: str,
    known: Mapping[str, str],
    own: str,
    role: Role = "needs",
    sizes: Mapping[str, float] | None = None,
) -> Reading:
    """`known` gives a course's name for the `code_key` of each ID, code and title. `own` has the cell.

    `sizes` are the courses' credits, without which "6 credits of CS" is not understood.
    """
    if not text:
        return Reading()
    scanner = Scanner(known, own, sizes or {})
    tokens = _nested(scanner.tokens(text), text)
    reading = Reading(unlisted=scanner.unlisted, is_expanded=scanner.has_expanded)
    reading.is_whole = not scanner.has_left_out
    reading.needs = _cell(tokens, role, reading) or NOTHING
    reading.related = {
        role: [name for name in names if name != own] for role, names in reading.related.items()
    }
    return reading


def _nested(tokens: Iterator[Token], text: str) -> _Nested:
    open_lists: list[_Nested] = [[]]
    for token in tokens:
        if token == "(":
            open_lists.append([])
            open_lists[-2].append(open_lists[-1])
        elif token == ")":
            open_lists.pop()
        else:
            open_lists[-1].append(token)
        if not 0 < len(open_lists) <= _DEEPEST:
            break
    if len(open_lists) != 1:
        raise BracketError(f"The brackets in '{text:.80}' don't pair up, or are nested too deeply.")
    return open_lists[0]


def _clauses(tokens: _Nested, role: Role) -> list[_Clause]:
    """A label such as "Antireq:" governs the rest of its sentence."""
    clauses = [_Clause(role)]
    governing: Role | None = role
    for token in tokens:
        last = clauses[-1]
        if isinstance(token, Heading):
            if not token.is_label and last.tokens and last.tokens[-1] not in (",", "and"):
                last.role = None  # the words before it are its subject: "CS 101 is an antirequisite"
            clauses.append(_Clause(token.role if last.role or token.is_label or not last.tokens else None))
            governing = token.role if token.is_label else None
        elif token in (";", "."):
            governing = role if token == "." else governing
            clauses.append(_Clause(governing, is_continued=token == ";"))
        else:
            last.tokens.append(token)
    return [clause for clause in clauses if clause.tokens or not clause.is_continued]


def _cell(tokens: _Nested, role: Role, reading: Reading) -> Needs | None:
    """None if some clause could not be parsed, and the others ask for nothing."""
    needs, has_failed, is_lost = NOTHING, False, False
    for clause in _with_lists_joined(_clauses(tokens, role)):
        is_lost &= clause.is_continued
        if not is_lost and (marked := _with_afterthought(needs, clause, reading)):
            needs = marked
            continue
        found = None if is_lost or not clause.role else _clause(clause.tokens, reading)
        if found is None or not clause.role:
            has_failed |= bool(clause.tokens)
            is_lost = True  # what follows a semicolon may be more of the same list
        elif clause.role in ("needs", "with"):
            found = _with_mark(found, Mark()) if clause.role == "with" else found
            needs = joined([needs, found], int(clause.tokens[:1] == ["or"]))
        else:
            reading.related.setdefault(clause.role, []).extend(leaf.course for leaf in found.leaves())
            has_failed |= not any(found.leaves()) and (bool(clause.tokens) or clause.role != role)
    reading.is_whole &= not has_failed
    return None if has_failed and not needs else needs


def _with_afterthought(needs: Needs, clause: _Clause, reading: Reading) -> Needs | None:
    """As in "CS 101 or CS 102; minimum grade C", or "CS 101. May be taken concurrently"."""
    match clause.tokens:
        case [Mark() as mark] if clause.role == "needs" and (mark.grade or needs.course):
            return _with_mark(needs, mark)
        case [Mark()] if needs:
            reading.is_whole = False  # it may be said of any of the courses
    return None


def _with_lists_joined(clauses: list[_Clause]) -> list[_Clause]:
    """In "one of: A; B; C", the semicolons separate the options."""
    kept: list[_Clause] = []
    is_listing = False
    for clause in clauses:
        counts = [at for at, token in enumerate(clause.tokens) if isinstance(token, int)]
        if is_listing and clause.is_continued and not counts and clause.tokens[:1] != ["and"]:
            kept[-1].tokens += [",", [token for at, token in enumerate(clause.tokens) if at or token != "or"]]
            continue
        kept.append(clause)
        first = clause.tokens[counts[-1] + 1 :] if counts else []
        is_listing = bool(first) and not any(token in (",", "or") for token in first)
        if is_listing and any(token == "and" for token in first) and clause is not clauses[-1]:
            clause.tokens[counts[-1] + 1 :] = [first]
    return kept


def _clause(nested: _Nested, reading: Reading) -> Needs | None:
    """Without brackets "or" binds tighter: the stricter reading, so the advice is legal under both."""
    tokens = _flat(nested, reading)
    items = [token for token in tokens if not isinstance(token, Mark | int)]
    if not any(isinstance(item, Needs) for item in items):
        reading.is_whole &= not {UNKNOWN, NEGATION} & set(items)
        return None if NEGATION in items else NOTHING
    if NEGATION in items or any(
        _run_together(*pair) or _run_together(*pair[::-1]) for pair in pairwise(items)
    ):
        return None
    reading.is_whole &= UNKNOWN not in items
    tokens = _counted(_marked([NOTHING if token == UNKNOWN else token for token in tokens]), reading)
    groups: list[list[Needs]] = []
    links = _links(tokens)
    for link, needs in links:
        if link == "or" and groups:
            groups[-1].append(needs)
        else:
            groups.append([needs])
    reading.is_ambiguous |= {"and", "or"} <= {link for link, _ in links[1:]}
    return joined(joined(group, 1) for group in groups)


def _run_together(first: Token, second: Token) -> bool:
    """Whether a course is part of a phrase that is not understood, as in "6 credits of CS 199"."""
    return isinstance(first, Needs) and (
        second == UNKNOWN or (isinstance(second, Needs) and bool(first.standing))
    )


def _flat(nested: _Nested, reading: Reading) -> list[Token]:
    """With each bracket parsed. One that follows a course directly is a remark on it."""
    tokens: list[Token] = []
    for token in nested:
        if not isinstance(token, list):
            if token != UNKNOWN or tokens[-1:] != [UNKNOWN]:
                tokens.append(token)
            continue
        is_remark = bool(tokens) and isinstance(tokens[-1], Needs | Mark) and token[:1] != ["or"]
        inside = _cell(token, "needs", reading)
        if inside:
            tokens += ["or", inside] if token[0] == "or" else [inside]
        elif NEGATION in token or (len(token) == 1 and isinstance(token[0], Heading)):
            tokens.append(NEGATION)
        elif inside is None and not is_remark:
            tokens.append(UNKNOWN)
        elif not any(isinstance(part, Needs) for part in token):
            tokens += [part for part in token if isinstance(part, Mark)]
        elif not is_remark:
            tokens.append(NOTHING)  # courses that are not listed
    return tokens


def _with_mark(needs: Needs, mark: Mark) -> Needs:
    def marked(leaf: Needs) -> Needs:
        if not leaf.course:
            return leaf
        return replace(leaf, grade=leaf.grade or mark.grade, concurrent=leaf.concurrent or not mark.grade)

    return needs.mapped(marked)


def _marked(tokens: list[Token]) -> list[Token]:
    """A mark straight after a course is its own. Any other governs those after it, or else all before."""
    result: list[Token] = []
    leading: dict[bool, Mark] = {}
    grades = sum(isinstance(token, Mark) and bool(token.grade) for token in tokens)
    for at, token in enumerate(tokens):
        if isinstance(token, Needs):
            for mark in leading.values():
                token = _with_mark(token, mark)
        if not isinstance(token, Mark):
            result.append(token)
            continue
        is_last = not any(isinstance(later, Needs) for later in tokens[at:])
        if result and isinstance(result[-1], Needs) and (token.is_local or grades > 1 or not is_last):
            result[-1] = _with_mark(result[-1], token)
        elif not is_last:
            leading[bool(token.grade)] = token
        else:
            result = [_with_mark(part, token) if isinstance(part, Needs) else part for part in result]
    while "both" in result:
        match result[(at := result.index("both")) : at + 4]:
            case [_, Needs() as first, "and", Needs() as second]:
                result[at : at + 4] = [joined([first, second])]
            case _:
                del result[at]
    return result


def _counted(tokens: list[Token], reading: Reading) -> list[Token]:
    """With each "N of" and its list as one item. The list runs to its first "and" or "or", and one more."""
    start = next((at for at, token in enumerate(tokens) if isinstance(token, int)), None)
    if start is None or not isinstance(count := tokens[start], int):
        return tokens
    end = start + 1
    while end < len(tokens) and not isinstance(tokens[end], int):
        has_ended = count == 1 or {"and", "or"} & set(tokens[start:end])
        if tokens[end] == "and" and has_ended:
            break
        end += 1
    while end > start + 1 and isinstance(tokens[end - 1], str):
        end -= 1
    options = [token for token in tokens[start:end] if isinstance(token, Needs)]
    if len(options) == 1:  # a list in brackets
        options = list(options[0].parts) or options
    reading.is_expanded |= count > 1
    return [*tokens[:start], joined(options, count), *_counted(tokens[end:], reading)]


def _links(tokens: list[Token]) -> list[tuple[str, Needs]]:
    """Each item, with what joins it to the one before: "or", or some kind of "and"."""
    links: list[tuple[str, Needs]] = []
    between: list[Token] = []
    for token in tokens:
        if not isinstance(token, Needs):
            between.append(token)
            continue
        plain = "also" if between[:2] == [",", "and"] else "and" if "and" in between else ","
        links.append(("or" if "or" in between else plain, token))
        between = []
    # Commas take the word that ends their list, as in "A, B or C".
    for at in range(len(links) - 2, 0, -1):
        if links[at][0] == "," and links[at + 1][0] == "or" and all(link != "or" for link, _ in links[1:at]):
            links[at] = ("or", links[at][1])
    return links
