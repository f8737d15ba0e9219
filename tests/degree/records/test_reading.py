import pytest

import tutor
from tests.curricula import MINOR, eligible, imported, write
from tutor.degree.records.reading import read_record
from tutor.errors import TutorError


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("minor"), MINOR).domain


@pytest.fixture
def read(domain, tmp_path):
    def record(text, over=None):
        return read_record(domain, write(tmp_path, "record.csv", text), over)

    return record


@pytest.mark.parametrize(
    ("grades", "value", "note"),
    [
        (["A-"], "b_minus_or_better", "1 of the 1 courses"),
        (["D"], "passed", "1 of the 1 courses"),
        (["F"], "not_passed", "Not passed yet: CS 101 (F)"),
        (["W"], "not_passed", "Not passed yet: CS 101 (withdrawn)"),
        (["U/F"], "not_passed", "Not passed yet"),
        (["F", "B"], "b_minus_or_better", "Passed on a retake: CS 101"),
        (["B", "W"], "b_minus_or_better", "1 of the 1 courses"),
        (["S/P"], "passed", "taken as a C"),
        (["TR"], "passed", "Transfer credit: CS 101"),
        (["waived"], "b_minus_or_better", "Waived: CS 101"),
        (["IP"], "b_minus_or_better", "In progress, and taken as passed: CS 101"),
        (["F", ""], "b_minus_or_better", "In progress"),
    ],
)
def test_each_kind_of_mark(domain, read, grades, value, note):
    record = read("Term,Course,Grade\n" + "".join(f"{n},cs101,{g}\n" for n, g in enumerate(grades, 1)))
    assert domain.values(record.state)["cs101"] == value
    assert note in " ".join(record.notes)


def test_a_bare_list_of_courses_is_of_passed_ones(read):
    assert read("Course\nMATH 101\nDiscrete Structures\n").values.keys() >= {"math101", "cs103"}


def test_a_later_course_implies_its_prerequisite(domain, read):
    record = read("Course,Grade\nMATH 102,B\n")
    assert "MATH 101" not in eligible(domain, record.state)
    assert "Taken as met, since a later course needs it: MATH 101 (by MATH 102)." in record.notes


def test_a_later_course_does_not_undo_a_failure(read):
    assert "math101" not in read("Course,Grade\nMATH 101,F\nMATH 102,IP\n").values
    record = read("Course,Grade\nMATH 101,F\nMATH 102,B\n")
    assert "math101" not in record.values and record.values["math102"]
    assert "ask whether it was waived: MATH 101 (before MATH 102)" in " ".join(record.notes)


def test_outside_courses_count_as_what_the_record_says_or_as_free_electives(read):
    rows = "CALC 1,A,4,MATH 101\nHIST 9,TR,6,humanities\nART 5,B,3,\nART 6,F,3,\n"
    record = read(f"Course,Grade,Credits,Counts as\n{rows}")
    passed = {name for name, value in record.values.items() if value is True}
    assert passed == {"math101", "humanities", "humanities_2", "free_elective"}
    assert "Counted as free electives: ART 5." in record.notes


def test_a_record_that_mostly_does_not_match_says_so_and_fills_nothing(read):
    record = read("Course,Title,Grade\nMATH 101,Calculus III,A\nART 5,Clay,A\nCS 101,Programming,A\n")
    assert record.notes[0].startswith("Only 1 of the 3 courses")
    assert not {"math101", "free_elective"} & record.values.keys()


def test_the_coming_term_follows_the_record_and_settings_are_read(domain, read):
    rows = "Fall 2023,CS 101,A,9\nSummer 2024,MATH 101,A,\nSpring 2024,CS 102,A,\nFall 2024,MATH 102,IP,\n"
    values = domain.values(read(f"Term,Course,Grade,Credit cap\n{rows}").state)
    assert (values["season"], values["term"], values["credit_cap"]) == ("spring", 4, 9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Course,Grade\nCS 101,87\n", "line 2: I don't know the grade '87'"),
        ("Course,Counts as\nART 5,Humanitees\n", "Did you mean 'Humanities'"),
        ("Student,Course\na,CS 101\nb,CS 101\n", "2 students"),
    ],
)
def test_a_fault_in_a_record_is_named(read, text, message):
    with pytest.raises(TutorError, match=message):
        read(text)


def test_a_hand_written_curriculum_takes_a_record_and_other_domains_refuse_one(tmp_path):
    path = write(tmp_path, "record.csv", "Course,Grade\nCS 374,C+\nCS 411,A\n")
    assert read_record(tutor.load("advising"), path).values == {"cs374": "weak", "cs411": True}
    with pytest.raises(TutorError, match="has no courses"):
        read_record(tutor.load("plant"), path)


@pytest.mark.parametrize("row", ["W,Enrolled", "W,Transfer", "NP,Transfer", "AU,Registered"])
def test_a_status_gives_no_credit_where_the_grade_denies_it(read, row):
    assert "math101" not in read(f"Course,Grade,Status\nMATH 101,{row}\n").values


def test_a_summer_term_written_as_sum_is_no_total(read):
    record = read("Term,Year,Course,Grade,Credits\nSUM,2024,MATH 101,A,4\nSum,,,,4\n")
    assert record.values["math101"] and record.notes[0].startswith("1 of the 1 courses")


