"""The set phrases of prerequisite cells."""

import re
from typing import Literal

# What the courses in a clause are to the course whose cell it is.
Role = Literal["needs", "with", "excludes", "not_with", "same"]


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


_CANNOT = r"(?:may not|must not|can ?not|can't|not to)"
_HAVING = (
    r"(?: who(?: have)?| with)?(?: already| previously)?(?: received| earned)?"
    r"(?: taken| passed| completed| credit(?: in| for)?)?"
)
HEADINGS: tuple[tuple[re.Pattern[str], Role], ...] = (
    (
        _phrase(
            rf"\b{_CANNOT} be taken (?:concurrently|together|(?:at|in) the same (?:time|term)) (?:with|as)\b"
        ),
        "not_with",
    ),
    (
        _phrase(
            r"\b(?:anti-?req(?:uisite)?s?|exclusions?|preclusions?|prohibitions?|never taken|excludes"
            r"|(?:incompatible|mutually exclusive)(?: with)?)\b(?:\(s\))? ?:?"
            rf"|\b(?:not (?:open|available) (?:to|for)|closed to|{_CANNOT} be taken by)"
            rf"(?: students| those)?{_HAVING}\b"
            rf"|\b(?:credit (?:is|will) not(?: be)? (?:given|granted|allowed)|no credit"
            rf"|{_CANNOT} receive credit) (?:for both|after|if|(?:for|to) students){_HAVING}\b"
            rf"|\b{_CANNOT} be taken(?: for credit)? (?:after|if)\b"
        ),
        "excludes",
    ),
    (_phrase(r"\b(?:same as|cross-?listed(?: as| with)?|also (?:listed|offered) as)\b:?"), "same"),
    (_phrase(r"\b(?:pre-?(?:req\w*)? ?(?:or|/) ?)?co-?req(?:uisite)?s?(?:\(s\))? ?:"), "with"),
    (_phrase(r"\bpre-?req(?:uisite)?s?(?:\(s\))? ?:"), "needs"),
)

_LETTER = r"(?<![^\s(\[:=≥>])(?-i:[A-Db-d])[+−–-]?(?![\w+])"
_OR_BETTER = r"\s*or (?:better|higher|above)"
_AT_LEAST = (
    r"\b(?:with )?(?:an? )?(?:(?:min(?:imum|\.)?|at least(?: an?)?|grades?|of)[: ]+)+|[>≥]=?\s*|\bwith an? "
)
GRADE = _phrase(
    rf"(?:{_AT_LEAST})({_LETTER})(?:{_OR_BETTER})?"  # with a minimum grade of C
    rf"|({_LETTER}){_OR_BETTER}"  # C or better
    rf"|[(\[]\s*({_LETTER})\s*[)\]]"  # CS 101 (C)
    rf"|(?<=\d)(?::\s*| )({_LETTER})(?=\s*(?:$|[;,)]|and\b|or\b))"  # CS 101: C
)
CONCURRENT = _phrase(
    r"(?:\b(?:prior )?(?:credit|completion)(?: in| of| for)? or |\bor |\b(?:may|can) be taken )?"
    r"\b(?:concurrent(?:ly)?(?: (?:enroll?ment|registration))?|co-?req(?:uisite)?s?|taken with)\b"
)
NO_RULE = _phrase(rf"^(?:none|nil|no pre-?req\w*)\b|\(?\b{_CANNOT} be taken concurrently(?:\)|(?=[.;]|$))")
COUNTS = dict.fromkeys(("a", "an", "any", "either"), 1)
COUNTS |= {word: at for at, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_COUNT = rf"(?:(?:at least|any) )?({'|'.join(COUNTS)}|\d\d?)"
SOME_OF = _phrase(rf"\b{_COUNT}(?: courses?)? (?:of|from)\b(?: the following(?: courses)?)?:?|\b(either)\b")
# "Any WR course", "all 300-level NUR courses", "two CS 3xx".
COURSE_SET = _phrase(
    rf"\b(?:{_COUNT} |(?P<all>all) )?(?:other )?"
    r"(?:(?P<subject>[a-z]+) ?(?P<digits>\d+)(?P<wild>x+|\*+)(?: courses?)?"
    r"|(?:(?P<before>[a-z]+) )?(?P<level>\d)(?P<zeros>000?)[- ]level"
    r"(?: (?!courses?\b)(?P<after>[a-z]+))?(?: courses?)?"
    r"|(?P<any>[a-z]+) courses?)(?!\w)"
)
RANGE = _phrase(
    r"\b(?P<subject>[a-z]{2,}) ?(?P<low>\d{2,4}) ?(?:[-–—]|through|thru|to) ?"
    r"(?:(?P=subject) ?)?(?P<high>\d{2,4})\b"
)
STANDING = _phrase(
    r"\b(sophomore|junior|senior)s?(?: or (?:junior|senior|higher|above))*"
    r"(?: standing| status| only|(?=\W*$))(?: or (?:higher|above))?"
)
CREDITS = _phrase(
    r"\b(?:at least |(?:a )?minimum(?: of)? )?(?<!(?-i:[A-Z]) )(\d{1,3}(?:\.\d)?)\+?(?: or more)?"
    r"(?: earned| completed)?(?: semester| credit)? (?:credits?|hours|units)\b(?: or more)?"
)
REPEATABLE = _phrase(r"\(?\b(?:(?:may|can) be repeated|(?<!not )(?<!non-)repeatable)\b[^.;()]*\)?")

# These three are left out of the rule, and the cell is quoted.
ADVICE_WORD = _phrase(r"\b(?:recommended|suggested|helpful)\b")
BRACKETED_ADVICE = _phrase(r"\(((?:\w+ )?(?:recommended|suggested|helpful))\)")
ADVICE = _phrase(
    r"\brecommended\b[^;():]*:.*?(?=\. |$|\bpre-?req)|[^,;()]*(?:\([^;()]*\) *(?:is |are )?(?:\w+ly )?)?"
    rf"{ADVICE_WORD.pattern}(?:[^,;().]|\([^;()]*\))*"
)
WAIVER = _phrase(
    r",?\s*\bor (?:an? |its |the |by |with )?(?:equivalent|consent|permission|instructor)[a-z' ]*?"
    r"(?=$|[;,.)]| and | with )"
)
ASIDE = _phrase(
    r"\b(?:but not|except|excluding|other than)\b(?:(?!, and )[^;.()])*"
    r"|\b(?:formerly|previously (?:numbered|listed))\b(?:(?! and )[^,;.()])*"
)

# Words that add nothing to a rule, and words that may turn one round.
FILLER = _phrase(
    "a|all|an|any|are|be|been|complet(ed|ion)|courses?|credit|each|earned|following|have|in|is|level|must|of"
    "|pass(ed)?|pre-?req(uisite)?s?|prior|registration|require[ds]|satisfactory|students?|successful(ly)?"
    "|taken|the|this|undergraduate|with"
)
NEGATION = _phrase("barred|cannot|t|never|no|nor|not|optional|unless|without")
