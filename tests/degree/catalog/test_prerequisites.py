import pytest

from tests.curricula import ANALYTICS_HEADER, eligible, having, imported, report
from tutor.errors import TutorError
from tutor.model.frames import Topic

BASE = (
    "Code,Title,Credits,Prerequisites\nCS 101,Coding,3,\nCS 102,Logic,3,\nMATH 120,Calculus I,3,\n"
    "MATH 121,Sets,3,\n"
)


def with_needs(tmp_path, text):
    return imported(tmp_path, f'{BASE}CS 199,Target,3,"{text}"\n')


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("cs101", "CS 101"),
        ("Calculus I", "MATH 120"),
        ("None", ""),
        ("MATH 120 - Intro to Calculus and CS 101", "MATH 120 and CS 101"),
        ("Students must have completed CS 101.", "CS 101"),
        ("One of: CS 101 and CS 102; MATH 120", "(CS 101 and CS 102) or MATH 120"),
        ("Either CS 101 or CS 102, and MATH 120", "(CS 101 or CS 102) and MATH 120"),
        ("All 100-level MATH courses and CS 101", "MATH 120 and MATH 121 and CS 101"),
        ("Two years of high school logic, or Coding", "CS 101"),
        ("CS 101, CS-102", "CS 101 and CS 102"),
        ("CS 101 AND (MATH 120 OR MATH 121)", "CS 101 and (MATH 120 or MATH 121)"),
        ("(CS 101 & CS 102) or MATH 120", "(CS 101 and CS 102) or MATH 120"),
        ("CS 101 or CS 102; MATH 120/121.", "(CS 101 or CS 102) and (MATH 120 or MATH 121)"),
        ("CS 101, CS 102, or MATH 120", "CS 101 or CS 102 or MATH 120"),
        ("CS 101, and one of CS 102, MATH 120, MATH 121", "CS 101 and (CS 102 or MATH 120 or MATH 121)"),
        ("CS 101 or both MATH 120 and MATH 121", "CS 101 or (MATH 120 and MATH 121)"),
        ("CS 101 (C or better) and CS 102", "CS 101 (C or better) and CS 102"),
        ("CS 101 with a minimum grade of B- or CS 102", "CS 101 (B- or better) or CS 102"),
        ("CS 101 (min C) CS 102", "CS 101 (C or better) and CS 102"),
        ("CS 101 [C+], CS 102 >= B", "CS 101 (C+ or better) and CS 102 (B or better)"),
        ("CS101:C; CS102 (min. grade C-)", "CS 101 (C or better) and CS 102 (C- or better)"),
        ("cs 101 (c or better)", "CS 101 (C or better)"),
        ("A grade of C or better in CS 101 and CS 102", "CS 101 (C or better) and CS 102 (C or better)"),
        ("(CS 101 or CS 102) with a C or higher", "CS 101 (C or better) or CS 102 (C or better)"),
        ("CS 101 and CS 102, each with a C or better", "CS 101 (C or better) and CS 102 (C or better)"),
        ("CS 101 or consent of instructor; MATH 120 is recommended.", "CS 101"),
        ("CS 101, CS 102 recommended", "CS 101"),
        ("MATH 120; CS 101-102 strongly recommended", "MATH 120"),
        ("MATH 120, recommended CS 101/L", "MATH 120"),
        ("CS 101 (CS 102 recommended)", "CS 101"),
        ("CS 100-199", "CS 101 and CS 102"),
        ("MATH 120 and one of (CS 101, CS 102)", "MATH 120 and (CS 101 or CS 102)"),
        ("MATH 120 or a placement score of 80", "MATH 120"),
        ("CS 101 or ECE 220; CS 373", "CS 101"),
        ("CS 101 (Coding) or CS 102 (Logic)", "CS 101 or CS 102"),
        ("CS 101 with a grade of “C” or better.", "CS 101 (C or better)"),
        ("A minimum grade of 2.0 in CS 101", "CS 101 (C or better)"),
        ("CS 101 with a grade of at least 60%", "CS 101"),
        ("CS 101 and a GPA of 2.5", "CS 101"),
        ("Take CS-101 or CS-102; Minimum grade C", "CS 101 (C or better) or CS 102 (C or better)"),
        ("Students must complete CS 101 before enrolling", "CS 101"),
        ("Choose one: CS 101, CS 102", "CS 101 or CS 102"),
        ("A course in MATH", "MATH 120 or MATH 121"),
        ("3 credits of 100-level MATH and CS 101", "(MATH 120 or MATH 121) and CS 101"),
        ("4 credits in MATH", "MATH 120 and MATH 121"),
    ],
)
def test_prerequisites_are_read_as_worded(tmp_path, text, meaning):
    curriculum = with_needs(tmp_path, text).domain.extension.curriculum
    assert curriculum.words(curriculum.courses["cs199"].needs) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "CS 101; credit or concurrent registration in MATH 120",
        "CS 101 and MATH 120 (may be taken concurrently)",
        "MATH 120 (or concurrent), CS 101",
        "CS 101. Corequisite: MATH 120",
        "CS 101. Take with MATH 120",
    ],
)
def test_concurrent_enrolment_makes_a_corequisite(tmp_path, text):
    course = with_needs(tmp_path, text).domain.extension.curriculum.courses["cs199"]
    assert (course.needs.course, course.corequisites) == ("cs101", ("math120",))


