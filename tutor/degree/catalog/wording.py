"""The words of a prerequisite cell → tokens: courses, operators, brackets and marks."""

import re
from collections.abc import Collection, Iterator, Mapping

from tutor.degree.curriculum import Needs, code_key
from tutor.degree.grades import letter

# A course (an empty one if it is not listed), an operator, a bracket, or a mark in angle brackets.
Token = str | Needs
CONCURRENT = "<concurrent>"

_LETTER = r"(?<![^\s(\[:=≥>])(?-i:[A-Db-d])[+−–-]?(?![\w+])"
_OR_BETTER = r"\s*or (?:better|higher|above)"
_AT_LEAST = (
    r"\b(?:with )?(?:an? )?(?:(?:min(?:imum|\.)?|at least(?: an?)?|grades?|of)[: ]+)+|[>≥]=?\s*|\bwith an? "
)
_GRADE = re.compile(
    rf"(?:{_AT_LEAST})({_LETTER})(?:{_OR_BETTER})?"  # with a minimum grade of C
    rf"|({_LETTER}){_OR_BETTER}"  # C or better
    rf"|[(\[]\s*({_LETTER})\s*[)\]]"  # CS 101 (C)
    rf"|(?<=\d)(?::\s*| )({_LETTER})(?=\s*(?:$|[;,)]|and\b|or\b))",  # CS 101: C
    re.I,
)
_CONCURRENT = re.compile(
    r"(?:\b(?:prior )?(?:credit|completion)(?: in| of| for)? or |\bor |\b(?:may|can) be taken )?"
    r"\b(?:concurrent(?:ly)?(?: (?:enroll?ment|registration))?|co-?req(?:uisite)?s?)\b:?",
    re.I,
)
_ADVICE = re.compile(
    r"\brecommended\b[^;():]*:[^;]*|[^,;()]*(?:\([^;()]*\) *(?:is |are )?(?:\w+ly )?)?"
    r"\b(?:recommended|suggested|helpful|should consider|topics of)\b(?:[^,;()]|\([^;()]*\))*",
    re.I,
)
_EXCEPTION = re.compile(
    r",?\s*\bor (?:an? |its |the |by )?(?:equivalent|consent|permission|instructor)[a-z' ]*?(?=$"
    r"|[;,.)]| and )",
    re.I,
)
_WHOLE_LEVEL = re.compile(
    r"\ball (?:(?P<before>[a-z]+) )?(?P<level>\d)000?[- ]level (?:(?P<after>[a-z]+) )?courses\b", re.I
)
_RANGE = re.compile(
    r"\b(?P<subject>[a-z]{2,}) ?(?P<low>\d{2,4}) ?(?:[-–—]|through|thru|to) ?"
    r"(?:(?P=subject) ?)?(?P<high>\d{2,4})\b",
    re.I,
)
_SOME_OF = re.compile(
    r"\b(?:(?:at least|any) )?(one|two|three|four|[1-4]|a(?= course)|any)(?: courses?)? (?:of|from)\b"
    r"(?: the following(?: courses)?)?:?",
    re.I,
)
COUNTS = {"two of": 2, "three of": 3, "four of": 4}
_SPELT = {"1": "one", "a": "one", "2": "two", "3": "three", "4": "four"}
_WORD = re.compile(
    r"<[^<>]*>|(?:one|two|three|four|any|either) of\b|[()\[\];,/&|]|\w+(?:[.-]\w+)*\+*|\+", re.I
)
_OPERATORS = {
    **dict.fromkeys(("and", "&", "+"), "and"),
    **dict.fromkeys(("or", "/", "|"), "or"),
    **dict.fromkeys(("one of", "any of", "either of", "either"), "one of"),
    **{count: count for count in COUNTS},
    **{"[": "(", "]": ")", "(": "(", ")": ")", ",": ",", ";": ";", "both": "both"},
}
_LEAD_INS = ("in", "passed", "requires", "prerequisite", "prerequisites")
_IDLE_WORDS = {
    *_LEAD_INS,
    "a",
    "an",
    "the",
    "of",
    "with",
    "each",
    "all",
    "completion",
    "credit",
    "required",
    "no",
}
_LONGEST_NAME = 10  # in words


