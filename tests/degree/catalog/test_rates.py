import pytest

from tests.curricula import imported, report
from tutor.errors import TutorError

CATALOG = (
    "Code,Title,Credits,Prerequisites\nCS 101,Programming,3,\nCS 102,Algorithms,3,CS 101\n"
    "MATH 141,Calculus 1,4,\n"
)
COUNTS = "Course,Title,A,B,C,C-,D,F,W\nCS 101,Programming,4000,2000,1700,1000,1000,200,100\n"


def courses(tmp_path, **options):
    return imported(tmp_path, CATALOG, **options).domain.extension.curriculum.courses


@pytest.mark.parametrize(("passing", "rate"), [("D-", 0.97), ("C-", 0.87), ("C", 0.77)])
def test_the_passing_grade_decides_the_rate(tmp_path, passing, rate):
    course = courses(tmp_path, grades=COUNTS, passing_grade=passing)["cs101"]
    assert (course.pass_rate, course.observed) == (pytest.approx(rate, abs=0.001), 10_000)


@pytest.mark.parametrize(
    "grades",
    [
        "Subject,Course ,CRN,Course Title,A+,A-,F,W\nCS,101,1,Progrmg,40,5,4,1\nCS,101,2,Progrmg,40,5,5,0\n",
        "Course Subject,Course Number,A Range,A,F\nCS,101,,90,10\nCS,101,,N/A,N/A\n",
        "course;grade;count\ncs101;A;90\ncs101;W;10\n",
    ],
)
def test_counts_are_read_in_any_layout(tmp_path, grades):
    course = courses(tmp_path, grades=grades)["cs101"]
    assert (course.pass_rate, course.observed) == (pytest.approx(0.9, abs=0.002), 100)


def test_a_small_sample_is_smoothed_toward_the_overall_rate(tmp_path):
    course = courses(tmp_path, grades=f"{COUNTS}CS 102,Algorithms,1,0,0,0,0,1,0\n")["cs102"]
    assert (course.pass_rate, course.observed) == (pytest.approx((1 + 20 * 0.97) / 22, abs=0.001), 2)


def test_a_code_with_another_title_is_not_matched(tmp_path):
    result = imported(tmp_path, CATALOG, grades="Course,Title,A,F\nMATH 141,Calculus III,50,50\n")
    course = result.domain.extension.curriculum.courses["math141"]
    assert (course.pass_rate, course.observed) == (0.95, None)
    assert "titles disagree: MATH 141" in report(result)
    assert "95% is an assumption" in result.domain.about and "riskier" in result.domain.about


def test_a_count_that_is_no_number_is_named(tmp_path):
    with pytest.raises(TutorError, match="line 2: Under F, expected a number of students"):
        courses(tmp_path, grades="Course,A,F\nCS 101,90,4.5%\n")


def history(students):
    """Half have an A in CS 101, and all of those pass CS 102. Of the rest, with a C, half do."""
    rows = (
        f"s{n},Spring 2024,CS 102,{'F' if n % 4 == 1 else 'B'}\ns{n},Fall 2023,CS 101,{'AC'[n % 2]}\n"
        for n in range(students)
    )
    return "Student,Term,Course,Grade\n" + "".join(rows)


def test_history_teaches_the_effect_of_a_prerequisites_grade(tmp_path):
    domain = imported(tmp_path, CATALOG, history=history(400)).domain
    good, weak = domain.rules.actions[1].effects[1]
    chances = [float(domain.scope(domain.start)(case.outcomes[0].probability)) for case in (good, weak)]
    assert chances == pytest.approx([0.978, 0.523], abs=0.005)
    assert (good.observed, weak.observed) == (200, 200)
    assert domain.holds(good.condition, domain.state({"cs101": "b_minus_or_better"}))


def test_a_short_history_gives_rates_alone(tmp_path):
    found = courses(tmp_path, history=history(20))
    assert (found["cs101"].grades, found["cs102"].observed) == ((), 20)