def test_mixed_and_or_gets_the_stricter_reading_and_is_reported(tmp_path):
    result = with_needs(tmp_path, "CS 101 and CS 102 or MATH 120")
    assert "CS 199" not in eligible(result.domain, having(result.domain, "math120"))
    assert "mixed without brackets" in report(result) and "CS 199 (row 6)" in report(result)


def test_a_condition_in_words_is_reported_and_kept(tmp_path):
    result = with_needs(tmp_path, "CS 101; admission to the major")
    assert "CS 199 ('CS 101; admission to the major')" in report(result)
    assert "admission to the major" in result.domain.frames[Topic("actions", "take_cs199")].about
    assert "not checked" not in report(
        with_needs(tmp_path, "Junior standing required; a C or better in CS 101")
    )


def test_an_unlisted_prerequisite_is_reported(tmp_path):
    assert "CS 373 for CS 199" in report(with_needs(tmp_path, "CS 101 and CS 373"))
    assert "ID 9 for CS 101" in report(imported(tmp_path, f"{ANALYTICS_HEADER}1,Coding,CS,101,9;,,,3\n"))


def test_ids_may_point_forward_and_be_choices(tmp_path):
    rows = "1,Target,CS,199,2 or 3,,,3\n2,Coding,CS,101,,,,3\n3,Logic,CS,102,,,,3\n"
    curriculum = imported(tmp_path, ANALYTICS_HEADER + rows).domain.extension.curriculum
    assert curriculum.words(curriculum.courses["cs199"].needs) == "CS 101 or CS 102"


def test_a_grade_too_low_for_the_next_course_opens_a_retake(tmp_path):
    domain = with_needs(tmp_path, "CS 101 (C or better)").domain
    assert {"CS 101", "CS 199"} & set(eligible(domain, domain.state({"cs101": "passed"}))) == {"CS 101"}
    assert {"CS 101", "CS 199"} & set(eligible(domain, domain.state({"cs101": "c_or_better"}))) == {"CS 199"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            "A 11,One,3,A 12\nA 12,Two,3,A 13\nA 13,Three,3,A 11",
            "A 11 needs A 12, which needs A 13, which needs A 11",
        ),
        ("A 11,One,3,A 11", "cycle: A 11 needs A 11"),
        ("A 11,One,3,\nA 12,Two,3,(A 11", "line 3: The brackets"),
        ("A 11,One,three,", "line 2: The credits must be a number"),
        ("A 11,One,3,\nA 11,Other,4,", "line 3: A 11 is also on row 2"),
    ],
)
def test_a_fault_is_named_with_its_row(tmp_path, rows, message):
    with pytest.raises(TutorError, match=message):
        imported(tmp_path, f"Code,Title,Credits,Prerequisites\n{rows}\n")


