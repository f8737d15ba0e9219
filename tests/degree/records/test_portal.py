"""Transcripts laid out as portals lay them out. The student is the same in each."""

import pytest

from tutor.degree.records.portal import is_transcript, read_portal_text
from tutor.degree.records.sheet import Layout
from tutor.errors import TutorError

EXPECTED = [
    ("Fall 2025", "MATH 101", "F", 4),
    ("Fall 2025", "CS 101", "A-", 3),
    ("Fall 2025", "PHYS 110", "withdrawn", 3),
    ("Spring 2026", "CS 102", "in progress", 3),
]
GRADE_AFTER_CREDITS = """\
Unofficial Transcript   Page 1 of 2
Name: A Student    ID 123456
Print Date: 2026-02-01
2025 Fall
Course  Description  Attempted  Earned  Grade  Points
MATH  101  Calculus I  4.000  0.000  F  0.000
CS  101  Programming in C  3.000  3.000  A-  11.100
PHYS  110  Physics A  3.000  0.000  W  0.000
Term GPA  1.586  Term Totals  10.000  3.000  7.000  11.100
2026 Spring
CS  102  Programming in C  3.000  0.000    0.000
"""
GRADE_BEFORE_CREDITS = """\
INSTITUTION CREDIT
Term: Fall 2025
Subject\tCourse\tLevel\tTitle\tGrade\tCredit Hours\tQuality Points\tR
MATH\t101\tUG\tCalculus I\tF\t4.000\t0.00\tE
CS\t101\tUG\tProgramming in C\tA-\t3.000\t11.10\t
PHYS\t110\tUG\tPhysics A\tW\t3.000\t0.00\t
Term Totals (Undergraduate)
COURSES IN PROGRESS
Term: Spring 2026
CS\t102\tUG\tProgramming in C\t3.000
"""
TERM_ON_EACH_LINE = """\
MATH-101 Calculus 1 F 4.00 2025FA
CS-101 Programming in C A- 3.00 2025FA
PHYS-110 Physics A W 3.00 2025FA
CS-102 Data Structures 3.00 2026SP
"""
POINTS_BEFORE_CREDITS = """\
Fall 2025 Semester
MATH 101 - Calculus I\tF\t0\t4\t0
CS 101 - Programming\tA-\t3.7\t3\t11.1
PHYS 110 - Physics\t(3.0) W
Spring 2026 Semester
CS 102 - Data Structures\t\t\t3
"""
CELL_ON_EACH_LINE = (
    "Fall Semester 2025\nMATH 101\nCalculus I\n4\nF\nCS 101\nProgramming\n3\nA-\nPHYS 110\nPhysics A\n3\nW\n"
    "Term GPA\n1.59\nSpring Semester 2026\nCS 102\nData Structures\n3\n"
)
TERM_AMONG_THE_CELLS = (
    "MATH 101\nCalculus I\nFall 2025\nF\n4.00\nCS 101\nProgramming\nFall 2025\nA-\n3.00\n"
    "PHYS 110\nPhysics A\nFall 2025\nW\n3.00\nCS 102\nData Structures\nSpring 2026\n3.00\n"
)
WITH_MIDTERMS = """\
Fall 2025
Course\tMidterm\tGrade\tCredit Hours
MATH 101 - Calculus I\tB\tF\t4
CS 101 - Programming\tC\tA-\t3
PHYS 110 - Physics\tC\tW\t3
Spring 2026
CS 102 - Data Structures\t\t\t3
"""
GRADE_FIRST = """\
Fall 2025
F  MATH 101  Calculus I  4.0
A-  CS 101  Programming  3.0
W  PHYS 110  Physics  3.0
Spring 2026
CS 102  Data Structures  3.0
"""
TYPED = """\
fall 2025
math 101 calculus 4.0 f
cs 101 programming 3.0 a-
phys 110 physics 3.0 w
spring 2026
cs 102 data structures 3.0
"""
WITH_COMMAS = """\
Fall 2025, MATH 101, Calculus I, 4, F
Fall 2025, CS 101, Programming, 3, A-
Fall 2025, PHYS 110, Physics A, 3, W
Spring 2026, CS 102, Data Structures, 3
"""


