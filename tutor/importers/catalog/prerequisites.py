"""Prerequisites as catalogues word them: "CS 125 (C or better); one of MATH 220, 221. Junior standing." """

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from tutor import limits
from tutor.importers.spreadsheet import Row
from tutor.model.curriculum import NOTHING, Needs, code_key, joined
from tutor.model.grades import letter

YEARS = {"freshman": 1, "sophomore": 2, "junior": 3, "senior": 4}

_LETTER = r"""["'“]?(?<![^\s(\[:="'“≥>])(?-i:[A-D])[+−–-]?(?![\w+])["'”]?"""
_OR_BETTER = r"\s*(?:or (?:better|higher|above))"
_GRADE = re.compile(
    rf"(?:\b(?:with )?(?:an? )?(?:(?:min(?:imum|\.)?|at least(?: an?)?|grades?|of)[: ]+)+|>=\s*|≥\s*|\bwith an? )"
    rf"({_LETTER})(?:{_OR_BETTER})?|({_LETTER}){_OR_BETTER}|[(\[]\s*({_LETTER})\s*[)\]]"
    rf"|(?<=\d)(?::\s*| )({_LETTER})(?=\s*(?:$|[;,)]|and\b|or\b))",
    re.I,
)
_CONCURRENT = re.compile(
    r"(?:\b(?:prior )?(?:credit|completion)(?: in| of| for)? or |\bor |\b(?:may|can) be taken )?"
    r"\b(?:concurrent(?:ly)?(?: (?:enroll?ment|registration))?|co-?req(?:uisite)?s?)\b:?",
    re.I,
)
_STANDING = re.compile(
    r"\b(sophomore|junior|senior)s?(?: or (?:junior|senior|higher|above))*(?= standing| status| only|\W*$)",
    re.I,
)
_ADVICE = re.compile(r"\b(recommended|suggested|helpful|should consider|placement score)\b", re.I)
_EXCEPTION = re.compile(
    r",?\s*\bor (?:an? |its |the |by )?(?:equivalent|consent|permission|instructor)[a-z' ]*?(?=$|[;,.)]| and )",
    re.I,
)
_TOKEN = re.compile(r"<[^<>]*>|(?:one|any|either|both|all) of\b|[()\[\];,/&|]|\w+(?:[.-]\w+)*\+*|\+", re.I)
_OPERATORS = {"and": "and", "&": "and", "+": "and", "or": "or", "/": "or", "|": "or", ",": ","}
_OPENERS = ("one of", "any of", "either of", "either")
_LONGEST_NAME = 10  # in words
_CONCURRENT_MARK = "<concurrent>"


@dataclass
class Reading:
    needs: Needs = NOTHING
    concurrent: list[str] = field(default_factory=list)  # may be taken in the same term
    year: int | None = None  # a standing
    unlisted: list[str] = field(default_factory=list)  # courses that the catalogue lacks
    is_ambiguous: bool = False  # mixes "and" and "or" with no brackets
    has_words: bool = False  # says something, but names no course or standing


def read_prerequisites(text: str, known: Mapping[str, str], row: Row) -> Reading:
    """`known` gives the course's name for the `code_key` of each ID, code and title."""
    if len(text) > limits.PREREQUISITE_CHARACTERS:
        raise row.error(
            f"The prerequisites are over the limit of {limits.PREREQUISITE_CHARACTERS:,} characters."
        )
    reading = Reading()
    if standing := _STANDING.search(text):
        reading.year = YEARS[standing[1].lower()]
    marked = _GRADE.sub(
        lambda found: f" <{letter(found[found.lastindex or 0].strip(chr(34) + chr(39) + '“”'))}> ", text
    )
    marked = _EXCEPTION.sub("", _CONCURRENT.sub(f" {_CONCURRENT_MARK} ", marked))
    clauses = [
        clause for clause in re.split(r"\.\s+(?=\D)|;(?![^(]*\))", marked) if not _ADVICE.search(clause)
    ]
    tokens = list(_resolved(_TOKEN.findall(" ; ".join(clauses)), known, reading))
    depths = [0]
    for token in tokens:
        depths.append(depths[-1] + (token == "(") - (token == ")"))
    if depths[-1] or min(depths) < 0 or max(depths) > limits.YAML_NESTING // 4:
        raise row.error(f"The brackets in '{text:.80}' don't pair up, or are nested too deeply.")
    needs = _group(iter(tokens), reading)
    reading.needs = _without_concurrent(needs, reading)
    reading.has_words = not (needs or reading.unlisted or reading.year) and bool(
        re.search(r"[^\W\d]{3}", text)
    )
    return reading


