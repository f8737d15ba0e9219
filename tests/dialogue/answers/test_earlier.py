"""The tutor on its own answers: their figures, their gist, and itself."""

import io
import re

from tests.talking import talk
from tutor.dialogue.setup import Setup
from tutor.language import meanings
from tutor.language.request.decision import Prove, Why
from tutor.language.request.outlook import Chance
from tutor.language.request.talk import ExplainFigure, Hint, MoreDetail, SetLevel
from tutor.language.request.workings import About, Define
from tutor.model.frames import Topic
from tutor.storage.session import Session
from tutor.storage.store import Store
from tutor.ui.line_mode import run_lines


def test_a_figure_is_explained_after_other_answers_and_after_resuming():
    session = Session.start(Setup("plant", situation="load_rejection"), Store())
    for kind in ("why", "options", "state"):
        session.ask({"kind": kind})
    text = Session.resume(Store(), session.id).ask({"kind": "explain_figure", "figures": [60]}).text
    assert text.startswith("60% is the chance of still overspeeding the turbine next minute.")


def test_a_discounted_count_is_called_one():
    chat = talk("plant")
    count = re.search(r"full power: about (\S+) minutes", chat.ask(Prove()).text)[1]
    assert "not a plain count" in chat.ask(ExplainFigure((float(count),))).text


def test_the_panels_points_are_set_beside_the_undiscounted_total():
    text = talk("gym:CliffWalking").ask(ExplainFigure((-12.2, -13), why=True)).text
    assert "if you move up" in text and "would come to -13 points" in text and "move down" not in text
    assert "0.824 points" in talk("gym:FrozenLake-v1").ask(ExplainFigure((0.54,))).text  # 14/17


def test_a_figure_that_was_never_given_is_not_explained():
    assert "can't find 4321" in talk("plant").ask(ExplainFigure((4321,))).text
    assert "not given a figure" in talk("plant").ask(ExplainFigure()).text


def test_why_a_chance_is_low_names_the_main_risk():
    chat = talk("advising")
    chat.ask(Chance())
    text = chat.ask(ExplainFigure(why=True)).text
    assert text.startswith("93%") and "fail CS 374 (a chance of 15%)" in text


def test_names_and_list_numbers_are_not_figures():
    shown = meanings.shown_in(["Take CS 374. That is 93%, or 1,200 points.\n1. undo"], {})
    assert [(each.number, each.said) for each in shown] == [
        (number, "That is 93%, or 1,200 points.") for number in (93, 1200)
    ]


def test_simpler_restates_the_last_answer_without_its_figures_at_any_level():
    chat = talk("plant", level="novice", situation="load_rejection")
    first, again = chat.ask(Why()).text, chat.ask(SetLevel("simpler")).text
    assert "overspeeding the turbine less likely" in again and "%" not in again and len(again) < len(first)
    chat.ask(Chance())
    assert chat.ask(SetLevel("simpler")).text.startswith("In short: ")


def test_each_caveat_is_said_once_however_the_figures_come():
    chat = talk("plant")
    requests = [Why(), *[MoreDetail()] * 9, Prove(), MoreDetail(), SetLevel("advanced"), Why()]
    everything = " ".join(chat.ask(request).text for request in requests)
    assert (everything.count("Points add up"), everything.count("count for less")) == (1, 1)


def test_hints_in_a_chat_go_further_each_time():
    chat = talk("plant", situation="load_rejection")
    assert [chat.ask(Hint()).text[:6] for _ in range(5)] == ["Hint 1", "Hint 2", "Hint 3", "Hint 4", "That l"]


def test_the_overview_gives_the_task_the_stakes_and_the_panel():
    text = talk("gym:CliffWalking").ask(About()).text
    assert all(
        part in text for part in ("to the goal", "lose points for falling off the cliff", "are points")
    )


def test_a_quiz_goes_on_with_the_trainer_as_a_conversation_of_its_own(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("quiz me\n5\n"))
    run_lines(Session.start(Setup("plant"), Store()))
    assert "Right. You decrease steam flow." in capsys.readouterr().out
    assert sorted(saved.setup.train for saved in Store().conversations()) == [False, True]


def test_a_reading_is_called_good_or_bad_by_the_rewards():
    text = talk("plant", situation="overpressure").ask({"kind": "state", "variables": ["pd"]}).text
    assert "Bad: lifting the safety valve." in text
    assert "gain points with normal pressure, and lose points with at least very high pressure" in text


def test_a_chance_and_a_group_of_rewards_are_defined_with_their_numbers():
    chat = talk("inventory")
    assert "0 (25%), 1 (50%) or 2 (25%)" in chat.ask(Define(concepts=(Topic("defines", "demand"),))).text
    assert (
        "safety valve: -40 points" in talk("plant").ask(Define(concepts=(Topic("rewards", "hazard"),))).text
    )
