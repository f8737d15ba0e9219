import pytest

from tests.talking import talk
from tutor.degree.requests.courses import CanTake, CourseFact, FindCourses
from tutor.degree.requests.parts import Courses, When
from tutor.degree.requests.record import ReportResult
from tutor.language.request.talk import Decline
from tutor.language.request.workings import Define

SPRING, FALL, SUMMER = (When(season=each) for each in ("spring", "fall", "summer"))


@pytest.mark.parametrize(
    ("wanted", "codes", "opening"),
    [
        (
            Courses(least_level=300, most_level=300, when=SPRING),
            ["CS 312", "CS 313"],
            "Two 300-level courses run in spring",
        ),
        (
            Courses(subject="math", least_credits=4),
            ["MATH 101", "MATH 102"],
            "Two MATH courses carry at least 4",
        ),
        (
            Courses(requirement="Applications", not_needing=("MATH 101",)),
            ["CS 311", "CS 313"],
            "Two courses count for Applications and do not need MATH 101",
        ),
        (
            Courses(needed_by=("CS 201",), area="Core"),
            ["CS 101", "CS 102"],
            "Two courses in Core lead up to CS 201",
        ),
        (Courses(topic="sql"), ["CS 311"], "There is one course on “sql”"),
        (Courses(topic="security engineer"), ["CS 313"], "There is one course on “security”"),
        (
            Courses(topic="hopper", column="instructor"),
            ["CS 102", "CS 201"],
            "There are two courses with “hopper” as instructor",
        ),
        (Courses(subject="CS", status="open"), ["CS 101"], "One CS course is open to you in Fall 2027"),
        (Courses(least_level=500), [], "I find no course at level 500 or above"),
    ],
)
def test_filters_compose_and_the_first_sentence_says_them_back(chat, wanted, codes, opening):
    reply = chat.ask(FindCourses(wanted, "count"))
    assert (reply.as_dict()["courses"], reply.as_dict()["figure"]) == (codes, len(codes))
    assert reply.text.startswith(opening)


def test_an_assumed_pass_rate_is_never_ranked(chat):
    reply = chat.ask(FindCourses(Courses(area="Applications"), "lowest", "difficulty"))
    assert reply.as_dict()["courses"] == ["CS 311", "CS 312"]
    assert "I leave out CS 313, as I have no grade data" in reply.text


@pytest.mark.parametrize(
    ("question", "yes"),
    [
        (CourseFact(("CS 311",), "offered", when=SPRING), False),
        (CourseFact(("CS 311",), "offered", when=FALL, only=True), True),
        (CourseFact(("CS 101",), "offered", when=FALL, only=True), False),
        (CourseFact(("CS 101",), "offered", when=SUMMER), None),
        (CourseFact(("CS 201",), "prerequisites", others=("CS 101",)), True),
        (CourseFact(("CS 201",), "prerequisites", others=("MATH 102",)), False),
        (CourseFact(("CS 311",), "required", yes_or_no=True), False),
        (CourseFact(("CS 311",), "counts_for", requirement="Applications"), True),
        (CourseFact(("CS 311",), "counts_for", requirement="Humanities"), None),
        (FindCourses(Courses(least_level=300, least_credits=3, most_credits=3), "all"), True),
        (FindCourses(Courses(subject="CS", least_credits=3, most_credits=3), "all"), False),
        (CanTake(("CS 101", "MATH 101")), True),
        (CanTake(("CS 102",)), False),
        (CanTake(("CS 102",), When(number=2)), True),
        (CanTake(("CS 101", "CS 102"), When(number=2)), False),
        (CanTake(("CS 311",), When(number=4)), False),
        (CanTake(("CS 201",), without=("CS 101",)), False),
        (CanTake(("CS 201",), without=("MATH 102",)), True),
    ],
)
def test_yes_or_no_comes_first(chat, question, yes):
    reply = chat.ask(question)
    assert reply.as_dict()["yes"] is yes and not reply.changed
    assert reply.text.startswith({True: "Yes", False: "No", None: "I can't tell"}[yes])


def test_a_refusal_gives_the_cause_and_the_earliest_term(chat):
    assert chat.ask(CanTake(("CS 201",))).text.endswith("The earliest is Fall 2028.")
    chat.ask(ReportResult(("CS 101",)))
    assert "already passed CS 101" in chat.ask(CanTake(("CS 101",))).text
    assert chat.ask(CanTake(("CS 102",))).as_dict()["yes"]


def test_a_course_that_bars_a_required_one_is_allowed_with_a_warning(chat):
    reply = chat.ask(CanTake(("MATH 100",)))
    assert reply.as_dict()["yes"] and "never MATH 101" in reply.text


def test_other_columns_can_be_asked_about_and_a_missing_one_is_named(chat):
    assert "Codd" in chat.ask(Decline("instructor", actions=("CS 311",))).text
    assert "Queries in SQL" in chat.ask(Define(("CS 311",))).text
    assert "no “room” column" in chat.ask(CourseFact(("CS 311",), column="room")).text
    assert "no timetable" in chat.ask(Decline("timetable", actions=("CS 311",))).text


def test_a_kind_of_elective_is_no_course_and_has_no_list(chat):
    assert "a category, not one course" in chat.ask(Define(("Humanities",))).text
    reply = chat.ask(FindCourses(Courses(requirement="Humanities")))
    assert "does not list the courses" in reply.text and reply.as_dict()["courses"] == []


def test_a_hand_written_domain_answers_by_its_own_rules():
    chat = talk("advising")
    assert chat.ask(CanTake(("CS 421",))).text.endswith("The earliest is term 2 (spring).")
    assert "two courses a term" in chat.ask(CanTake(("CS 411", "CS 412", "CS 440"))).text
    open_now = chat.ask(FindCourses(Courses(status="open"))).as_dict()["courses"]
    domain, state = chat.domain, chat.scene.state
    legal = [each.name for each in domain.rules.actions if domain.holds(each.when, state)]
    assert sorted(open_now) == sorted(domain.extension.curriculum.by_action[name].code for name in legal)
