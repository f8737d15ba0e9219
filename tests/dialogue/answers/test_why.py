import json
import re

import pytest

from tests.talking import EXAMPLES, talk, talk_about
from tutor import Conversation, load
from tutor.dialogue.setup import LEVELS
from tutor.errors import UnsolvableError
from tutor.language.request.decision import WhyNot

EXPECTED = json.loads((EXAMPLES / "expected.json").read_text())

SHOP = """
horizon: 2
variables: {stock: {range: [0, 2]}}
actions:
  buy: {when: stock < 2, effects: {stock: stock + 1}}
  sell: {when: stock > 0, effects: {stock: stock - 1}}
rewards: {money: [{if: sell, reward: 5}, {reward: -1}]}
"""
TWINS = """
discount: 0.5
variables: {x: bool}
actions: {walk: {}, stroll: {}, crawl: {}}
rewards: {effort: [{if: crawl, reward: -1}]}
"""
EXIT = """
variables: {place: [inside, outside, trapped]}
actions:
  wait: {}
  go: {when: place == inside, effects: {place: outside}}
  jump: {when: place == inside, effects: {place: {outside: 0.9, trapped: 0.1}}}
end: place == outside
rewards: {prize: [{if: go, reward: 1}, {if: jump, reward: 5}]}
"""


