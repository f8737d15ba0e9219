"""Sentences stay whole and true in the corners: one of a thing, none of it, or several at once."""

import gc
import weakref

from tests.talking import talk, talk_about
from tutor.dialogue.training.trainer import Trainer
from tutor.language.request.changes import Prefer
from tutor.language.request.decision import Prove, WhyNot
from tutor.language.request.outlook import Chance, Duration, ShowPlan
from tutor.language.request.parts import Fact, Outcome
from tutor.language.request.workings import Define
from tutor.model.reader import parse_domain
from tutor.planning.interface import Ranking

WALK = """
format: 1
horizon: 2
variables: {wet: bool}
actions:
  wait: {}
  walk:
    effects:
      wet: [{then: {true: 0.5, false: rest}, observed: 1}]
rewards:
  comfort:
    - {if: wet, reward: -3, label: a soaking}
situations:
  late: {state: {step: 1}}
"""


def test_a_hint_names_what_the_best_choice_entirely_avoids():
    trainer = Trainer(parse_domain(WALK), {"wet": False})
    assert any("the choice that avoids a soaking." in trainer.ask("hint").text for _ in range(2))


def test_an_action_that_is_ruled_out_is_defined_as_such():
    chat = talk("machine")
    chat.answer(Prefer("ban", ("order",)))
    assert "it is ruled out" in chat.answer(Define(actions=("order",))).text


def test_when_one_of_two_actions_is_needed_it_is_not_said_that_both_are():
    reply = talk("machine", {"spares": 0}).answer(WhyNot(without=("run", "order")))
    assert reply.text == "You have to keep running or order a spare here: no other choice is allowed."


def test_a_supposed_situation_that_differs_only_in_the_clock_is_put_into_words():
    chat, late = talk_about(WALK), {"kind": "what_if", "where": {"situation": "late"}}
    assert chat.ask(late).text.startswith("With the situation “late”, ")
    chat = talk_about(WALK)
    chat.ask("what if the discount were 0.5?")
    assert chat.ask(late).text.startswith("With the situation “late”, and the rest as supposed, ")


def test_one_of_a_thing_is_singular():
    chat = talk_about(WALK, {"step": 1})
    assert "lasts 1 more step," in chat.answer(Duration()).text
    assert "on 1 observation." in chat.answer(Chance(Outcome((Fact("wet", True),)))).text


def test_a_lone_simulated_plan_is_not_called_the_best_of_one():
    chat = talk_about(WALK)
    chat.scene.ranking = Ranking(chat.scene.ranking.options[:1], 0.0, exact=False)
    assert "It is the only plan that I tried." in chat.answer(Prove()).text


def test_a_plan_does_not_keep_its_domain_alive_for_good():
    chat = talk_about(WALK)
    chat.answer(ShowPlan())
    domain = weakref.ref(chat.domain)
    del chat
    for _ in range(20):  # more than the planners that are kept
        talk_about(WALK).opening()
    gc.collect()
    assert domain() is None


def test_the_chance_of_a_group_of_rewards_asks_which_one():
    chat = talk("plant")
    assert "4. how likely is overspeeding the turbine?" in chat.ask("chance of a hazard").text
    assert "the chance of overspeeding the turbine is" in chat.ask("4").text


def test_a_ban_for_this_step_costs_what_the_next_best_choice_does_and_then_lapses():
    chat = talk("advising")
    banned = chat.domain.choice(["take_cs374"])
    without = chat.scene.planner.best_among(chat.scene.state, (), banned)
    reply = chat.ask("I can't take 374 this term")
    assert (list(reply.recommended), reply.value) == (list(chat.domain.names(without.choice)), without.value)
    assert "take_cs374" in chat.ask("do it").recommended


def test_taking_a_course_instead_keeps_the_rest_of_the_term():
    assert talk("advising").ask("take 411 instead").text.startswith("You take CS 374 and CS 411.")


def test_a_result_given_with_an_order_is_of_that_step():
    chat = talk("degree")
    for _ in range(3):
        assert "fail" not in chat.ask("do it and I pass everything").blocks[0]


def test_only_a_ban_is_lifted_by_saying_that_a_course_is_fine():
    chat = talk("advising")
    for line in ("I insist on 411", "no 374", "why?", "411 is fine", "374 is fine"):
        chat.ask(line)
    assert [each.kind for each in chat.position.where.place.preferences] == ["insist"]
