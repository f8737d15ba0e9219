"""The set phrases of prerequisite cells."""

import re
from typing import Literal

# What the courses in a clause are to the course whose cell it is.
Role = Literal["needs", "with", "excludes", "not_with", "same"]


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


_CANNOT = r"(?:may not|must not|can ?not|can't|not to|will not)"
_HAVING = (
    r"(?: who(?: have)?| with)?(?: already| previously)?(?: received| earned)?"
    r"(?: taken| passed| completed| credit(?: in| for)?)?"
)
_GIVEN = r"(?: be)? (?:given|granted|allowed|awarded|earned|received)"
_NO_CREDIT = (
    rf"(?:credit (?:(?:is )?not|{_CANNOT}){_GIVEN}|no credit(?:(?: is| will)?{_GIVEN})?"
    rf"|{_CANNOT} (?:receive|earn|get) credit)"
)
HEADINGS: tuple[tuple[re.Pattern[str], Role], ...] = (
    (
        _phrase(
            rf"\b{_CANNOT} be taken (?:(?:concurrently|together|(?:at|in) the same (?:time|term)) (?:with|as)"
            r"|with)\b"
        ),
        "not_with",
    ),
    (
        _phrase(
            r"\b(?:anti-?req(?:uisite)?s?|exclusions?|preclusions?|prohibitions?|never taken|excludes"
            r"|(?:incompatible|mutually exclusive)(?: with)?)\b(?:\(s\))? ?:?"
            r"|\b(?:disallowed|excluded|prohibited|non-?allowed)(?: \w+s)? ?:|\bcredit restrictions? ?:"
            rf"|\b(?:not (?:(?:open|available) (?:to|for)|for(?= students))|closed to|{_CANNOT} be taken by)"
            rf"(?: students| those)?{_HAVING}\b"
            rf"|\b{_NO_CREDIT} (?:for both|after|if|(?:for|to) students){_HAVING}\b"
            rf"|\b(?:credit (?:is|will|may|can){_GIVEN}|(?:may|can) (?:receive|earn) credit)"
            r" for only one of\b"
            rf"|\b{_CANNOT} be taken(?: for credit)? (?:after|if|in addition to)\b"
        ),
        "excludes",
    ),
    (
        _phrase(
            r"(?<!not )(?<!not the )\b(?:same as|cross-?listed(?: as| with)?|also (?:listed|offered) as)\b:?"
        ),
        "same",
    ),
    (_phrase(r"\b(?:pre-?(?:req\w*)? ?(?:or|/) ?)?co-?req(?:uisite)?s?(?:\(s\))? ?:"), "with"),
    (_phrase(r"\bpre-?req(?:uisite)?s?(?:\(s\))? ?:"), "needs"),
)

