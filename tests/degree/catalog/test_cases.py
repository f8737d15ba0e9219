"""Catalogues that are easy to misread, each with its right value."""

from pathlib import Path

import pytest

from tests.curricula import ANALYTICS_HEADER, imported, plan, report
from tutor.degree.catalog import Options, import_catalog
from tutor.degree.codes import code_key
from tutor.degree.needs import Standing
from tutor.errors import TutorError
from tutor.model.choices import is_legal

CASES = Path(__file__).parent / "cases"


def case(name):
    if "." in name:
        return import_catalog(CASES / name)
    return import_catalog(
        CASES / name / "courses.csv", Options(requirements=CASES / name / "requirements.txt")
    )


def needs(result):
    curriculum = result.curriculum
    return {
        course.label: curriculum.words(course.needs) for course in curriculum.courses.values() if course.needs
    }


def can_take(domain, courses, passed="", **values):
    state = domain.state(dict.fromkeys(passed.split(), True) | values)
    return is_legal(domain, state, domain.choice(f"take_{name}" for name in courses.split()))


def test_counts_grades_seasons_and_exclusions():
    result = case("prereqs.csv")
    assert needs(result) == {
        "CS 250": "CS 101 or CS 102 or CS 103",
        "CS 251": "2 of CS 101, CS 102, CS 103",
        "CS 252": "CS 101 (B or better) or CS 102 (B or better)",
        "CS 254": "CS 101",
    }
    assert result.curriculum.courses["cs102"].offered == ("fall",)
    domain = result.domain
    assert can_take(domain, "cs253") and not can_take(domain, "cs253", cs101="passed")
    assert can_take(domain, "cs251", "cs103", cs101="passed") and not can_take(domain, "cs251", "cs103")
    assert can_take(domain, "cs254", cs101="passed") and not can_take(domain, "cs254 cs102", cs101="passed")


def test_an_exclusion_is_no_prerequisite():
    result = case("exclusions.csv")
    assert needs(result) == dict.fromkeys(["CO 176", "EL 178", "ST 130", "ST 140"], "CO 101")
    assert [sorted(term) for term in plan(result.domain)] == [["CO 101"], sorted(needs(result))]
    assert not can_take(result.domain, "st130", "co101 co196")
    assert "CO 196 is not required" in report(result)


def test_two_courses_that_exclude_each_other_are_a_choice():
    domain = case("mutual-exclusion.csv").domain
    assert can_take(domain, "st120") and can_take(domain, "st130") and not can_take(domain, "st120 st130")
    assert domain.ended(domain.state({"st120": True})) and domain.ended(domain.state({"st130": True}))


def test_an_exclusion_between_courses_that_are_both_needed_is_quoted(tmp_path):
    rows = "MA 100,3,Not open to students with credit in MA 110\nMA 110,3,MA 100\n"
    result = imported(tmp_path, f"Code,Credits,Prerequisites\n{rows}")
    assert plan(result.domain) == [["MA 100"], ["MA 110"]]
    assert result.curriculum.courses["ma100"].unread == "Excludes MA 110"


def test_a_barred_course_is_not_advised():
    domain = case("barred").domain
    assert plan(domain, domain.state({"cs101": True, "db110": True})) == [["AI 130"]]


def test_a_choice_of_corequisites():
    domain = case("either-corequisite").domain
    assert [sorted(term) for term in plan(domain)] in ([["MA 101", "PH 101"]], [["MA 111", "PH 101"]])
    assert (
        can_take(domain, "ph101 ma111")
        and can_take(domain, "ph101", "ma101")
        and not can_take(domain, "ph101")
    )


def test_any_course_of_a_subject():
    assert needs(case("any-of-subject.csv")) == dict.fromkeys(
        ["HS 150", "HS 160", "HS 170"], "WR 101 or WR 115"
    )


def test_so_many_credits_first():
    result = case("credit-count.csv")
    assert result.curriculum.courses["bu130"].standing == Standing(12)
    assert not can_take(result.domain, "bu130", "bu101") and can_take(result.domain, "bu130", "bu101 bu112")


def test_two_rows_of_one_course():
    curriculum = case("same-as.csv").curriculum
    assert list(curriculum.courses) == ["cs130", "cs140"]
    assert curriculum.by_code[code_key("IS 130")] == [curriculum.courses["cs130"]]
    assert curriculum.courses["cs140"].needs.course == "cs130"


def test_a_year_long_course_takes_two_terms():
    result = case("year-long.csv")
    domain = result.domain
    assert (result.curriculum.courses["ma137"].span, result.curriculum.terms) == (2, 3)
    assert not can_take(domain, "ma137", season="spring") and can_take(
        domain, "ma137", season="spring", ma137_terms=1
    )
    under_way = domain.state({"cs101": True, "ma137_terms": 1, "season": "spring", "term": 2})
    assert plan(domain, under_way) == [["MA 137"], ["MA 158"]]
    (result_case,) = domain.rules.actions[0].effects[0]
    assert [bool(domain.holds(result_case.condition, domain.state({"ma137_terms": n}))) for n in (0, 1)] == [
        False,
        True,
    ]


