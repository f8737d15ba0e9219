"""The dump is of a store that the first release wrote. Every later release must resume it as it is."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tutor.dialogue.training.learner import Mark
from tutor.storage import database
from tutor.storage.session import Session
from tutor.storage.store import Store, StoreError

DUMP = Path(__file__).with_name("released-store.sql").read_text(encoding="utf-8")
DEGREE, PLANT, ADVISING, TRAINING = 1, 2, 3, 4


@pytest.fixture(autouse=True)
def released(tutor_home):
    tutor_home.mkdir()
    with closing(sqlite3.connect(tutor_home / "store.sqlite")) as connection:
        connection.executescript(DUMP)
    return tutor_home / "store.sqlite"


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def test_a_degree_resumes_with_its_record_preferences_what_if_and_history():
    chat = Session.resume(Store(), DEGREE)
    assert len(chat.earlier) == 11
    assert chat.view().supposing == "you fail CS 225"
    assert chat.ask("why?").as_dict()["supposed"]["state"]["term"] == 4
    real = chat.ask("undo")
    assert "supposed" not in real.as_dict()
    assert [real.state[name] for name in ("cs125", "cs173", "term", "credit_cap")] == [True, True, 3, 15]
    assert "take_cs225" in real.recommended
    listed = chat.ask("list my preferences").text
    assert "CS 440" in listed and "CS 418" in listed and "Finishing soon" in listed
    assert chat.ask("undo").state["credit_cap"] > 15
    assert chat.ask("undo").state["cs173"] is False
    assert Session.resume(Store(), DEGREE).ask("why?").state["cs173"] is False


def test_suppositions_come_off_one_by_one():
    chat = Session.resume(Store(), PLANT)
    assert chat.view().level == "novice"
    assert chat.ask("more detail").as_dict()["supposed"]["state"]["pd"] == "low"
    at_half = chat.ask("undo").as_dict()
    assert at_half["supposed"]["state"]["pd"] == "very_high"
    assert abs(at_half["supposed"]["value"]) < abs(at_half["value"]) / 2
    assert "supposed" not in chat.ask("undo").as_dict()


def test_a_step_can_be_taken_back():
    chat = Session.resume(Store(), ADVISING)
    assert chat.ask("more detail").step == 1
    assert "take_cs465" in chat.ask("undo").recommended


def test_training_goes_on_in_the_same_episode():
    store = Store()
    assert store.marks("handwashing") == [Mark(2, ("wait", "awareness")), Mark(0, ("wait", "awareness"))]
    training = Session.resume(store, TRAINING)
    assert "decision 3" in training.view().progress
    assert training.ask("retry").state["hands"] == "soapy"


def test_a_private_copy_is_kept_and_deleting_clears_it_too(released):
    before, store = dump(released), Store()
    assert len(store.conversations()) == 4
    copy = released.with_name("store.schema-1.sqlite")
    assert dump(copy) == before
    assert sys.platform == "win32" or copy.stat().st_mode & 0o077 == 0
    assert dump(released)[0] == 2 and '"is":' not in "".join(dump(released)[1])
    store.delete(DEGREE)
    store.forget_marks("handwashing")
    for path in released.parent.iterdir():
        assert b"no graphics" not in path.read_bytes() and b'"credit":' not in path.read_bytes()


def test_a_migration_that_fails_changes_nothing(released, monkeypatch):
    def fail_halfway(connection):
        connection.execute("UPDATE turns SET blocks = ''")
        raise sqlite3.OperationalError("database or disk is full")

    before = dump(released)
    monkeypatch.setattr(database, "migrate", fail_halfway)
    with pytest.raises(StoreError, match="full"):
        Store().conversations()
    assert dump(released) == before


def test_one_damaged_row_costs_one_conversation(released):
    with closing(sqlite3.connect(released)) as connection, connection:
        connection.execute("UPDATE conversations SET position = '{' WHERE id = ?", [PLANT])
    assert Session.resume(Store(), PLANT).domain is None
    assert Session.resume(Store(), ADVISING).ask("undo").step == 0
