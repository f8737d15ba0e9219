import pytest

from tests.talking import talk
from tutor.degree.requests.courses import FindCourses
from tutor.degree.requests.parts import Courses, When


@pytest.mark.parametrize(
    ("wanted", "codes", "said"),
    [
        (Courses(subject="MATH", other_subjects=True, most_credits=1), ["CS 100"], "outside MATH"),
        (Courses(when=When(season="fall"), only_then=True, most_level=100), ["CS 100"], "only in fall"),
        (Courses(when=When(season="spring"), only_then=True, most_level=100), [], "only in spring"),
        (Courses(topic="machine learning or database systems"), ["CS 411", "CS 446"], "database systems"),
    ],
)
def test_a_filter_narrows_the_list_and_is_said(wanted, codes, said):
    reply = talk("degree", start="Fall 2027").ask(FindCourses(wanted))
    assert reply.as_dict()["courses"] == codes and said in reply.text


def test_a_strange_word_before_courses_is_their_topic():
    reply = talk("degree").ask("any pottery classes in the fall")
    assert reply.as_dict()["courses"] == [] and "pottery" in reply.text


def test_a_university_s_own_words_are_explained():
    assert "must pass first" in talk("degree").ask({"kind": "define_term", "term": "prerequisite"}).text


def test_an_adviser_who_asks_about_a_cohort_is_shown_the_command():
    assert "mdp-tutor advise" in talk("degree").ask("which students should I call first?").text