def test_a_cycle_that_a_choice_escapes_is_no_fault(tmp_path):
    rows = "Code,Credits,Prerequisites\nA 11,3,A 12 or A 13\nA 12,3,A 11\nA 13,3,\n"
    domain = imported(tmp_path, rows).domain
    assert eligible(domain, domain.start) == ["A 13"]


@pytest.mark.parametrize(
    ("text", "barred"),
    [
        ("CS 101. Not open to students with credit in CS 102.", ["cs102"]),
        ("CS 101; credit is not given for both CS 199 and MATH 120", ["math120"]),
        ("CS 101 (may not be taken after CS 102)", ["cs102"]),
        ("CS 101. No credit after MATH 120 or MATH 121.", ["math120", "math121"]),
        ("Antireq: CS 102; MATH 120. Prereq: CS 101", ["cs102", "math120"]),
        ("CS 101, incompatible with CS 102", ["cs102"]),
        ("Not open to juniors or seniors. CS 101", []),
        ("Freshmen and sophomores only. CS 101", []),
        ("CS 101. Students with credit for CS 102 may not take this course for further credit.", ["cs102"]),
        ("CS 101. Credit cannot be earned for both this course and CS 102.", ["cs102"]),
        ("CS 101. Credit will be granted for only one of CS 199 or CS 102.", ["cs102"]),
    ],
)
def test_what_shuts_a_student_out_is_no_prerequisite(tmp_path, text, barred):
    curriculum = with_needs(tmp_path, text).curriculum
    course = curriculum.courses["cs199"]
    assert (curriculum.words(course.needs), course.standing, list(course.excludes)) == (
        "CS 101",
        None,
        barred,
    )


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Overlaps with: CS 101; CS 102", ""),
        ("Students who took CS 101, CS 102 or MATH 120 should see an adviser", ""),
        ("CS 101 is an antirequisite", ""),
        ("CS 101 (antirequisite)", ""),
        ("CS 101 (recommended)", ""),
        ("CS 101 (not required)", ""),
        ("CS 101 (unless CS 102 was taken)", ""),
        ("No credit with CS 101", ""),
        ("6 credits of CS 101", ""),
        ("Leads on to CS 102", ""),
        ("Topics including CS 102", ""),
        ("CS 101 and CS 102. May be taken concurrently.", "CS 101 and CS 102"),
        ("Take before taking CS 102", ""),
        ("CS 101. Builds toward CS 102.", "CS 101"),
        ("CS 101 (replaces CS 102)", "CS 101"),
    ],
)
def test_a_course_that_is_only_mentioned_is_no_prerequisite_and_the_cell_is_quoted(tmp_path, text, rule):
    result = with_needs(tmp_path, text)
    course = result.curriculum.courses["cs199"]
    assert (result.curriculum.words(course.needs), course.corequisites, course.unread) == (rule, (), text)
    assert f"CS 199 ('{text}') on row 6 needs {rule or 'no course'}" in report(result)
    assert text.rstrip(".") in result.domain.frames[Topic("actions", "take_cs199")].about


def test_a_standing_that_is_only_recommended_is_not_required(tmp_path):
    advised, required = (
        with_needs(tmp_path, text).domain.extension.curriculum.courses["cs199"].standing
        for text in ("CS 101; junior standing recommended", "CS 101 recommended; junior standing")
    )
    assert (advised, required.year) == (None, 3)


