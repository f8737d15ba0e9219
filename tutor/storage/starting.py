"""Making the conversation or the trainer that a setup describes, afresh or where a stored one stopped."""

from dataclasses import replace
from pathlib import Path

from tutor.dialogue.conversation import Conversation
from tutor.dialogue.position import Position, Whereabouts
from tutor.dialogue.setup import Setup
from tutor.dialogue.training.drill import Training
from tutor.dialogue.training.learner import Learner
from tutor.dialogue.training.trainer import Trainer
from tutor.errors import StateError
from tutor.language.words import Words
from tutor.model.domain import Domain
from tutor.model.frames import Topic
from tutor.model.variables import Value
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
    """With what the record says as values of variables, since the file may change or go."""
    if setup.record is None:
        return setup, []
    from tutor.degree.records import read_record

    record = read_record(
        domain, setup.record, domain.situation(setup.situation).state if setup.situation else None
    )
    values = {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in record.values.items()
    }
    return replace(setup, record=None, state=tuple((values | dict(setup.state)).items())), list(record.notes)


def begin(setup: Setup, domain: Domain) -> Partner:
    state = dict(setup.state)
    if not setup.train:
        return Conversation(domain, state, setup.level, situation=setup.situation, seed=setup.seed)
    learner = None if setup.learner is None else Learner.from_text(setup.learner)
    return Trainer(domain, state, setup.level, situation=setup.situation, seed=setup.seed, learner=learner)


def position_type(setup: Setup) -> type:
    return Training if setup.train else Position


def carry_on(contents: Contents, domain: Domain) -> tuple[Partner, list[str]]:
    """Where a stored conversation stopped, and what to tell the user of it."""
    if contents.digest == domain.digest:
        try:
            chat = begin(contents.setup, domain)
        except StateError:  # an earlier change to the domain took its starting point away
            chat = begin(replace(contents.setup, state=(), situation=None), domain)
        chat.position = contents.position
        return chat, []
    try:
        chat, kept = _on_a_changed_domain(contents.position, domain, contents.setup)
    except StateError as error:
        raise StateError(f"Its domain has changed since, and no longer fits it. {error}") from error
    return chat, [f"The domain has changed since. The answers above are as they were given. {kept}"]


def _on_a_changed_domain(old: Position | Training, domain: Domain, setup: Setup) -> tuple[Partner, str]:
    """Only what is checked against the new file is kept: the rest may name things that have gone."""
    talk = old.talk if isinstance(old, Training) else old
    place, seed = talk.where.real, setup.seed
    values, followed = _with_new_settings(talk, domain, setup)
    if isinstance(old, Training):
        level = talk.level if old.drill.level_is_set else None
        trainer = Trainer(domain, values, level, seed=seed, learner=old.drill.learner)
        return trainer, f"A new episode starts from the same state, on the new domain.{followed}"
    chat = Conversation(domain, values, talk.level, seed=seed)
    words = chat.scene.words
    known = {*domain.frames.by_topic, *map(words.action_topic, domain.action_at.values())}
    known |= {Topic("rewards", reward.name) for reward in domain.rules.rewards}
    preferences = tuple(each for each in place.preferences if each.topic in known)
    chat.position = replace(
        chat.position, where=Whereabouts(replace(chat.position.where.real, preferences=preferences))
    )
    dropped = (
        " Preferences about what it no longer has are dropped." if preferences != place.preferences else ""
    )
    return chat, f"New ones use the new domain, from the same state.{followed}{dropped}"


def _with_new_settings(old: Position, domain: Domain, setup: Setup) -> tuple[dict[str, Value], str]:
    """The state, in which the settings that the user never changed follow the file, and what to say of it."""
    values, stated = dict(old.where.real.values), dict(setup.state)
    untouched = {name for name, value in old.defaults if values[name] == value and name not in stated}
    values = {name: value for name, value in values.items() if name not in untouched}
    usual = domain.values(domain.start)
    moved = [
        (domain.column_at[name], domain.start[domain.column_at[name]])
        for name, value in old.defaults
        if name in untouched and usual.get(name, value) != value
    ]
    note = f" Settings that you never changed follow it: {Words(domain).facts(moved)}."
    return values, note if moved else ""
