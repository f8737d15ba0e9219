"""The SQLite file behind the store: its place, its schema, and transactions that never make damage worse."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from tutor.errors import TutorError
from tutor.storage.migration import migrate

VERSION = 2
APPLICATION_ID = int.from_bytes(b"MDPt")
WAIT_SECONDS = 5.0  # for another tutor's write

SCHEMA = """
CREATE TABLE conversations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    setup TEXT NOT NULL,
    title TEXT NOT NULL,
    digest TEXT NOT NULL,
    updated REAL NOT NULL,
    turns INTEGER NOT NULL,
    position TEXT NOT NULL
);
CREATE TABLE turns (
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    number INTEGER NOT NULL,
    question TEXT,
    blocks TEXT NOT NULL,
    PRIMARY KEY (conversation, number)
);
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    entry TEXT NOT NULL
);
CREATE INDEX history_of_conversation ON history (conversation);
CREATE TABLE marks (
    id INTEGER PRIMARY KEY,
    domain TEXT NOT NULL,
    mark TEXT NOT NULL
)
"""


class StoreError(TutorError):
    """The store can't be read or written, or lacks what was asked for."""


def data_folder() -> Path:
    home = os.environ.get("MDP_TUTOR_HOME")
    return Path(home).expanduser() if home else user_data_path("mdp-tutor", appauthor=False)


class Database:
    """Connects for each transaction, so any thread may use it and no lock outlasts a turn."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.copy = path.with_name(f"{path.stem}.schema-1.sqlite")  # as it was before it was migrated
        self._checked = self._is_current = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A store that does not exist yet reads as empty, and is not created."""
        with self._explaining("read"):
            if self.path.exists():
                self._upgrade()
                with self._transaction(self.path, "DEFERRED") as connection:
                    if self._has_schema(connection):
                        yield connection
                        return
            with self._transaction(":memory:", "DEFERRED") as connection:
                _create_schema(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._explaining("write to"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # students' records are private
            self._upgrade()
            with self._transaction(self.path, "IMMEDIATE") as connection:
                if not self._has_schema(connection):
                    _create_schema(connection)
                self._check(connection)
                yield connection

    def erase(self, statement: str, parameters: Sequence[object]) -> int:
        """Runs a DELETE on the store and on its copy. Gives the number of rows that the store lost."""
        with self.writing() as connection:
            if self.copy.exists():
                with self._transaction(self.copy, "IMMEDIATE") as old:
                    old.execute(statement, parameters)
            return connection.execute(statement, parameters).rowcount

    def _check(self, connection: sqlite3.Connection) -> None:
        """SQLite would go on writing to the sound pages of a damaged file."""
        if not self._checked and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self.damaged()
        self._checked = True

    def _upgrade(self) -> None:
        if self._is_current:
            return
        with self._transaction(self.path, "DEFERRED") as connection:
            is_old = self._is_old(connection)
        if is_old:
            with self._transaction(self.path, "IMMEDIATE") as connection:
                if self._is_old(connection):  # another tutor may have got there first
                    self._check(connection)
                    self._keep_a_copy()
                    migrate(connection)
                    connection.execute(f"PRAGMA user_version = {VERSION}")
        self._is_current = True

    def _is_old(self, connection: sqlite3.Connection) -> bool:
        return self._has_schema(connection) and connection.execute("PRAGMA user_version").fetchone() == (1,)

    def _keep_a_copy(self) -> None:
        draft = self.copy.with_suffix(".part")
        try:
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(draft)) as target:
                source.backup(target)
            draft.replace(self.copy)
        finally:
            draft.unlink(missing_ok=True)

    def damaged(self) -> StoreError:
        return self._unusable("is damaged")

    def _unusable(self, cause: str) -> StoreError:
        return StoreError(
            f"The store {self.path} {cause}, and has been left as it is. To start a new one, move it away or "
            "set MDP_TUTOR_HOME to another folder."
        )

    def _has_schema(self, connection: sqlite3.Connection) -> bool:
        """False for an empty file; an error for one that is not ours to use."""
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if (owner, version, tables) == (0, 0, 0):
            return False
        if version > VERSION:
            raise StoreError(
                f"The store {self.path} was made by a newer mdp-tutor (schema version {version}), and has "
                "been left as it is. Upgrade mdp-tutor to use it."
            )
        if owner != APPLICATION_ID:
            raise self._unusable("is another program's database")
        return True

    @staticmethod
    @contextmanager
    def _transaction(target: Path | str, kind: str) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(target, timeout=WAIT_SECONDS, isolation_level=None)) as connection:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute(f"BEGIN {kind}")
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _explaining(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(
                f"Can't {doing} the store {self.path}: {cause}. MDP_TUTOR_HOME can name another folder."
            ) from error
        except (sqlite3.DatabaseError, ValueError) as error:
            raise self.damaged() from error


def _create_schema(connection: sqlite3.Connection) -> None:
    # One by one, because `executescript` would commit, and let a second tutor in halfway.
    for statement in SCHEMA.split(";"):
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")