@pytest.mark.parametrize(
    ("earlier", "later"), [("2,2023", "1,2024"), ("2,1", "1,2"), ("Spring 2024,", "Summer 1 2024,")]
)
def test_the_latest_attempt_goes_by_the_year_first(read, earlier, later):
    record = read(f"Term,Year,Course,Grade\n{later},MATH 101,W\n{earlier},MATH 101,F\n")
    assert "Not passed yet: MATH 101 (withdrawn)." in record.notes


def test_a_failure_after_a_pass_is_no_pass_on_a_retake(read):
    record = read("Term,Course,Grade\nSpring 2025,MATH 101,F\nFall 2024,MATH 101,A\n")
    assert record.values["math101"] and "retake" not in " ".join(record.notes)


@pytest.mark.parametrize("heading", ["Cr. Hrs", "Cr Hrs", "Sem. Hrs", "SCH", "S.H.", "Qtr Units", "ECTS"])
def test_credits_go_by_the_same_headings_in_catalogues_and_records(read, tmp_path, heading):
    curriculum = imported(tmp_path, f"Code,Title,{heading}\nCS 101,Coding,4\n").domain.extension.curriculum
    assert curriculum.courses["cs101"].credits == 4
    assert read(f"Course,{heading},Counts as\nHIST 9,6,Humanities\n").values["humanities_2"]


def test_a_row_with_another_title_is_named_and_does_not_count_twice(read):
    record = read("Course,Title,Grade\nMATH 101,Calculus 3,A\nMATH 102,Calc 2,A\n")
    assert {name for name, value in record.values.items() if value is True} == {"math101", "math102"}
    assert "MATH 101 ('Calculus 3' in the record, 'Calculus I' in the curriculum)" in " ".join(record.notes)


@pytest.mark.parametrize(
    ("codes", "coming", "is_assumed"),
    [
        ("202408 202501 202505", ("fall", 3), False),
        ("2025-01 2025-06 2025-10", ("spring", 3), False),
        ("202410 202420 202430", ("spring", 4), True),
        ("202401 202402", ("fall", 3), True),
        ("1 2", ("fall", 3), False),
    ],
)
def test_term_codes_are_months_or_else_said_to_be_full_terms(domain, read, codes, coming, is_assumed):
    record = read("Term,Course\n" + "".join(f"{code},MATH 101\n" for code in codes.split()))
    values = domain.values(record.state)
    assert (values["season"], values["term"]) == coming
    assert (f"to be exact): {codes.replace(' ', ', ')}." in " ".join(record.notes)) is is_assumed


@pytest.mark.parametrize(
    ("listed", "other"),
    [
        ("BIO 310 / CHEM 310", "CHEM 310"),
        ("BIO/CHEM 310", "CHEM 310"),
        ("BIO 310 or BIO 320", "BIO 320"),
        ("BIO 310/510", "BIO 510"),
        ("BIO 310 (CHEM 315)", "CHEM 315"),
    ],
)
def test_a_cross_listed_course_goes_by_either_code(tmp_path, listed, other):
    rows = f"Code,Title,Prerequisites\n{listed},Enzymes,\nBIO 360,Cells,{other}\nBIO 370,Genes,BIO 310\n"
    domain = imported(tmp_path, rows, grades=f"Course,A,F\nBIO 310,9,1\n{other},18,2\n").domain
    course, *later = domain.extension.curriculum.courses.values()
    assert [each.needs.course for each in later] == [course.name] * 2 and course.observed == 30
    record = read_record(domain, write(tmp_path, "record.csv", f"Course,Grade\nBIO 310,F\n{other},A\n"))
    notes = " ".join(record.notes)
    assert record.values[course.name] and "on a retake" in notes and "Substitutions" not in notes


def test_a_lecture_with_its_lab_means_both_in_requirements_and_records(tmp_path):
    rows = "Code,Title,Credits\nCS 101,Coding,3\nCS 101L,Lab,1\nCS 102,Logic,3\n"
    domain = imported(tmp_path, rows, requirements="Start: either CS 101/L or CS 102").domain
    assert domain.extension.curriculum.requirements[0].options == (("cs101", "cs101l"), ("cs102",))
    values = read_record(domain, write(tmp_path, "record.csv", "Course,Title\nCS 101/L,Coding\n")).values
    assert values["cs101"] and values["cs101l"]


def test_a_passing_letter_that_earned_no_credit_is_no_pass(read):
    record = read("Course,Grade,Attempted,Earned\nCS 101,D,3,0\nMATH 101,D,4,4\n")
    assert "cs101" not in record.values and record.values["math101"]
    assert "Not passed yet: CS 101 (D, but no credit earned)." in record.notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Course,Title,Grade\nMATH 101,Calculus I,B\nCS 101,F\n", "line 3: The title of CS 101 is 'F'"),
        ("Student,Name,Course,Grade\n1,Lee,CS 101,F\n,Bo,CS 101,A\n", "line 3: This row has no id"),
        ("Course,Grade Mode,GRD_CDE\nCS 101,S,F\n", "grade=GRD_CDE"),
    ],
)
def test_what_could_hide_a_failure_is_refused(read, text, message):
    with pytest.raises(TutorError, match=message):
        read(text)


def test_a_part_time_pace_is_said(read):
    assert (
        "so I plan up to 4 credits a term" in read("Term,Course,Grade\n1,CS 101,B\n2,MATH 101,B\n").notes[-1]
    )