def tokens_of(text: str, known: Mapping[str, str], unlisted: list[str], prose: list[str]) -> Iterator[Token]:
    """Adds to `unlisted` the codes that are not `known`, and to `prose` the words left unread."""
    words = _WORD.findall(_marked(_WHOLE_LEVEL.sub(lambda found: _level_listed(found, known), text)))
    has_prose = any(word.isalpha() and word.lower() not in _OPERATORS for word in words)
    at, prefix = 0, ""
    while at < len(words):
        word = words[at]
        size = _longest_known(words[at : at + _LONGEST_NAME], known)
        if size and not _stands_out(words, at, at + size):
            size = 0
        code = " ".join(words[at : at + size]) or _code_like(words[at : at + 2], prefix, has_prose)
        if code:
            prefix = re.split(r"\d", code)[0].strip()
            if code_key(code) not in known:
                unlisted.append(code)
            yield Needs(known.get(code_key(code), ""))
        elif word.startswith("<") or word.lower() in _OPERATORS:
            yield _OPERATORS.get(word.lower(), word)
        elif word.strip("0") and word.lower() not in _IDLE_WORDS:
            prose.append(word)
        at += size or (2 if code.startswith(f"{word} ") else 1)


def with_counts(text: str) -> str:
    """ "At least 2 courses from" as "two of", and "one of (A, B)" as "(one of A, B)"."""
    text = _SOME_OF.sub(lambda found: f"{_SPELT.get(found[1].lower(), found[1])} of ", text)
    return re.sub(r"\b((?:one|any) of )\s*\((?=[^()]*,)(?![^()]*\band\b)", r"(\1", text, flags=re.I)


def with_ranges(text: str, known: Collection[str]) -> str:
    """ "CS 101-103" as the listed courses in it: all of them, unless after words such as "one of"."""

    def listed(found: re.Match[str]) -> str:
        numbers = range(int(found["low"]), int(found["high"]) + 1)
        codes = [key for number in numbers if (key := code_key(f"{found['subject']}{number}")) in known]
        if not codes or code_key(found[0]) in known:
            return found[0]
        is_choice = re.search(
            r"\b(one|two|three|four|any) of\b((?!\band\b)[^;.])*$|\bany $", text[: found.start()], re.I
        )
        return " or ".join(codes) if is_choice else f"({' and '.join(codes)})"

    return _RANGE.sub(listed, text)


def _level_listed(found: re.Match[str], known: Mapping[str, str]) -> str:
    """ "All 300-level NUR courses" as their codes."""
    subject, level = found["before"] or found["after"] or "", found["level"]
    codes = [key for key in known if re.fullmatch(rf"{code_key(subject)}{level}\d\d\d?[a-z]?", key)]
    return f"({' and '.join(sorted(codes))})" if subject and codes else found[0]


def _marked(text: str) -> str:
    """With marks for grades and concurrency, semicolons for full stops, and nothing that is mere advice."""
    text = re.sub(r"""["“”]|(?<!\w)'|'(?!\w)""", "", text)
    text = _GRADE.sub(lambda found: f" <{letter(found[found.lastindex or 0])}> ", text)
    text = re.sub(r"\.\s+(?=\D)", "; ", _CONCURRENT.sub(f" {CONCURRENT} ", text))
    return _ADVICE.sub("", _EXCEPTION.sub("", text))


def _longest_known(words: list[str], known: Mapping[str, str]) -> int:
    """How many of the first words name a course."""
    for size in range(len(words), 0, -1):
        is_name = words[0][0].isalnum() and words[size - 1][0].isalnum() and ";" not in words[:size]
        # "1, 2" is two IDs, and not ID 12.
        is_name &= sum(word.isdigit() for word in words[:size]) < 2 or not words[0].isdigit()
        if is_name and code_key("".join(words[:size])) in known:
            return size
    return 0


def _stands_out(words: list[str], start: int, end: int) -> bool:
    """A code names a course anywhere; a title or an ID doesn't within prose, as in "2 years of algebra"."""
    if re.search(r"[^\W\d].*\d", "".join(words[start:end])):
        return True
    neighbours = (*words[max(start - 1, 0) : start], *words[end : end + 1])
    return all(
        word.lower() in (*_OPERATORS, *_LEAD_INS) or word[0] == "<" or word.isdecimal() for word in neighbours
    )


def _code_like(words: list[str], prefix: str, has_prose: bool) -> str:
    """The code that starts here, if any. A bare number takes the last prefix, as in "MATH 220 or 221"."""
    word, pair = words[0], " ".join(words)
    if word.lower() in _OPERATORS:
        return ""
    if re.fullmatch(
        r"[A-Z]{2,} \d+[A-Za-z+]*|(?!(of|in|to|than|least) )[A-Za-z]{2,12} \d{3,}[A-Za-z+]*", pair
    ):
        return pair
    if re.fullmatch(r"[A-Za-z]{2,}-?\d{2,}[A-Za-z]*", word):
        return word
    if prefix and re.fullmatch(r"\d{3,}[A-Za-z]?|\d+[A-Z]", word):
        return f"{prefix} {word}"
    return word if word.isdecimal() and word.strip("0") and not has_prose else ""