_LETTER = r"(?<![^\s(\[:=≥>])(?-i:[A-Db-d])[+−–-]?(?![\w+])"
_OR_BETTER = r"\s*or (?:better|higher|above)"
_AT_LEAST = (
    r"\b(?:with )?(?:an? )?(?:(?:min(?:imum|\.)?|at least(?: an?)?|grades?|of)[: ]+)+|[>≥]=?\s*|\bwith an? "
)
QUOTED_LETTER = re.compile(r"[\"“'‘]([A-D][+−–-]?)[\"”'’]")
# A lowest result as a number: "with a grade of 2.0", "60% or better in". A GPA is no course's result.
SCORE = _phrase(
    rf"(?:\b(?:with )?(?:an? )?(?:min(?:imum|\.)? )?(?:grade|mark)(?: of)?:? |\bwith (?:an? )?"
    r"|^(?:an? )?(?=\S+ (?:or \w+ )?in ))"
    rf"(?:at least )?(?:(?P<points>[1-3]\.\d)|\d\d ?%)(?![\w.]\w)(?:{_OR_BETTER})?+"
    r"(?! (?:\w+ )?(?:gpa|average))"
)
GRADE = _phrase(
    rf"(?:{_AT_LEAST})({_LETTER})(?:{_OR_BETTER})?"  # with a minimum grade of C
    rf"|({_LETTER}){_OR_BETTER}"  # C or better
    rf"|[(\[]\s*({_LETTER})\s*[)\]]"  # CS 101 (C)
    rf"|(?<=\d)(?::\s*| )({_LETTER})(?=\s*(?:$|[;,)]|and\b|or\b))"  # CS 101: C
)
CONCURRENT = _phrase(
    r"(?:\b(?:prior )?(?:credit|completion)(?: in| of| for)? or |\bor |\b(?:may|can) be taken )?"
    r"\b(?:concurrent(?:ly)?(?: (?:enroll?ment|registration))?|co-?req(?:uisite)?s?|taken? with)\b"
)
NO_RULE = _phrase(
    rf"^(?:none|nil|no pre-?req\w*)\b|\(?\b{_CANNOT} be taken concurrently(?:\)|(?=[.;]|$))"
    r"|\b(?:before|prior to) (?:taking|enroll?ing|registering)(?: in| for)?(?: this \w+|(?=[.;]|$))"
)
# "Students who have taken CS 101 may not enroll", which names its courses before it bars them.
BARRED_STUDENTS = _phrase(
    rf"\b(students (?:who|with) [^.;]{{1,200}}?) {_CANNOT} (?:enroll?|register|take|(?:receive|earn) credit)"
    r"(?: (?:in |for )?this \w+)?(?: for[a-z ]* credit)?(?=[.;]|$)"
)
COUNTS = dict.fromkeys(("a", "an", "any", "either"), 1)
COUNTS |= {word: at for at, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_COUNT = rf"(?:(?:at least|any) )?({'|'.join(COUNTS)}|\d\d?)"
SOME_OF = _phrase(
    rf"\b{_COUNT}(?: courses?)?(?: (?:of|from)\b(?: the following(?: courses)?)?:?|:)|\b(either)\b"
)
_UNITS = r"(?: semester| credit)? (?:credits?|hours|units|ects|points|s\.h\.?)(?!\w)"
# "Any WR course", "all 300-level NUR courses", "two CS 3xx", "6 credits of WR", "a course in WR".
COURSE_SET = _phrase(
    rf"\b(?:(?:{_COUNT} |(?P<all>all) )(?P<of>courses? in )?"
    rf"|(?:at least )?(?P<credits>\d\d?){_UNITS} (?:of|in|from) )?(?:other )?"
    r"(?:(?P<subject>[a-z]+) ?(?P<digits>\d+)(?P<wild>x+|\*+|--+)(?: courses?)?"
    r"|(?:(?P<before>[a-z]+) (?:courses? )?(?:at the )?)?(?P<level>\d)(?P<zeros>000?)[- ]level"
    r"(?: (?!(?:courses?|and|or)\b)(?P<after>[a-z]+))?(?: courses?)?"
    r"|(?P<any>[a-z]+) courses?|(?P<bare>(?-i:[A-Z]{2,}))(?![ -]?\d))(?!\w)"
)
RANGE = _phrase(
    r"\b(?P<subject>[a-z]{2,}) ?(?P<low>\d{2,4}) ?(?:[-–—]|through|thru|to) ?"
    r"(?:(?P=subject) ?)?(?P<high>\d{2,4})\b"
)
YEARS = {
    **dict.fromkeys(("freshman", "freshmen", "first"), 1),
    **dict.fromkeys(("sophomore", "soph", "second", "2nd"), 2),
    **dict.fromkeys(("junior", "jr", "third", "3rd", "upper"), 3),
    **dict.fromkeys(("senior", "sr", "fourth", "4th"), 4),
}
_YEAR = (
    r"(?:freshm[ae]n|(?:sophomore|junior|senior)s?|(?:soph|jr|sr)\b\.?"
    r"|(?:first|second|third|fourth|2nd|3rd|4th)[- ]year|upper[- ](?:division|class)(?= standing))"
)
STANDING = _phrase(
    r"\b(?:(?:open(?: only)?|restricted|limited) to )?"
    rf"(?P<years>{_YEAR}(?:(?:,? (?:or|and) |, |/){_YEAR})*)(?: or (?:higher|above))?"
    r"(?: standing| status| only|(?=\W*$))(?: or (?:higher|above))?"
)
CREDITS = _phrase(
    r"\b(?:at least |(?:a )?minimum(?: of)? )?(?<!(?-i:[A-Z]) )(\d{1,3}(?:\.\d)?)\+?(?: or more)?"
    rf"(?: earned| completed)?(?! points)(?: credit points|{_UNITS})(?: or more)?"
)
INCLUDING = _phrase(r"\b(credits?|hours|units),? including\b")
# Repeating a course to better its grade earns no more credit.
REPEATABLE = _phrase(
    r"\(?\b(?:(?:may|can) be repeated|(?<!not )(?<!non-)repeatable)\b"
    r"(?!: ?no?\b|[^.;()]*\b(?:grade|fail\w*)\b)[^.;()]*\)?"
)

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
    "a|all|an|any|are|be|been|complet(e|ed|ion)|courses?|credit|each|earned|following|have|in|is|level|must|of"
    "|pass(ed)?|pre-?req(uisite)?s?|prior|registration|require[ds]|satisfactory|students?|successful(ly)?"
    "|choose|select|taken?|the|this|undergraduate|with|you"
)
NEGATION = _phrase("barred|cannot|t|never|no|nor|not|optional|unless|without")
