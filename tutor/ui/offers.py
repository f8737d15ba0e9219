"""What the picker offers for each line of its menu: a description, and the ways to start."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from textual.content import Content

from tutor.dialogue.setup import Setup
from tutor.storage.session import Session
from tutor.storage.store import Saved, Store
from tutor.ui.cells import MARKED, QUIET, text
from tutor.ui.talk import OpenSession

if TYPE_CHECKING:
    from tutor.model.domain import Domain

TRAINING = "You make the decisions. The trainer explains each mistake, and scores each episode."


@dataclass(frozen=True)
class Start:
    shown: Content
    open: OpenSession


@dataclass(frozen=True)
class Offer:
    about: Content
    starts: Sequence[Start] = ()


def _described(name: str, about: str, style: str = QUIET) -> Content:
    return text(name, "bold") + (text(f"\n{about}", style) if about else "")


FILE_OFFER = Offer(
    _described("Open a file", "A domain file (YAML), or a curriculum (CSV). Press Enter to name it.", "")
)


def domain_offer(name: str, domain: "Domain | str | None", train: bool, store: Store) -> Offer:
    """`domain` is None while it is being read, and the reason if it can't be."""
    if isinstance(domain, str):
        return Offer(_described("This can't be opened", domain, "$text-error"))

    def start(situation: str | None, shown: Content) -> Start:
        return Start(
            shown, partial(Session.start, Setup(name, situation=situation, train=train), store, domain)
        )

    if train:
        first = start(None, _described("Let the trainer pick", TRAINING))
    else:
        first = start(None, _described("Start at the beginning", domain.about if domain else ""))
    if domain is None:
        return Offer(text("Reading…", QUIET), [first])
    situations = (
        start(key, _described(key.replace("_", " ").capitalize(), situation.about))
        for key, situation in domain.situations.items()
    )
    return Offer(text(domain.title or name, MARKED), [first, *situations])


def saved_offer(conversations: Sequence[Saved] | str, store: Store) -> Offer:
    """`conversations` is the reason, if they can't be read."""
    if isinstance(conversations, str):
        return Offer(_described("Saved chats", conversations, "$text-error"))
    about = (
        "Enter resumes one, and Delete removes it."
        if conversations
        else "None yet. Every chat is saved as you go."
    )
    starts = [Start(_saved_line(saved), partial(Session.resume, store, saved.id)) for saved in conversations]
    return Offer(_described("Saved chats", about, ""), starts)


def _saved_line(saved: Saved) -> Content:
    turns = f"{saved.questions:,} turn{'s' * (saved.questions != 1)}"
    question = shorten(saved.first_question, 50, placeholder="…")
    return _described(
        saved.title + " (training)" * saved.setup.train,
        f"{saved.updated:%Y-%m-%d %H:%M} · {turns} · “{question}”",
    )