def assert_holds(actual, expected):
    """Every expected field is there, to 1e-5."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(actual[key], value)
    elif isinstance(expected, list):
        for ours, theirs in zip(actual, expected, strict=True):
            assert_holds(ours, theirs)
    else:
        assert actual == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_examples_figures(name):
    chat = talk(name)
    reply = chat.ask("why?").as_dict() | {"choices": chat.ask("options").as_dict()["choices"]}
    assert_holds(reply, EXPECTED[name])
    assert list(reply["relevance"]) == list(EXPECTED[name]["relevance"])


@pytest.mark.parametrize(("horizon", "advice"), [(1, "cash"), (2, "invest")])
def test_the_horizon_changes_the_advice(horizon, advice):
    chat = talk_about(f"""
        horizon: {horizon}
        variables: {{invested: bool}}
        dynamics: {{invested: invest}}
        actions: {{cash: {{}}, invest: {{}}}}
        rewards: {{now: [{{if: cash, reward: 1}}], later: [{{if: invested, reward: 3}}]}}
    """)
    assert chat.ask("what should I do?").recommended == (advice,)


def test_an_action_that_is_not_allowed_has_its_precondition_named():
    reply = talk_about(SHOP).ask("why not sell?")
    assert reply.text == "You can't sell now: that needs stock above 0 (right now: stock at 0)."
    assert "comparison" not in reply.as_dict()


def test_only_the_failing_part_of_a_precondition_is_named():
    text = talk("electives", {"step": 1}).ask("why not take graphics?").text
    assert "term 1 or 3" in text
    assert "graphics false" not in text


def test_one_legal_action():
    reply = talk_about(SHOP).ask("why?")
    assert "only choice" in reply.text
    assert_holds(reply.as_dict(), {"reasons": [], "proof": None, "comparison": None})


def test_a_tie_is_called_one_and_is_proved_against_the_next_choice():
    chat = talk_about(TWINS)
    reply = chat.ask("why?")
    assert reply.recommended == ("walk",)
    assert "just as good" in reply.text
    assert reply.as_dict()["comparison"]["other"] == ["crawl"]
    against_its_twin = chat.ask("why not stroll?")
    assert "just as good" in against_its_twin.text
    assert "better" not in against_its_twin.text
    assert against_its_twin.as_dict()["comparison"]["decisive"] == []
    assert "would have" not in chat.ask("stroll").text


@pytest.mark.parametrize(
    "question", ["why?", "options", "why not take systems?", "do it", "what is the plan?"]
)
def test_an_ended_episode(question):
    reply = talk("electives", {"step": 3, "systems": "strong"}).ask(question)
    assert (reply.recommended, reply.value) == ((), 8)
    assert "nothing left to decide" in reply.text


def test_stalling_and_never_ending_are_told_apart():
    chat = talk_about(EXIT)
    assert chat.ask("what should I do?").recommended == ("go",)
    assert "free now, but not for ever" in chat.ask("why not wait?").text
    assert "never reaching the end" in chat.ask("why not jump?").text
    assert chat.ask("options").as_dict()["choices"][-1] == {"actions": ["jump"], "value": None, "tied": False}
    with pytest.raises(UnsolvableError, match=r"horizon|discount"):
        talk_about(EXIT, {"place": "trapped"}).ask("why?")


def test_part_of_a_choice_is_compared_with_the_best_choice_with_or_without_it():
    chat = talk("electives")
    assert chat.ask("why take systems?").as_dict()["comparison"]["other"] == [
        "take_databases",
        "take_graphics",
    ]
    assert chat.ask("why not take graphics?").as_dict()["comparison"]["other"] == [
        "take_systems",
        "take_graphics",
    ]
    assert "already" in chat.ask("why not take databases?").text


def test_one_action_alone_or_a_number_of_them():
    chat = talk("electives")
    assert chat.ask("why not only systems?").as_dict()["comparison"]["other"] == ["take_systems"]
    assert chat.answer(WhyNot(size=1)).as_dict()["comparison"]["other"] == ["take_systems"]
    assert "exactly 3" in chat.answer(WhyNot(size=3)).text


def test_a_comparison_concedes_what_the_other_choice_does_better():
    assert (
        "raises the chance of graduating to 92%, against 91%"
        in talk("electives").ask("why not take graphics?").text
    )


def test_each_level_adds_its_frames():
    advanced, intermediate, novice = (
        talk("machine", level=level).ask("why?").text for level in reversed(LEVELS)
    )
    own = ["Fitting a spare", "A replacement needs a spare"]
    one_up, components = (
        ["Maintenance gives up"],
        ["carries the crankshaft", "parts store"],
    )
    for text, present in ((advanced, own), (intermediate, own + one_up), (novice, own + one_up + components)):
        assert [phrase for phrase in own + one_up + components if phrase in text] == present


def test_the_discount_is_mentioned_once():
    chat = talk("machine", level="advanced")
    assert [chat.ask("why?").text.count("count for less") for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("name", ["machine", "plant", "advising", "handwashing"])
@pytest.mark.parametrize("level", LEVELS)
def test_more_detail_climbs_then_proves_then_ends_and_never_repeats(name, level):
    chat = talk(name, level=level)
    texts = [chat.ask("why?").text]
    while "no more detail" not in texts[-1]:
        texts.append(chat.ask("more detail").text)
        assert len(texts) < 20
    everything = "\n".join(texts)
    assert len(set(texts)) == len(texts)
    assert all(
        everything.count(frame.about[1:]) <= 1
        for frame in chat.domain.frames.by_topic.values()
        if frame.about
    )
    marks = [
        re.search(pattern, everything).start()
        for pattern in ("More generally|On .*: ", "it best", "Points in all", "no more detail")
    ]
    assert marks == sorted(marks)


def test_more_detail_follows_the_last_answer_and_survives_a_restart_of_the_program():
    chat, resumed = talk("machine", level="advanced"), talk("machine")
    chat.ask("why not keep running?")
    chat.ask("thanks")
    resumed.position = chat.position
    deeper = [chat.ask("more detail").text for _ in range(4)]
    assert deeper == [resumed.ask("more detail").text for _ in range(4)]
    assert "side by side" in "".join(deeper)


def test_why_leaves_out_the_relevant_variable_where_that_would_take_much_more_solving(monkeypatch):
    assert "depends most" in talk("advising").ask("why?").text
    monkeypatch.setattr("tutor.planning.exact.planner._CHEAP_WORK", 0)
    chat = Conversation(load("advising"))
    assert "depends most" not in chat.ask("why?").text
    assert "CS 374" in chat.ask("what matters most?").text
    assert "depends most" in Conversation(load("plant")).ask("why?").text