def _resolved(words: list[str], known: Mapping[str, str], reading: Reading) -> Iterator[str | Needs]:
    """Courses as Needs (empty ones for those not listed), and operators and marks as text. Prose is dropped."""
    at, prefix = 0, ""
    while at < len(words):
        word, lower = words[at], words[at].lower()
        size = _longest_known(words[at : at + _LONGEST_NAME], known)
        pair = " ".join(words[at : at + 2])
        if size:
            code = " ".join(words[at : at + size])
            prefix = re.split(r"\d", code)[0].strip()
            yield Needs(known[code_key(code)])
        elif lower in _OPERATORS or lower in _OPENERS or word[0] in "<;()[]":
            yield _OPERATORS.get(lower) or {"[": "(", "]": ")"}.get(word, word if word[0] == "<" else lower)
        elif code := _code_like(
            word, pair, prefix, is_alone=all(not w.isalpha() or w.lower() in _OPERATORS for w in words)
        ):
            size, prefix = 2 if code == pair else 1, re.split(r"\d", code)[0].strip()
            if code_key(code) not in known:
                reading.unlisted.append(code)
            yield Needs(known.get(code_key(code), ""))
        at += size or 1


def _longest_known(words: list[str], known: Mapping[str, str]) -> int:
    ends = [at for at, word in enumerate(words, 1) if word[0].isalnum()]
    fitting = (
        n
        for n in reversed(ends)
        if words[0][0].isalnum() and not {";", ","} & set(words[:n]) and code_key("".join(words[:n])) in known
    )
    return next(fitting, 0)


def _code_like(word: str, pair: str, prefix: str, is_alone: bool) -> str:
    """The code that starts here, if any. A bare number takes the prefix before it, as in "MATH 220 or 221"."""
    if re.fullmatch(r"[A-Z]{2,} \d+[A-Za-z+]*|(?!of|in|to|than|least)[A-Za-z]{2,12} \d{3,}[A-Za-z+]*", pair):
        return pair
    if re.fullmatch(r"[A-Za-z]{2,}-?\d{2,}[A-Za-z]*", word):
        return word
    if prefix and re.fullmatch(r"\d{3,}[A-Za-z]?|\d+[A-Z]", word):
        return f"{prefix} {word}"
    return word if is_alone and word.isdigit() and int(word[:9]) else ""


def _group(tokens: Iterator[str | Needs], reading: Reading) -> Needs:
    """Reads up to a closing bracket. Semicolons bind loosest."""
    clauses: list[list[str | Needs]] = [[]]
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
        needs = joined([needs, _clause(clause, reading)], any_of=clause[:1] == ["or"])
    return needs


def _bracketed(tokens: Iterator[str | Needs], reading: Reading) -> list[str | Needs]:
    """A group in brackets, or else the marks of a remark such as "(C or better)"."""
    inside: list[str | Needs] = []
    depth = 1
    for token in tokens:
        if not (depth := depth + (token == "(") - (token == ")")):
            break
        inside.append(token)
    if not any(isinstance(token, Needs) for token in inside):
        return [token for token in inside if str(token).startswith("<")]
    return [*(["or"] if inside[0] == "or" else []), _group(iter(inside), reading)]


def _with_mark(needs: Needs, mark: str, reading: Reading) -> Needs:
    if mark == _CONCURRENT_MARK:
        reading.concurrent += [leaf.course for leaf in needs.leaves()]
        return needs
    if needs.course:
        return replace(needs, grade=needs.grade or letter(mark[1:-1]) or "")
    return replace(needs, parts=tuple(_with_mark(part, mark, reading) for part in needs.parts))


def _marked(tokens: list[str | Needs], reading: Reading) -> list[str | Needs]:
    """A mark straight after a course is that course's. One before any governs those that follow it."""
    result: list[str | Needs] = []
    leading: dict[bool, str] = {}
    for at, token in enumerate(tokens):
        if isinstance(token, Needs):
            for mark in leading.values():
                token = _with_mark(token, mark, reading)
            result.append(token)
        elif not token.startswith("<"):
            result.append(token)
        elif (
            result
            and isinstance(result[-1], Needs)
            and not any(isinstance(t, Needs) for t in tokens[at + 1 : at + 2])
        ):
            result[-1] = _with_mark(result[-1], token, reading)
        elif any(isinstance(later, Needs) for later in tokens[at:]):
            leading[token == _CONCURRENT_MARK] = token
        else:
            result = [_with_mark(t, token, reading) if isinstance(t, Needs) else t for t in result]
    return result


def _clause(tokens: list[str | Needs], reading: Reading) -> Needs:
    """Without brackets "or" binds tighter: that is the stricter reading, so the advice is legal under both."""
    groups: list[list[Needs]] = []
    links = _links(_marked(tokens, reading))
    for link, needs in links:
        if link in ("or", "one of") and groups:
            groups[-1].append(needs)
        else:
            groups.append([needs])
    reading.is_ambiguous |= {"and", "or"} <= {link for link, _ in links[1:]}
    return joined([joined(group, any_of=True) for group in groups])


def _links(tokens: list[str | Needs]) -> list[tuple[str, Needs]]:
    """Each course, with what joins it to the one before: "or", "one of", or some kind of "and"."""
    links: list[tuple[str, Needs]] = []
    between: list[str] = []
    is_choice = False
    for token in tokens:
        if isinstance(token, str):
            between.append(token)
            continue
        opens = any(word in _OPENERS for word in between)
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