def test_a_course_counts_in_one_list():
    domain = case("two-lists").domain
    state = domain.state(dict.fromkeys(["bi101", "bi111", "bi122"], True))
    assert [sorted(term) for term in plan(domain, state)] == [["BI 133", "BI 144"]]


def test_a_tight_degree_takes_eight_terms():
    assert case("tight-40.csv").curriculum.terms == 8


def test_variable_credit_repeats_and_other_columns_are_kept(tmp_path):
    rows = "CS 199,Study,1-4,Lee\nMU 110,Choir (may be repeated for credit),3,\n"
    study, choir = imported(tmp_path, f"Code,Title,Credits,Instructor\n{rows}").curriculum.courses.values()
    assert (study.credits, study.most_credits, study.details) == (1, 4, (("Instructor", "Lee"),))
    assert (choir.title, choir.repeatable, study.repeatable) == ("Choir", True, False)


def test_workbooks_are_read_whole():
    assert needs(case("merged.xlsx")) == {"CS 102": "CS 101", "CS 103": "CS 101"}
    assert list(case("two-sheets.xlsx").curriculum.courses) == ["cs101", "cs102", "cs103", "cs201"]
    with pytest.raises(TutorError, match="Cell D3 is a formula with no saved value"):
        case("prerequisite-formula.xlsx")


def test_a_column_that_may_be_the_prerequisites_is_refused(tmp_path):
    with pytest.raises(TutorError, match="'Comes after' names other courses"):
        imported(tmp_path, "Code,Credits,Comes after\nCS 101,3,\nCS 102,3,CS 101\n")


def test_curricular_analytics_files_mean_what_its_reader_makes_of_them():
    assert list(case("ca-comment.csv").curriculum.courses) == ["aa101", "aa102"]
    both = dict.fromkeys(["BB 103", "BB 104", "BB 105"], "AA 101 and AA 102")
    assert needs(case("ca-separators.csv")) == both | {"BB 106": "AA 101 and AA 110"}
    quarters = case("ca-quarter.csv").curriculum
    assert (quarters.seasons, quarters.terms) == (("fall", "winter", "spring"), 9)


def test_a_strict_corequisite_that_closes_a_cycle_is_relaxed(tmp_path):
    rows = "1,Circuits,EE,101,,,3,3\n2,Systems,EE,102,1,,3,3\n3,Equations,MA,101,,,,3\n"
    result = imported(tmp_path, ANALYTICS_HEADER + rows)
    assert [sorted(term) for term in plan(result.domain)] == [["EE 101", "MA 101"], ["EE 102"]]
    assert "So MA 101 is an ordinary corequisite of EE 102" in report(result)


def test_a_true_cycle_names_every_course_in_it(tmp_path):
    rows = "1,Circuits,EE,101,,3,,3\n2,Systems,EE,102,1,,,3\n3,Equations,MA,101,,2,,3\n"
    cycle = "line 3: .*EE 102 needs EE 101, which is taken with MA 101, which is taken with EE 102"
    with pytest.raises(TutorError, match=cycle):
        imported(tmp_path, ANALYTICS_HEADER + rows)


def test_a_variable_credit_course_is_planned_at_what_its_requirement_needs(tmp_path):
    result = imported(tmp_path, "Code,Credits\nCS 199,1-6\n", requirements="Research: 4 credits from CS 199")
    assert (result.curriculum.courses["cs199"].credits, plan(result.domain)) == (4, [["CS 199"]])


@pytest.mark.parametrize(
    ("size", "has_plan", "seasons"), [(5, True, 3), (4, True, 3), (5, False, 3), (4, False, 2)]
)
def test_quarters_are_believed_unless_all_else_says_semesters(tmp_path, size, has_plan, seasons):
    rows = "".join(
        f"AA {100 + at},{size},{str(at * size // 15 + 1) * has_plan}\n" for at in range(120 // size)
    )
    result = imported(tmp_path, f"System Type,quarter\nCode,Credits,Term\n{rows}")
    assert len(result.curriculum.seasons) == seasons and "System Type says 'quarter', but" in report(result)


@pytest.mark.parametrize(
    ("column", "cell", "field", "value"),
    [
        ("Offered", "S1", "offered", ("fall",)),
        ("Offered", "Semester 2", "offered", ("spring",)),
        ("Offered", '"S1, S2"', "offered", ()),
        ("Offered", "Fall and occasionally spring", "offered", ("fall",)),
        ("Offered", "Spring (not offered 2026-27)", "offered", ("spring",)),
        ("Offered", "Year", "span", 2),
        ("Description", "Not the same as CS 101.", "code", "CS 150"),
        ("Description", "May be repeated to replace a grade.", "repeatable", False),
        ("Description", "May be repeated for no more than 6 credits.", "repeatable", True),
        ("Description", "Loops. Prereq: CS 101.", "before", ["cs101"]),
        ("Description", "Loops. Corequisite: CS 101.", "corequisites", ("cs101",)),
        ("Hours", '"1, 2, or 3"', "most_credits", 3),
        ("Hours", "(4)", "credits", 4),
    ],
)
def test_cells_as_other_catalogues_word_them(tmp_path, column, cell, field, value):
    result = imported(tmp_path, f"Code,Title,{column}\nCS 101,Coding,\nCS 150,Logic,{cell}\n")
    assert getattr(result.curriculum.courses["cs150"], field) == value
