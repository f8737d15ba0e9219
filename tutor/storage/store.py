"""Saved conversations, and the marks that trainees have earned."""

import json
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from msgspec import Struct

from tutor.dialogue.setup import Setup
from tutor.dialogue.training.learner import Mark
from tutor.dialogue.turn import Turn
from tutor.language.blocks import Block
from tutor.storage.codec import decode, encode
from tutor.storage.database import Database, StoreError, data_folder

__all__ = ["Bookmark", "Contents", "Saved", "Store", "StoreError", "data_folder"]

LISTING = """
SELECT id, setup, title, updated, turns,
       (SELECT question FROM turns WHERE conversation = id AND question IS NOT NULL ORDER BY number LIMIT 1)
FROM conversations
"""


@dataclass(frozen=True)
class Saved:
    """One line of the list of conversations."""

    id: int
    setup: Setup
    title: str
    updated: datetime
    questions: int
    first_question: str


@dataclass(frozen=True)
class Contents:
    """All that is kept of a conversation."""

    setup: Setup
    title: str
    digest: str  # of the domain, when the last turn was taken
    turns: Sequence[Turn]  # the opening, then one for each question
    position: Any  # what later answers depend on


@dataclass(frozen=True)
class Bookmark:
    """How much of a conversation is in the store already."""

    id: int
    turns: int
    history: Sequence[tuple[int, object]] = ()  # what `undo` goes back through, each entry with its row


class Store:
    def __init__(self) -> None:
        self._database = Database(data_folder() / "store.sqlite")

    def conversations(self) -> list[Saved]:
        """Newest first."""
        with self._database.reading() as connection:
            return list(map(_saved, connection.execute(f"{LISTING} ORDER BY updated DESC, id DESC")))

    def find(self, id: int | None) -> Saved:
        """The conversation with this number, or else the newest."""
        for saved in self.conversations():
            if id in (None, saved.id):
                return saved
        raise _missing(id)

    def turns(self, id: int) -> list[Turn]:
        with self._database.reading() as connection:
            return _turns(connection, id)

    def read(
        self, id: int, position_type: type, tagged: Sequence[type[Struct]] = ()
    ) -> tuple[Contents, Bookmark]:
        """`tagged` are the classes of the requests and entries that its domain has."""
        from tutor.dialogue.position import Whereabouts  # brings in NumPy, which the app paints without

        with self._database.reading() as connection:
            turns = _turns(connection, id)
            setup, title, digest, text = connection.execute(
                "SELECT setup, title, digest, position FROM conversations WHERE id = ?", [id]
            ).fetchone()
            rows = connection.execute(
                "SELECT id, entry FROM history WHERE conversation = ? ORDER BY id", [id]
            )
            history = [(row, decode(entry, Whereabouts, tagged)) for row, entry in rows]
            position = decode(text, position_type, tagged)
            if history:
                position = replace(position, history=tuple(entry for _, entry in history))
            contents = Contents(decode(setup, Setup), title, digest, turns, position)
            return contents, Bookmark(id, len(turns), history)

    def save(self, contents: Contents, since: Bookmark | None, marks: Sequence[Mark] = ()) -> Bookmark:
        """Write what is new, all or nothing. If another tutor has gone on with the same conversation, or
        deleted it, this one is saved whole under a new number, so that neither loses a turn."""
        with self._database.writing() as connection:
            if since is None or not _is_current(connection, since):
                since = _begin(connection, contents.setup)
            _append(connection, contents, since)
            history = _update_history(connection, getattr(contents.position, "history", ()), since)
            connection.executemany(
                "INSERT INTO marks (domain, mark) VALUES (?, ?)",
                ((json.dumps(contents.setup.domain), encode(mark)) for mark in marks),
            )
        return Bookmark(since.id, len(contents.turns), history)

    def delete(self, id: int) -> None:
        if not self._database.erase("DELETE FROM conversations WHERE id = ?", [id]):
            raise _missing(id)

    def marks(self, domain: str) -> list[Mark]:
        """Of all training on a domain, oldest first."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT mark FROM marks WHERE domain = ? ORDER BY id", [json.dumps(domain)]
            )
            return [decode(mark, Mark) for (mark,) in rows]

    def forget_marks(self, domain: str) -> None:
        self._database.erase("DELETE FROM marks WHERE domain = ?", [json.dumps(domain)])


def _missing(id: int | None) -> StoreError:
    if id is None:
        return StoreError("There are no saved conversations.")
    return StoreError(f"There is no conversation {id}. `mdp-tutor conversations` lists them.")


def _saved(row: tuple[int, str, str, float, int, str]) -> Saved:
    id, setup, title, updated, turns, question = row
    return Saved(id, decode(setup, Setup), title, datetime.fromtimestamp(updated), turns - 1, question)


def _turns(connection: sqlite3.Connection, id: int) -> list[Turn]:
    rows = connection.execute(
        "SELECT question, blocks FROM turns WHERE conversation = ? ORDER BY number", [id]
    )
    turns = [Turn(question, decode(blocks, tuple[Block, ...])) for question, blocks in rows]
    if not turns:
        raise _missing(id)
    return turns


def _is_current(connection: sqlite3.Connection, bookmark: Bookmark) -> bool:
    stored = connection.execute("SELECT turns FROM conversations WHERE id = ?", [bookmark.id]).fetchall()
    return stored == [(bookmark.turns,)]


def _begin(connection: sqlite3.Connection, setup: Setup) -> Bookmark:
    statement = "INSERT INTO conversations VALUES (NULL, ?, '', '', 0, 0, '')"
    return Bookmark(connection.execute(statement, [encode(setup)]).lastrowid or 0, 0)


def _append(connection: sqlite3.Connection, contents: Contents, since: Bookmark) -> None:
    position = contents.position
    if hasattr(position, "history"):
        position = replace(position, history=())
    connection.execute(
        "UPDATE conversations SET title = ?, digest = ?, updated = ?, turns = ?, position = ? WHERE id = ?",
        [
            contents.title,
            contents.digest,
            time.time(),
            len(contents.turns),
            encode(position),
            since.id,
        ],
    )
    new_turns = enumerate(contents.turns[since.turns :], since.turns)
    connection.executemany(
        "INSERT INTO turns VALUES (?, ?, ?, ?)",
        ((since.id, number, turn.question, encode(turn.blocks)) for number, turn in new_turns),
    )


def _update_history(
    connection: sqlite3.Connection, entries: Sequence[object], since: Bookmark
) -> list[tuple[int, object]]:
    """The history is most of a position, and a turn changes only its ends, so it has a row for each entry."""
    rows: list[tuple[int, object]] = []
    for row, entry in since.history:
        if len(rows) < len(entries) and entries[len(rows)] is entry:
            rows.append((row, entry))
        else:
            connection.execute("DELETE FROM history WHERE id = ?", [row])
    for entry in entries[len(rows) :]:
        added = connection.execute("INSERT INTO history VALUES (NULL, ?, ?)", [since.id, encode(entry)])
        rows.append((added.lastrowid or 0, entry))
    return rows
