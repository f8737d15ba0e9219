import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tutor.dialogue.setup import Setup
from tutor.dialogue.training.learner import Mark
from tutor.errors import TutorError
from tutor.language.blocks import Balance, Bars, Diagram, Table, Timeline
from tutor.storage.session import Session
from tutor.storage.store import Store


def talk(setup, *questions):
    session = Session.start(setup, Store())
    session.opening()
    for question in questions:
        session.ask(question)
    return session


def test_only_a_question_starts_a_stored_conversation(machine_file):
    assert talk(Setup(str(machine_file)), "quit").id is None
    assert Store().conversations() == []


@pytest.mark.parametrize("train", [False, True])
def test_a_resumed_conversation_goes_on_as_if_it_had_never_stopped(machine_file, train):
    setup = Setup(str(machine_file), situation="rush_hour", seed=3, train=train)
    first = ["simpler", "order a spare", "rule out keep running", "what if spares were 0?", "why?"]
    rest = ["more detail", "undo", "undo", "keep running", "start over", "why?"]
    unbroken = Session.start(setup, None)
    expected = [unbroken.ask(question).text for question in first + rest]
    stopped = talk(setup, *first)
    resumed = Session.resume(Store(), stopped.id)
    assert resumed.earlier == tuple(stopped.turns)
    assert "goes on where it stopped" in resumed.opening().text
    assert [resumed.ask(question).text for question in rest] == expected[len(first) :]
    assert [saved.questions for saved in Store().conversations()] == [len(expected)]


def test_a_conversation_resumes_from_another_folder(machine_file, monkeypatch, tmp_path_factory):
    monkeypatch.chdir(machine_file.parent)
    talk(Setup(machine_file.name), "why?")
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert Session.resume(Store(), 1).ask("what should I do?").recommended == ("replace",)


@pytest.mark.parametrize("train", [False, True])
def test_a_changed_domain_is_said_so_and_the_old_text_stays(machine_file, train):
    old = talk(
        Setup(str(machine_file), situation="rush_hour", train=train), "set spares to 2", "why not order?"
    )
    machine_file.write_text(machine_file.read_text().replace("order", "buy").replace("rush_hour", "busy"))
    resumed = Session.resume(Store(), old.id)
    assert "The domain has changed since" in resumed.opening().text
    assert resumed.earlier == tuple(old.turns)
    assert resumed.ask("more detail").state["spares"] == 2
    assert "changed" not in Session.resume(Store(), old.id).opening().text


@pytest.mark.parametrize("train", [False, True])
def test_only_the_settings_that_the_user_never_changed_follow_the_file(tmp_path, train):
    def write(start):
        path.write_text(f"""
            horizon: 5
            variables: {{{", ".join(f"{name}: {{range: [0, 9]}}" for name in names)}}}
            start: {dict.fromkeys(names, start)}
            dynamics: {{term: "min(term + 1, 9)"}}
            actions: {{wait: {{}}, work: {{}}}}
            frames: {{variables: {{{", ".join(f"{name}: {{setting: true}}" for name in names)}}}}}
        """)

    path, names = tmp_path / "work.yaml", ["cap", "target", "budget", "term"]
    write(1)
    talk(Setup(str(path), state=(("budget", "1"),), train=train), "set target to 7")
    for start in (2, 3):
        write(start)
        resumed = Session.resume(Store(), 1)
        assert f"never changed follow it: cap at {start}." in resumed.opening().text
        assert resumed.ask("help").state == {"cap": start, "target": 7, "budget": 1, "term": 1}


def test_preferences_outlive_a_change_where_they_can(machine_file):
    talk(Setup(str(machine_file)), "rule out replace the bearing", "rule out order a spare")
    machine_file.write_text(machine_file.read_text().replace("order", "buy"))
    resumed = Session.resume(Store(), 1)
    assert "are dropped" in resumed.opening().text
    assert len(resumed.view().preferences) == 1
    assert "replace" not in resumed.ask("what should I do?").recommended


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "Can't read"),
        (lambda path: path.write_text("variables: ["), "machine.yaml, line"),
        (lambda path: path.write_text(path.read_text().replace("spares", "stock")), "no variable 'spares'"),
    ],
)
def test_a_conversation_that_cannot_go_on_can_be_read_and_exported(machine_file, tmp_path, spoil, cause):
    old = talk(Setup(str(machine_file)), "why?")
    spoil(machine_file)
    resumed = Session.resume(Store(), old.id)
    assert resumed.earlier == tuple(old.turns)
    assert cause in resumed.opening().text
    assert "can't go on" in resumed.ask("why?").text
    assert resumed.ask("quit").intent == "quit"
    resumed.export(tmp_path / "old.html")
    assert "replace the bearing" in (tmp_path / "old.html").read_text(encoding="utf-8")
    assert Store().turns(old.id) == old.turns


def test_a_failing_store_is_named_once_and_catches_up_later(machine_file, tutor_home):
    tutor_home.write_text("a file is in the way")
    session = talk(Setup(str(machine_file), train=True))
    assert "is not being saved" in session.ask("hint").text
    assert "saved" not in session.ask("1").text
    tutor_home.unlink()
    assert "whole conversation is saved" in session.ask("progress").text
    assert Store().turns(1) == session.turns
    assert len(Store().marks(session.setup.domain)) == 1


def test_two_tutors_that_resume_one_conversation_are_told_so(machine_file):
    ours = talk(Setup(str(machine_file)), "why?")
    Session.resume(Store(), 1).ask("plan")
    assert "goes on as number 2" in ours.ask("options").text


def test_progress_is_kept_for_each_domain(machine_file):
    talk(Setup(str(machine_file), train=True), "1")
    assert "after 1 scored decision" in talk(Setup(str(machine_file), train=True)).ask("progress").text
    assert "after 0 scored decisions" in talk(Setup("plant", train=True)).ask("progress").text


def test_an_export_never_replaces_a_domain_or_takes_a_used_name(machine_file, monkeypatch):
    monkeypatch.chdir(machine_file.parent)
    session = talk(Setup(str(machine_file)), "why?")
    with pytest.raises(TutorError, match=r"end the name in \.html"):
        session.export(machine_file)
    session.export(first := session.export_name(".txt"))
    assert session.export_name(".txt").name == f"{first.stem}-2.txt"


def test_a_store_of_version_1_opens(tutor_home, machine_file, monkeypatch):
    """The dump is never to be made again: every later release must open it as it is."""
    tutor_home.mkdir()
    with closing(sqlite3.connect(tutor_home / "store.sqlite")) as connection:
        connection.executescript(
            Path(__file__).with_name("released-machine-store.sql").read_text(encoding="utf-8")
        )
    monkeypatch.chdir(machine_file.parent)
    store = Store()
    assert [(saved.id, saved.setup.train) for saved in store.conversations()] == [(2, True), (1, False)]

    chat = Session.resume(store, 1)
    kinds = {type(block) for number in (1, 2) for turn in store.turns(number) for block in turn.blocks}
    assert kinds == {str, Balance, Bars, Diagram, Table, Timeline}
    assert "changed" not in chat.opening().text
    assert (chat.view().level, len(chat.view().preferences)) == ("advanced", 1)
    assert [reading.name for reading in chat.view().readings if reading.supposed] == ["wear"]
    assert chat.ask("undo").state == {"wear": "worn", "spares": 2, "rush": True}

    training = Session.resume(store, 2)
    assert store.marks("machine.yaml") == [Mark(0, ("replace", "spares"))]
    assert training.ask("retry").state == {"wear": "worn", "spares": 1, "rush": False}
    assert "Decision 1, " in training.ask("debrief").text