def single_spaced(text):
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def read(text, **layout):
    attempts = read_portal_text(text, "the text", Layout(**layout), "D-").students[0].attempts
    return [(str(each.term), each.course, each.result, each.credits) for each in attempts]


@pytest.mark.parametrize(
    "text",
    [
        GRADE_AFTER_CREDITS,
        single_spaced(GRADE_AFTER_CREDITS),
        GRADE_BEFORE_CREDITS,
        single_spaced(GRADE_BEFORE_CREDITS),
        TERM_ON_EACH_LINE,
        POINTS_BEFORE_CREDITS,
        CELL_ON_EACH_LINE,
        TERM_AMONG_THE_CELLS,
        WITH_MIDTERMS,
        GRADE_FIRST,
        TYPED,
        WITH_COMMAS,
    ],
)
def test_each_layout_reads_the_same(text):
    assert is_transcript(text) and read(text) == EXPECTED


def test_transfer_credit_is_no_term_of_study():
    text = (
        f"TRANSFER CREDIT\nFall 2023: A College\nHIST\t1XX\tElective\tB\t3.000\t0.00\n{GRADE_BEFORE_CREDITS}"
    )
    first, second, *_ = read_portal_text(text, "the text", Layout(), "D-").students[0].attempts
    assert (first.course, first.status, second.status) == ("HIST 1XX", "transfer", "passed")


def test_scores_need_a_pass_mark():
    text = "Fall 2025\nCS 101  Programming  3.0  45\nCS 102  Data  3.0  71\n"
    with pytest.raises(TutorError, match=r"line 2: .*--pass-mark"):
        read(text)
    assert read(text, pass_mark=50)[0] == ("Fall 2025", "CS 101", "45%", 3)


@pytest.mark.parametrize("mark", ["ZZ", "Not achieved"])
@pytest.mark.parametrize("spaced", [str, single_spaced])
def test_an_unknown_grade_is_never_a_blank(mark, spaced):
    with pytest.raises(TutorError, match=f"line 3: I don't know the grade '{mark}'"):
        read(spaced(f"Fall 2025\nCS 101  Programming  3.0  B\nCS 102  Data  3.0  {mark}\n"))


def test_questions_are_no_transcript():
    assert not is_transcript("CS 225 or CS 233?\nwhy not CS 374\nI got a B in CS 125")
    assert not is_transcript("cs 225, cs 233 or cs 241?\nwhy not cs 374")


def test_a_pass_beside_a_failure_is_refused():
    with pytest.raises(TutorError, match="line 2: I can't tell whether the grade in CS 101 is B or F"):
        read("Fall 2025\nCS 101  Programming  3.0  B  F\n")
    with pytest.raises(TutorError, match="is C or F"):
        read("Fall 2025\nCS 101 Programming in C 3.0 F Repeated\n")


def test_planned_and_dropped_courses_are_not_in_progress():
    text = (
        "Fall 2025\nCS 101  Coding  3.0  B\nDropped courses\nCS 103  Logic  3.0\nPlanned\nCS 102  Data  3.0\n"
    )
    attempts = read_portal_text(text, "the text", Layout(), "D-").students[0].attempts
    assert [each.status for each in attempts] == ["passed", "withdrawn", "audited"]


@pytest.mark.parametrize(
    "line",
    [
        "CS 101  Programming  3.0\nGrade: F",
        "CS 101\nProgramming\nGrade: F\nCredits: 3.0",
        "CS 101\tA\tProgramming\t3.0\tF",
        "CS 101  Programming  3.0  Completed  F",
        "CS 101 Programming 3.0 F Repeated",
        "12345  CS 101  Programming  3.0  F",
    ],
)
def test_a_failure_is_found_among_other_cells(line):
    assert read(f"Fall 2025\n{line}\n") == [("Fall 2025", "CS 101", "F", 3)]
