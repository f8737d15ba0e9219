"""The words of a prerequisite cell → tokens: courses, operators, marks, and words that mean nothing here."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from tutor.degree.codes import code_key
from tutor.degree.grades import letter, letter_worth
from tutor.degree.needs import Needs, Standing, joined
from tutor.degree.prerequisites import phrases


@dataclass(frozen=True)
class Mark:
    """A lowest grade, or else leave to take a course in the same term."""

    grade: str = ""
    is_local: bool = True  # unlike "with a B" at the end of a list, which is said of the whole list


@dataclass(frozen=True)
class Heading:
    role: phrases.Role
    is_label: bool  # as "Antireq:" is, and "not open to" is not


# A course (an empty one if it is not listed), a count as in "two of", or an operator or bracket.
Token = Needs | Mark | Heading | int | str
UNKNOWN, NEGATION = "?", "!"

_OPERATORS = {
    **dict.fromkeys(("and", "&", "+", "plus"), "and"),
    **dict.fromkeys(("or", "/", "|"), "or"),
    **{"[": "(", "]": ")", "both": "both"},
    **{sign: sign for sign in "(),;."},
}
# A phrase that has been read is replaced by a character of private use, which no other phrase matches.
_FIRST_STAND_IN = 0xF0000
_STAND_IN = re.compile("[\U000f0000-\U000fffff]")
_WORD = re.compile(rf"{_STAND_IN.pattern}|[()\[\];,/&|+]|\.(?= |$)|\w+(?:[.-]\w+)*\+*")
_LONGEST_NAME = 10  # in words


@dataclass
class Scanner:
    known: Mapping[str, str]  # a course's name, by the `code_key` of each ID, code and title
    own: str  # the course whose cell it is, which no range or pattern includes
    sizes: Mapping[str, float]  # each course's credits, by its name
    unlisted: list[str] = field(default_factory=list)  # codes that the catalogue lacks
    has_left_out: bool = False  # advice, a waiver or an aside
    has_expanded: bool = False  # a range or a pattern
    _read: list[Token] = field(default_factory=list)
    _excepted: str = ""

    def tokens(self, text: str) -> Iterator[Token]:
        words = _WORD.findall(self._with_phrases_read(text))
        has_prose = any(word.isalpha() and word.lower() not in _OPERATORS for word in words)
        at, subject = 0, ""
        while at < len(words):
            word = words[at]
            size = self._longest_name(words, at)
            code = " ".join(words[at : at + size]) or _code_like(words[at : at + 2], subject, has_prose)
            if _STAND_IN.match(word):
                yield self._read[ord(word) - _FIRST_STAND_IN]
            elif code:
                subject = re.split(r"\d", code)[0].strip()
                if code_key(code) not in self.known:
                    self.unlisted.append(code)
                yield Needs(self.known.get(code_key(code), ""))
            elif word.lower() in _OPERATORS:
                yield _OPERATORS[word.lower()]
            elif word.strip("0") and not phrases.FILLER.fullmatch(word):
                yield NEGATION if phrases.NEGATION.fullmatch(word) else UNKNOWN
            at += size or (2 if code.startswith(f"{word} ") else 1)
            at += self._title_length(words[at : at + _LONGEST_NAME], code) if code else 0

    def _title_length(self, words: list[str], code: str) -> int:
        """How many of the words after a code are its title, perhaps shortened."""
        if not (words and words[0].isalpha() and words[0].lower() not in _OPERATORS):
            return 0
        name = self.known.get(code_key(code))
        title = " ".join(key for key, other in self.known.items() if other == name)
        length = 0
        for at, word in enumerate(map(str.lower, words)):
            if word in (",", "&", "and", "to", "for", "of", "in", "the", "intro", "introduction"):
                continue
            is_code = "".join(words[at + 1 : at + 2])[:1].isdigit() and words[at].isupper()
            fits = word[:5] in title if name else words[at].istitle() and not phrases.NEGATION.fullmatch(word)
            if is_code or word in _OPERATORS or not (word.isalpha() and fits):
                break
            length = at + 1
        return length

    def _with_phrases_read(self, text: str) -> str:
        text = phrases.QUOTED_LETTER.sub(r"\1", _STAND_IN.sub("", text))
        text = self._sub(re.compile('["“]([^"“”]+)["”]'), self._quoted, text)
        text = phrases.NO_RULE.sub("", phrases.REPEATABLE.sub("", text))
        text = self._sub(phrases.GRADE, _grade, text)
        text = self._sub(phrases.SCORE, _points, text)
        self._excepted = code_key(" ".join(phrases.ASIDE.findall(text)))
        kept = phrases.ASIDE.sub("", phrases.WAIVER.sub("", phrases.SCORE.sub("", text)))
        if phrases.ADVICE_WORD.search(kept):
            kept = phrases.ADVICE.sub("", phrases.BRACKETED_ADVICE.sub(r"\1", kept).replace(". ", ";. "))
        self.has_left_out, text = kept != text, kept
        text = phrases.INCLUDING.sub(r"\1 and", text)
        text = phrases.BARRED_STUDENTS.sub(r"Not open to \1", text)
        for pattern, role in phrases.HEADINGS:
            text = self._sub(pattern, lambda found, role=role: Heading(role, found[0].endswith(":")), text)  # type: ignore[misc]
        text = phrases.RANGE.sub(self._range, text)
        for pattern, read in (
            (phrases.CONCURRENT, lambda _: Mark()),
            (phrases.SOME_OF, lambda found: _count(found[1] or found[2])),
            (phrases.COURSE_SET, self._course_set),
            (phrases.STANDING, _standing),
            (phrases.CREDITS, lambda found: Needs(standing=Standing(float(found[1])))),
        ):
            text = self._sub(pattern, read, text)
        return text

    def _sub(self, pattern: re.Pattern[str], read: Callable[[re.Match[str]], Token | None], text: str) -> str:
        def stand_in(found: re.Match[str]) -> str:
            return found[0] if (token := read(found)) is None else self._stand_in(token)

        return pattern.sub(stand_in, text)

    def _stand_in(self, token: Token) -> str:
        self._read.append(token)
        return f" {chr(_FIRST_STAND_IN + len(self._read) - 1)} "

    def _quoted(self, found: re.Match[str]) -> Needs | None:
        return Needs(self.known[key]) if (key := code_key(found[1])) in self.known else None

    def _listed(self, fits: Callable[[str], object], count: int, credits: float = 0) -> Needs | None:
        """So many of the courses whose codes fit, or enough to be sure of the credits. None if too few."""
        keys = sorted(key for key in self.known if fits(key) and key not in self._excepted)
        names = dict.fromkeys(self.known[key] for key in keys if self.known[key] != self.own)
        if credits:
            totals = accumulate(sorted(self.sizes.get(name, 0) for name in names))
            count = 1 + sum(total < credits for total in totals)
        if len(names) < max(count, 1):
            return None
        self.has_expanded = True
        return joined(map(Needs, names), count)

    def _range(self, found: re.Match[str]) -> str:
        """All the listed courses in it; or each as an option, after words such as "one of"."""
        keys = {code_key(f"{found['subject']}{n}") for n in range(int(found["low"]), int(found["high"]) + 1)}
        if code_key(found[0]) in self.known or not (listed := self._listed(keys.__contains__, 0)):
            return found[0]
        clause = re.split(r"[;.]|\band\b", found.string[: found.start()])[-1]
        if phrases.SOME_OF.search(clause) or clause.lower().endswith("any "):
            return "or".join(map(self._stand_in, listed.conjuncts))
        return self._stand_in(listed)

    def _course_set(self, found: re.Match[str]) -> Needs | None:
        if found["bare"] and not (found["of"] or found["credits"]):
            return None
        if found["any"] and not (found[1] or found["all"] or found["credits"]):
            return None
        subject = code_key(next(filter(None, found.group("subject", "before", "after", "any", "bare")), ""))
        number = r"\d+"
        if found["level"]:
            number = rf"{found['level']}\d{{{len(found['zeros'])},3}}"
        elif found["wild"]:
            number = found["digits"] + (r"\d*" if "*" in found["wild"] else r"\d" * len(found["wild"]))
        pattern = re.compile(rf"{subject or '[a-z]+'}{number}[a-z]?")
        count = 0 if found["all"] else _count(found[1] or "one")
        return self._listed(pattern.fullmatch, count, float(found["credits"] or 0))

    def _longest_name(self, words: list[str], start: int) -> int:
        """How many words from here name a course."""
        for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
            name = words[start:end]
            if (
                not (name[0][0].isalnum() and (name[-1][0].isalnum() or name[-1] == ")"))
                or ";" in name
                or name.count("(") != name.count(")")
            ):
                continue
            are_ids = name[0].isdigit() and sum(map(str.isdigit, name)) > 1  # "1, 2" is not ID 12
            if not are_ids and code_key("".join(name)) in self.known and not _STAND_IN.search("".join(name)):
                return len(name) if _stands_out(words, start, end) else 0
        return 0


def _grade(found: re.Match[str]) -> Mark:
    return Mark(
        letter(found[found.lastindex or 0]) or "",
        not found[0].lower().startswith("with") or found.string[: found.start()].endswith("("),
    )


def _points(found: re.Match[str]) -> Mark | None:
    """None for a percentage, which stands for no letter."""
    is_local = not found[0].lower().startswith("with")
    return Mark(letter_worth(float(found["points"])), is_local) if found["points"] else None


def _standing(found: re.Match[str]) -> Token:
    """The lowest of the years named. A course for freshmen is closed to others, which no rule here says."""
    words = (word.removesuffix("s") for word in re.findall(r"\w+", found["years"].lower()))
    year = min(phrases.YEARS[word] for word in words if word in phrases.YEARS)
    return Needs(standing=Standing(0, year=year)) if year > 1 else UNKNOWN


def _count(word: str) -> int:
    return phrases.COUNTS.get(word.lower()) or int(word)


def _stands_out(words: list[str], start: int, end: int) -> bool:
    """A code names a course anywhere; a title or an ID doesn't within prose, as in "2 years of algebra"."""
    if re.search(r"[^\W\d].*\d", "".join(words[start:end])):
        return True
    neighbours = (*words[max(start - 1, 0) : start], *words[end : end + 1])
    return all(
        not word.isalpha() or word.lower() in _OPERATORS or phrases.FILLER.fullmatch(word)
        for word in neighbours
    )


def _code_like(words: list[str], subject: str, has_prose: bool) -> str:
    """The code that starts here, if any. A bare number takes the last subject, as in "MATH 220 or 221"."""
    word, pair = words[0], " ".join(words)
    if word.lower() in _OPERATORS:
        return ""
    if re.fullmatch(
        r"[A-Z]{2,} \d+[A-Za-z+]*|(?!(of|in|to|than|least) )[A-Za-z]{2,12} \d{3,}[A-Za-z+]*", pair
    ):
        return pair
    if re.fullmatch(r"[A-Za-z]{2,}-?\d{2,}[A-Za-z]*", word):
        return word
    if subject and re.fullmatch(r"\d{3,}[A-Za-z]?|\d+[A-Z]", word):
        return f"{subject} {word}"
    return word if word.isdecimal() and word.strip("0") and not has_prose else ""
