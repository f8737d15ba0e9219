"""Making the conversation or the trainer that a setup describes, afresh or where a stored one stopped."""

from dataclasses import replace
from pathlib import Path

from tutor.dialogue.conversation import Conversation
from tutor.dialogue.plugin import plugin_of
from tutor.dialogue.position import Position
from tutor.dialogue.setup import Setup
from tutor.dialogue.training.drill import Training
from tutor.dialogue.training.learner import Learner
from tutor.dialogue.training.trainer import Trainer
from tutor.errors import StateError, TutorError
from tutor.model.domain import Domain
from tutor.storage.refitting import refitted
from tutor.storage.store import Contents, Store, StoreError

Partner = Conversation | Trainer


def settled(setup: Setup, domain: Domain, store: Store | None) -> tuple[Setup, list[str]]:
    """The setup in a form that means the same later and from any folder, and what to tell the user of it."""
    setup, notes = _without_record(setup.with_paths(Path.resolve), domain)
    if setup.train and setup.learner is None and store:
        try:
            learner = Learner().after(*store.marks(setup.domain))
        except StoreError as error:
            return setup, [*notes, f"Your earlier progress can't be read. {error}"]
        return replace(setup, learner=learner.as_text() if learner.decisions else None), notes
    return setup, notes


def _without_record(setup: Setup, domain: Domain) -> tuple[Setup, list[str]]:
    """With what the record holds in place of its name, since the file may change or go."""
    if setup.record is not None:
        return plugin_of(domain).read_record(domain, setup)
    if setup.columns or setup.pass_mark:
        raise TutorError("--column and --pass-mark say how to read a record, so they need --record.")
    return setup, []


def begin(setup: Setup, domain: Domain) -> Partner:
    state = dict(setup.state)
    if not setup.train:
        return Conversation(
            domain,
            state,
            setup.level,
            situation=setup.situation,
            seed=setup.seed,
            start=setup.start,
            attempts=setup.attempts,
        )
    learner = None if setup.learner is None else Learner.from_text(setup.learner)
    return Trainer(
        domain,
        state,
        setup.level,
        situation=setup.situation,
        seed=setup.seed,
        start=setup.start,
        attempts=setup.attempts,
        learner=learner,
    )


def position_type(setup: Setup) -> type:
    return Training if setup.train else Position


def carry_on(contents: Contents, domain: Domain) -> tuple[Partner, list[str]]:
    """Where a stored conversation stopped, and what to tell the user of it."""
    try:
        chat = begin(contents.setup, domain)
    except TutorError:  # a change to the domain took its starting point away
        chat = begin(replace(contents.setup, state=(), situation=None, start=None), domain)
    if contents.digest == domain.digest:
        chat.position = contents.position
        return chat, []
    try:
        chat.position, notes = refitted(contents.position, domain, stated=dict(contents.setup.state))
    except StateError as error:
        raise StateError(f"Its domain has changed since, and no longer fits it. {error}") from error
    changed = (
        "The domain has changed since. The answers above are as they were given. New ones use the new domain."
    )
    return chat, [" ".join([changed, *notes])]
