from collections import Counter

import pytest

import tutor
from tests.talking import domain, talk, talk_about
from tutor import limits
from tutor.errors import CancelledError
from tutor.language.request.changes import Act, SetState
from tutor.language.request.parts import Fact
from tutor.progress import watching

LEDGE = """
horizon: 2
variables: {x: {range: [0, 3]}}
actions: {climb: {effects: {x: x + 1}}}
rewards: {height: [{reward: x}]}
"""


def test_outcomes_follow_the_seed_and_the_models_probabilities():
    def outcome(seed):
        return talk("electives", seed=seed).ask("do it").state["systems"]

    outcomes = [outcome(seed) for seed in range(400)]
    assert outcomes[:20] == [outcome(seed) for seed in range(20)]
    shares = {value: count / 400 for value, count in Counter(outcomes).items()}
    assert shares == pytest.approx({"strong": 0.5, "weak": 0.35, "untaken": 0.15}, abs=0.06)


def test_the_user_may_give_the_outcome_but_not_an_impossible_one():
    chat = talk("machine")
    assert chat.answer(Act(actions=("run",), facts=(Fact("wear", "new"),))).state["wear"] == "worn"
    assert not chat.position.history
    assert chat.answer(Act(actions=("run",), facts=(Fact("wear", "broken"),))).state["wear"] == "broken"


def test_an_action_that_is_not_allowed_changes_nothing():
    chat = talk("machine", {"spares": 0})
    assert "can't" in chat.answer(Act(actions=("replace",))).text
    assert not chat.position.history


def test_undo_takes_back_each_kind_of_change_in_turn():
    chat = talk("machine")
    seen = [chat.opening(), *map(chat.ask, ["set rush to true", "rule out order a spare", "do it"])]
    for earlier in reversed(seen[:-1]):
        reply = chat.ask("undo")
        assert (reply.state, reply.value) == (earlier.state, earlier.value)
    assert "nothing to undo" in chat.ask("undo").text


def test_follow_ups_stay_in_a_supposition_until_it_is_left():
    chat = talk("machine")
    chat.ask("what if spare bearings were 0?")
    assert chat.ask("why?").blocks[0].count("order a spare.")
    assert chat.ask("do it").state == {"wear": "worn", "spares": 1, "rush": False}
    assert chat.view().supposing
    chat.ask("back to the real situation")
    assert not chat.view().supposing
    assert chat.ask("why?").blocks[0].count("replace the bearing.")
    assert "nothing to undo" in chat.ask("undo").text


def test_a_reported_fact_ends_the_supposition_and_keeps_none_of_it():
    chat = talk("machine")
    chat.ask("what if spare bearings were 0?")
    assert chat.ask("set rush to true").state == {"wear": "worn", "spares": 1, "rush": True}
    assert not chat.view().supposing


def test_the_other_outcome_is_about_the_same_step():
    chat = talk("advising")
    chat.ask("what if I fail CS 374?")
    chat.ask("why?")
    supposed = chat.ask("what if I pass CS 374?").as_dict()["supposed"]
    assert (supposed["step"], supposed["state"]["cs374"]) == (1, "strong")


@pytest.mark.parametrize("question", ["set x to 3", "what if x were 3?", "rule out climb"])
def test_a_change_that_leaves_the_model_undefined_is_refused(question):
    chat = talk_about(LEDGE)
    reply = chat.ask(question)
    assert "changed nothing" in reply.text
    assert (reply.state, chat.position.history) == ({"x": 0}, ())


def test_preferences_are_listed_and_dropped_and_never_reach_other_conversations():
    chat = talk("machine")
    plain = chat.opening().value
    assert chat.ask("rule out order a spare").value < plain
    assert "order a spare" in chat.ask("list my preferences").text
    assert talk("machine").opening().value == plain
    assert chat.ask("drop my preferences").value == plain


def test_a_vague_fact_is_asked_back_and_settled_by_number():
    chat = talk("machine")
    asked = chat.answer(SetState(facts=(Fact("wear", "worn", negated=True),)))
    assert "2. note that bearing wear is broken" in asked.text
    assert asked.state["wear"] == "worn"
    assert chat.ask("2").state["wear"] == "broken"


def test_a_cancelled_answer_changes_nothing():
    def cancel(*_):
        raise CancelledError

    chat = talk("machine")
    before = chat.position
    with watching(cancel), pytest.raises(CancelledError):
        chat.ask("do it")
    assert chat.position == before


def test_two_questions_in_one_line():
    reply = talk("machine").ask("why? and how sure are you?").as_dict()
    assert reply["intents"] == ["why", "confidence"]
    assert {"proof", "confidence"} <= reply.keys()


def test_a_question_past_the_limit_is_answered_with_the_limit():
    reply = talk("machine").ask("why " * limits.QUESTION_CHARACTERS)
    assert (reply.intent, "2,000" in reply.text) == ("unknown", True)


@pytest.mark.parametrize(
    "options", [{"level": "expert"}, {"state": {"wear": "rusty"}}, {"situation": "calm"}]
)
def test_bad_arguments_raise_a_tutor_error(options):
    with pytest.raises(tutor.TutorError, match=r"expert|rusty|calm"):
        tutor.Conversation(domain("machine"), **options)


def test_the_view_lights_the_relevant_variable():
    view = talk("machine").view()
    assert [reading.name for reading in view.readings if reading.relevant] == ["spares"]
    assert [text for text, lit in view.schematic.spans if lit] == ["1"]


def test_a_misspelt_name_is_answered_by_its_right_one():
    assert "CS 411" in talk("advising").ask("why not databses").text


def test_a_step_is_reported_with_how_it_went():
    reply = talk("handwashing").ask("I gave the hint and she ignored it")
    assert reply.changed and reply.state["missed_prompt"] == "hint"
