import math
import re

import pytest

from tests.talking import talk
from tutor.language.legacy import Fact, Request


def test_why_speaks_of_courses_and_graduating_and_admits_to_estimating():
    reply = talk("degree").ask("why?")
    assert re.search(r"opens .*; putting it off (delays graduation|cuts the chance)", reply.text)
    assert "estimates" in reply.text
    assert "course averages" in reply.text
    fields = reply.as_dict()
    assert (fields["exact"], fields["proof"], bool(fields["reasons"])) == (False, None, True)


@pytest.mark.parametrize(
    ("state", "course", "cause"),
    [
        ({}, "CS 374", "you first need CS 225"),
        ({"season": "spring"}, "CS 100", "runs only in fall"),
        ({"cs125": True}, "CS 125", "already passed"),
    ],
)
def test_why_not_names_what_is_in_the_way(state, course, cause):
    assert cause in talk("degree", state).ask(f"why not take {course}?").text


def test_a_later_course_implies_the_earlier_ones_and_says_so():
    reply = talk("degree").ask("I passed MATH 231")
    assert reply.state["math220"]
    assert "take_math220" not in reply.recommended
    assert "I take MATH 220 as met" in reply.text


def test_results_for_the_whole_term_move_on_to_the_next():
    chat = talk("degree")
    passes = tuple(Fact(course.name, True) for course in chat.scene.words.courses(chat.scene.best.choice))
    reply = chat.answer(Request("set_state", facts=passes))
    assert (reply.state["term"], reply.state["season"]) == (2, "spring")


def test_courses_in_progress_move_the_advice_on_by_one_term_however_many_lines_they_take():
    chat = talk("degree")
    for name in ("cs125", "math220"):
        reply = chat.answer(Request("set_state", "in_progress", facts=(Fact(name, True),)))
    assert (reply.state["term"], reply.state["cs125"], reply.state["math220"]) == (2, True, True)


def test_a_target_that_the_credits_rule_out_is_called_impossible():
    assert "can't finish by term 6: 120 credits do not fit" in talk("degree", {"target": 6}).opening().text


def test_a_required_course_cannot_be_ruled_out():
    chat = talk("degree")
    assert "You need CS 225" in chat.answer(Request("prefer", "ban", ("take_cs225",))).text
    assert not chat.view().preferences


def test_a_disliked_elective_is_swapped_for_another():
    chat = talk("degree", situation="final_year")
    optional = next(
        course for course in chat.scene.words.courses(chat.scene.best.choice) if course.area.startswith("AI")
    )
    assert optional.action not in chat.answer(Request("prefer", "less", (optional.action,))).recommended


def test_the_plan_has_every_required_course_once():
    chat = talk("degree")
    planned = [name for leg in chat.ask("what is the plan?").as_dict()["plan"] for name in leg["actions"]]
    required = [course.action for course in chat.domain.curriculum.courses.values() if course.required]
    assert sorted(name for name in planned if name in required) == sorted(required)


def test_a_question_that_quotes_a_ranked_plan_is_about_that_plan():
    chat = talk("degree")
    for option, row in list(zip(chat.scene.ranking.options, chat.view().choices.rows, strict=False))[1:]:
        compared = chat.ask(f"why not {row.label}?").as_dict()["comparison"]["other"]
        assert compared == chat.domain.names(option.choice)


def test_a_plan_that_ends_on_time_has_at_least_the_chance_of_passing_all_of_it():
    """99 credits are left for six terms of 17, and the rule of thumb never fits them in."""
    passed = ["cs100", "cs125", "cs126", "math220", "free_elective", "free_elective_2", "free_elective_3"]
    chat = talk("degree", dict.fromkeys(passed, True) | {"term": 3})
    reply, courses = chat.ask("what is the plan?"), chat.domain.curriculum.by_action
    plan = reply.as_dict()["plan"]
    chance = math.prod(courses[name].pass_rate for term in plan for name in term["actions"])
    assert len(plan) == 6 and f"finishing by term 8 is about {chance:.0%}" in reply.text
    for request, expected in [
        (Request("chance"), chance),
        (Request("chance", complement=True), 1 - chance),
        (Request("chance", steps=6), chance),
        (Request("chance", steps=5), 0),
    ]:
        assert chat.answer(request).as_dict()["chance"] == pytest.approx(expected, rel=0.01)


def test_one_ranking_of_the_courses_open_now_serves_the_text_the_chart_and_the_fields():
    chat = talk("degree")
    reply, words = chat.ask("what matters most?"), chat.scene.words
    scores = reply.as_dict()["relevance"]
    assert list(scores) == ["math220", "cs125", "cs100"] and all(scores.values())
    labels = [words.named("variables", name) for name in scores]
    assert "most here is MATH 220" in reply.text and [row.label for row in reply.blocks[1].rows] == labels
    assert "it ranks 2 of 3" in chat.ask("does CS 125 matter?").text
    assert "only courses that you can take now" in chat.ask("does CS 225 matter?").text
