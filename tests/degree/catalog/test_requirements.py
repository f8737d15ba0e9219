import pytest

from tests.curricula import having, imported, plan, report
from tutor.errors import TutorError

CATALOG = """\
Code,Title,Credits,Prerequisites,Area
CS 101,Programming,3,,
CS 211,Databases,3,CS 101,AI and data
CS 212,Mining,3,CS 101,AI and data
CS 213,Vision,4,CS 101 and MATH 150,AI and data
MATH 150,Matrices,3,,
PHYS 101,Mechanics,4,,
PHYS 102,Fields,4,PHYS 101,
CHEM 101,Atoms,4,,
CHEM 102,Reactions,4,CHEM 101,
"""
SCIENCE = "Science: either PHYS 101 + PHYS 102 or CHEM 101 + CHEM 102\nOptional: MATH 150\n"


def taken(domain, state=None):
    return sorted(label for term in plan(domain, state) for label in term)


@pytest.mark.parametrize(
    "line",
    [
        "Data: 2 courses from CS 211, CS 212, CS 213",
        "Data: two of cs211; cs212 or Vision  # a remark",
        "Data: 6 credits from CS 2xx",
        "2 courses from area AI and data",
        "Data: 2 courses from\n  CS 211\n  CS 212\n  CS 213",
    ],
)
def test_only_as_many_options_as_are_needed_are_advised(tmp_path, line):
    domain = imported(tmp_path, CATALOG, requirements=f"{SCIENCE}{line}\n").domain
    assert set(taken(domain)) ^ {"CS 101", "CS 211", "CS 212"} in (
        {"PHYS 101", "PHYS 102"},
        {"CHEM 101", "CHEM 102"},
    )
    assert "A degree of 17 credits" in domain.about


def test_a_sequence_once_started_is_the_one_finished(tmp_path):
    domain = imported(tmp_path, CATALOG, requirements=f"{SCIENCE}Data: 1 of CS 2xx").domain
    assert taken(domain, having(domain, "cs101", "cs211", "chem101")) == ["CHEM 102"]
    assert not domain.ended(having(domain, "cs101", "cs211", "chem101", "phys101"))


def test_an_optional_course_is_advised_on_the_way_to_a_needed_one(tmp_path):
    domain = imported(tmp_path, CATALOG, requirements=f"{SCIENCE}Data: 10 credits from CS 2xx").domain
    assert {"MATH 150", "CS 213"} <= set(taken(domain))


TWO_LISTS = "One: 1 of CS 211, CS 212\nOther: 2 of CS 2xx\nOptional: MATH *, PHYS *, CHEM *\n"


@pytest.mark.parametrize(
    ("line", "is_done"), [("", False), ("Share: One and Other", True), ("Shared: all", True)]
)
def test_a_course_counts_twice_only_where_the_file_says_so(tmp_path, line, is_done):
    result = imported(tmp_path, CATALOG, requirements=TWO_LISTS + line)
    assert result.domain.ended(having(result.domain, "cs101", "cs211", "cs212")) == is_done
    assert result.domain.ended(having(result.domain, "cs101", "cs211", "cs212", "cs213"))
    assert ("'Share: One, Other' changes that" in report(result)) != is_done


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Data: 4 courses from CS 2xx", "line 1: 'Data' can't be met: it needs 4 courses, but lists only 3"),
        ("Data: 1 of CS 211, CS 221", "no 'CS 221'. Did you mean"),
        ("A: 2 of CS 2xx\nB: 2 of CS 2xx", "'B' can't be met: a course counts once, and 'A' must have"),
        ("A: 1 of CS 2xx\nShare: A, C", "line 2: There is no requirement called 'C'"),
        ("\nsome of those", "line 2: I can't read this requirement"),
    ],
)
def test_a_bad_requirement_is_named(tmp_path, line, message):
    with pytest.raises(TutorError, match=message):
        imported(tmp_path, CATALOG, requirements=line)
