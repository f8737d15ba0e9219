import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from tutor.dialogue.position import Place, Position, Whereabouts
from tutor.dialogue.setup import Setup
from tutor.dialogue.training.learner import Mark
from tutor.dialogue.turn import Turn
from tutor.storage import database
from tutor.storage.store import Contents, Store, StoreError

OPENING = Turn(None, ("Hello.",))


def contents(*questions):
    turns = [OPENING, *(Turn(question, (f"About {question}.",)) for question in questions)]
    return Contents(Setup("press"), "The press", "digest", turns, len(questions))


def run_sql(home, statement):
    with closing(sqlite3.connect(home / "store.sqlite")) as connection, connection:
        return connection.execute(statement).fetchall()


def test_reading_creates_nothing(tutor_home):
    assert Store().conversations() == []
    assert not tutor_home.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps the whole data folder private")
def test_the_store_is_private(tutor_home):
    Store().save(contents("a"), None)
    assert (tutor_home / "store.sqlite").stat().st_mode & 0o077 == 0


def test_conversations_are_listed_newest_first_and_read_back():
    store = Store()
    first = store.save(contents("'); DROP TABLE turns; --"), None)
    store.save(contents("b"), None)
    store.save(contents("'); DROP TABLE turns; --", "c"), first)
    listed = [(saved.id, saved.questions, saved.first_question) for saved in Store().conversations()]
    assert listed == [(1, 2, "'); DROP TABLE turns; --"), (2, 1, "b")]
    assert store.read(2, int)[0] == contents("b")
    assert store.find(None).id == 1


def test_deleting_leaves_no_trace_and_numbers_are_not_used_again(tutor_home):
    store = Store()
    store.delete(store.save(contents("my secret grade"), None).id)
    assert b"secret" not in (tutor_home / "store.sqlite").read_bytes()
    assert store.save(contents("a"), None).id == 2
    with pytest.raises(StoreError, match="There is no conversation 1"):
        store.turns(1)


def test_a_turn_writes_only_itself(tutor_home):
    store, questions = Store(), [f"question {number}" for number in range(5000)]
    bookmark = store.save(contents(*questions), None)
    run_sql(tutor_home, "UPDATE turns SET question = 'untouched'")
    store.save(contents(*questions, "last"), bookmark)
    assert [turn.question for turn in store.turns(1)] == ["untouched"] * 5001 + ["last"]


def test_the_undo_history_follows_every_change_and_keeps_the_rows_that_stay():
    a, b, c, d = (Whereabouts(Place((("x", value),))) for value in range(4))
    store, bookmark, rows = Store(), None, []
    for history in [(a, b, c), (b, c, d), (b, c), (c, b, b), ()]:
        position = Position(a, history=history)
        bookmark = store.save(replace(contents("q"), position=position), bookmark)
        assert store.read(1, Position)[0].position == position
        rows.append([row for row, _ in bookmark.history])
    assert rows[:3] == [[1, 2, 3], [2, 3, 4], [2, 3]]


def test_two_tutors_on_one_conversation_both_keep_their_turns():
    bookmark = Store().save(contents("a"), None)
    ours, theirs = Store().save(contents("a", "b"), bookmark), Store().save(contents("a", "c"), bookmark)
    assert Store().turns(ours.id) == contents("a", "b").turns
    assert Store().turns(theirs.id) == contents("a", "c").turns


def test_many_tutors_can_start_on_an_empty_folder_at_once():
    def talk(name):
        store, bookmark = Store(), None
        for count in range(1, 6):
            bookmark = store.save(contents(*[name] * count), bookmark, [Mark(2, (name,))])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(talk, "abcd"))
    assert sorted((s.first_question, s.questions) for s in Store().conversations()) == [
        (n, 5) for n in "abcd"
    ]
    assert len(Store().marks("press")) == 20


def garbage(home):
    (home / "store.sqlite").write_bytes(b"not a database" * 100)


def truncated(home):
    (home / "store.sqlite").write_bytes((home / "store.sqlite").read_bytes()[:9000])


def one_bad_page(home):
    data = (home / "store.sqlite").read_bytes()
    (home / "store.sqlite").write_bytes(data[:-4096] + b"\xff" * 4096)


def newer(home):
    run_sql(home, "PRAGMA user_version = 99")


def foreign(home):
    (home / "store.sqlite").unlink()
    run_sql(home, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (garbage, "is damaged"),
        (truncated, "is damaged"),
        (one_bad_page, "is damaged"),
        (newer, "Upgrade mdp-tutor"),
        (foreign, "another program's database"),
    ],
)
def test_an_unusable_store_is_named_and_left_as_it_is(tutor_home, spoil, message):
    Store().save(contents("a"), None)
    spoil(tutor_home)
    before = (tutor_home / "store.sqlite").read_bytes()
    with pytest.raises(StoreError, match=message) as caught:
        Store().save(contents("b"), None)
    assert str(tutor_home) in str(caught.value)
    assert (tutor_home / "store.sqlite").read_bytes() == before


def test_a_row_that_holds_no_record_is_damage(tutor_home):
    Store().save(contents("a"), None)
    run_sql(tutor_home, "UPDATE conversations SET setup = '[]'")
    with pytest.raises(StoreError, match="is damaged"):
        Store().conversations()


def test_a_folder_that_cannot_be_made_is_named(tutor_home):
    tutor_home.write_text("a file is in the way")
    with pytest.raises(StoreError, match=r"Can't write to the store .*MDP_TUTOR_HOME"):
        Store().save(contents("a"), None)


def test_a_locked_store_is_not_called_damaged(tutor_home, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    Store().save(contents("a"), None)
    with closing(sqlite3.connect(tutor_home / "store.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked"):
            Store().save(contents("b"), None)
