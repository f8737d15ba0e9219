"""A conversation as the commands run it: started from options or resumed, and stored turn by turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, cast

from tutor.dialogue.export import export
from tutor.dialogue.pasting import as_one_question, as_pasted, has_several_lines
from tutor.dialogue.setup import Setup
from tutor.dialogue.turn import Turn
from tutor.errors import CancelledError, TutorError
from tutor.language.plain_text import printable
from tutor.loading import load
from tutor.storage.store import Bookmark, Contents, Store, StoreError

if TYPE_CHECKING:
    from tutor.dialogue.conversation import Conversation
    from tutor.dialogue.plugin import Plugin
    from tutor.dialogue.position import Place
    from tutor.dialogue.reply import Reply, View
    from tutor.model.domain import Domain
    from tutor.storage.archive import Archive
    from tutor.storage.starting import Partner


class Session:
    """A store that fails never stops the talk: the user is told, and each later turn tries again."""

    def __init__(
        self,
        chat: "Partner | Archive",
        setup: Setup,
        title: str,
        store: Store | None,
        notes: Sequence[str] = (),
        earlier: Sequence[Turn] = (),
        bookmark: Bookmark | None = None,
    ) -> None:
        self.setup, self.title = setup, printable(title)
        self.notes = tuple(notes)  # said at the start, but no part of the stored dialogue
        self.earlier = tuple(earlier)
        self.turns = list(earlier)
        self._chat, self._store, self._bookmark = chat, store, bookmark
        self._marks_saved = 0
        self._failing = False

    @staticmethod
    def start(setup: Setup, store: Store | None, domain: "Domain | None" = None) -> "Session":
        from tutor.storage import starting  # brings in NumPy, which the app paints without

        domain = domain or load(setup.domain)
        setup, notes = starting.settled(setup, domain, store)
        chat = starting.begin(setup, domain)
        return Session(chat, replace(setup, start=chat.start), domain.title or domain.source, store, notes)

    @staticmethod
    def resume(store: Store, id: int) -> "Session":
        """One that can't go on is opened for reading."""
        from tutor.dialogue.kinds import tagged_classes
        from tutor.storage import starting
        from tutor.storage.archive import Archive

        saved = store.find(id)
        try:
            domain = load(saved.setup.domain)
            contents, bookmark = store.read(id, starting.position_type(saved.setup), tagged_classes(domain))
            chat, notes = starting.carry_on(contents, domain)
        except CancelledError:
            raise
        except TutorError as error:
            reason = (
                f"Conversation {id} can't go on. {error} `mdp-tutor export {id}` still gives all its text."
            )
            archive = Archive(saved.title, reason)
            return Session(archive, saved.setup, saved.title, None, [reason], store.turns(id))
        notes = [f"Conversation {id} goes on where it stopped on {saved.updated:%Y-%m-%d}.", *notes]
        return Session(chat, saved.setup, saved.title, store, notes, contents.turns, bookmark)

    def training(self) -> "Session":
        """A new conversation with the trainer. It picks the situation, as this one's answer is known."""
        return Session.start(replace(self.setup, train=True, situation=None), self._store, self.domain)

    @property
    def id(self) -> int | None:
        return self._bookmark.id if self._bookmark else None

    @property
    def domain(self) -> "Domain | None":
        """None if the conversation can only be read."""
        return self._chat.domain

    @property
    def place(self) -> "Place":
        """The place being discussed in a chat."""
        return cast("Conversation", self._chat).position.where.place

    def write_no_files(self) -> None:
        cast("Conversation", self._chat).writes_files = False

    def opening(self) -> "Reply":
        reply = self._chat.opening()
        if not self.turns:
            self.turns.append(Turn(None, reply.blocks))
        return replace(reply, blocks=self.notes if self.earlier else (*self.notes, *reply.blocks))

    def ask(self, asked: str | Mapping[str, object]) -> "Reply":
        """A request in its JSON form is kept as its canonical sentence."""
        if self._store and not self.turns:
            self.opening()
        if isinstance(asked, str):
            words = as_one_question(asked) if self.is_document(asked) else " ".join(asked.split())
            question = " ".join(printable(words).split())  # one line, as a transcript has it
            reply = self._chat.ask(question)
        else:
            reply = cast("Conversation", self._chat).ask(asked)
            question = printable(reply.as_dict()["understood"][0])
        self.turns.append(Turn(question, reply.blocks))
        notes = [] if reply.intent == "quit" else self._save()
        return replace(reply, blocks=(*reply.blocks, *notes)) if notes else reply

    def is_document(self, text: str) -> bool:
        """Whether several lines are one thing to be read whole, such as a student's transcript."""
        return has_several_lines(text) and self._plugin.pasted(as_pasted(text)) is not None

    def starts_a_document(self, line: str) -> bool:
        return self._plugin.starts_a_document(line)

    @property
    def _plugin(self) -> "Plugin":
        from tutor.dialogue.plugin import Plugin, plugin_of

        return plugin_of(self.domain) if self.domain and not self.setup.train else Plugin()

    def view(self) -> "View":
        return self._chat.view()

    def completions(self) -> list[str]:
        return self._chat.completions()

    def export(self, path: Path) -> None:
        export(path, self.setup, self.title, date.today(), self.turns)

    def export_name(self, ending: str) -> Path:
        """A name in the working folder that is not taken."""
        stem = f"{Path(self.setup.domain).stem.replace(':', '-')}-{date.today()}"
        stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
        names = (Path(each + ending) for each in stems)
        return next(name for name in names if not name.exists())

    def _save(self) -> list[str]:
        """Gives whatever the user should know of how it went."""
        if self._store is None:
            return []
        chat, before = cast("Partner", self._chat), self._bookmark  # an archive has no store
        contents = Contents(self.setup, self.title, chat.domain.digest, self.turns, chat.position)
        marks = getattr(chat, "marks", ())
        was_failing = self._failing
        try:
            self._bookmark = self._store.save(contents, before, marks[self._marks_saved :])
        except StoreError as error:
            self._failing = True
            return [] if was_failing else [f"This conversation is not being saved. {error}"]
        self._failing, self._marks_saved = False, len(marks)
        if before and before.id != self.id:
            return [
                f"Another tutor changed conversation {before.id}, so this one goes on as number {self.id}."
            ]
        return ["The store works again, and the whole conversation is saved."] if was_failing else []
