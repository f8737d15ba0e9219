"""Making the conversation or the trainer that a setup describes, afresh or where a stored one stopped."""

from pathlib import Path

from tutor.dialogue.conversation import Conversation
from tutor.dialogue.position import Position
from tutor.dialogue.setup import Setup
from tutor.dialogue.store import Contents, Store
from tutor.errors import StateError
from tutor.model.domain import Domain

Partner = Conversation


def settled(setup: Setup, domain: Domain, store: Store | None) -> tuple[Setup, list[str]]:
    """The setup in a form that means the same later and from any folder, and what to tell the user of it."""
    return setup.with_paths(Path.resolve), []


def begin(setup: Setup, domain: Domain) -> Partner:
    return Conversation(domain, dict(setup.state), setup.level, situation=setup.situation, seed=setup.seed)


def position_type(setup: Setup) -> type:
    return Position


def carry_on(contents: Contents, domain: Domain) -> tuple[Partner, list[str]]:
    setup, position = contents.setup, contents.position
    if contents.digest == domain.digest:
        chat = begin(setup, domain)
        chat.position = position
        return chat, []
    try:
        chat = Conversation(domain, dict(position.where.real.values), position.level, seed=setup.seed)
    except StateError as error:
        raise StateError(f"Its domain has changed since, and no longer fits it. {error}") from error
    return chat, ["The domain has changed since. The answers above are as they were given."]