@pytest.mark.parametrize("text", ["CS 101 or junior standing", "Junior standing or CS 101"])
def test_a_standing_can_take_the_place_of_a_course(tmp_path, text):
    domain = with_needs(tmp_path, text).domain
    opens = domain.rules.actions[domain.action_at["take_cs199"]].when
    passed = ([], ["cs102"], ["cs101"], ["cs102", "math120", "math121"])
    assert [bool(domain.holds(opens, domain.state(dict.fromkeys(names, True)))) for names in passed] == [
        False,
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("CS 101/L", "CS 101 and CS 101L"),
        ("CS 101/101L", "CS 101 and CS 101L"),
        ("cs101 / CS 101L or CS 102", "(CS 101 and CS 101L) or CS 102"),
        ("CS 101 & Lab (C or better)", "CS 101 (C or better) and CS 101L (C or better)"),
        ("CS 102/103", "CS 102 and CS 103"),
        ("CS 101L/103", "CS 101L or CS 103"),
        ("CS 104/L", "CS 104/L"),
        ("CS 104", "CS 104/L"),
    ],
)
def test_a_lecture_with_its_lab_means_both(tmp_path, text, meaning):
    rows = f"CS 101L,Coding Lab,1,\nCS 103,Logic Lab,1,\nCS 104/L,Robots,4,\nCS 199,Target,3,{text}\n"
    curriculum = imported(tmp_path, BASE + rows).domain.extension.curriculum
    assert curriculum.words(curriculum.courses["cs199"].needs) == meaning


PAIRS = "2 of CS 101, CS 102, MATH 120"


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("CS 101-102", "CS 101 and CS 102"),
        ("CS 101 through CS 103", "CS 101 and CS 102 and CS 103"),
        ("CS 101–102 or MATH 120", "(CS 101 and CS 102) or MATH 120"),
        ("MATH 120 and one course from CS 101 to 103", "MATH 120 and (CS 101 or CS 102 or CS 103)"),
        ("Two of CS 101, CS 102, MATH 120", PAIRS),
        ("At least 2 of the following: CS 101, CS 102 and MATH 120", PAIRS),
        ("two of (CS 101, CS 102, MATH 120)", PAIRS),
        ("Two of CS 101-102 or MATH 120, and MATH 121", f"({PAIRS}) and MATH 121"),
        ("CS 101 but not CS 102", "CS 101"),
        ("CS 101 (formerly CS 102) and MATH 120", "CS 101 and MATH 120"),
        ("CS 101, formerly CS 102, and MATH 120", "CS 101 and MATH 120"),
        ("Two of (CS 101 or CS 102), CS 103, MATH 120", "2 of (CS 101 or CS 102), CS 103, MATH 120"),
        ("Two 100-level CS courses", "2 of CS 101, CS 102, CS 103"),
        ("any CS 1xx except CS 102", "CS 101 or CS 103"),
    ],
)
def test_a_cell_that_takes_interpreting_is_reported_with_its_rule(tmp_path, text, rule):
    result = imported(tmp_path, f'{BASE}CS 103,Graphs,3,\nCS 199,Target,3,"{text}"\n')
    course = result.domain.extension.curriculum.courses["cs199"]
    assert (result.domain.extension.curriculum.words(course.needs), course.standing) == (rule, None)
    assert f"CS 199 ('{text}') on row 7 needs {rule}." in report(result)


def test_a_standing_stays_where_its_alternative_is_no_course(tmp_path):
    result = with_needs(tmp_path, "CS 101; junior standing or consent of instructor")
    assert "on row 6 needs CS 101 and junior standing." in report(result)


@pytest.mark.parametrize(
    "text", ["Open only to juniors and seniors", "Third-year standing", "Jr. or Sr. standing"]
)
def test_a_standing_is_the_lowest_that_is_named(tmp_path, text):
    course = with_needs(tmp_path, text).curriculum.courses["cs199"]
    assert (course.standing.year, course.unread) == (3, "")
