"""`mdp-tutor [DOMAIN]`: the chat, in the app or in line mode."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from tutor.commands.common import add_plain_option, domain_help
from tutor.dialogue.setup import Setup, add_options
from tutor.errors import TutorError
from tutor.storage.session import Session
from tutor.storage.store import Store
from tutor.ui.line_mode import can_draw, run_lines


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "chat",
        help="talk about a domain (the default command)",
        description="Talk about a domain, or with no DOMAIN pick one. The word `chat` may be left out.",
    )
    parser.add_argument("domain", nargs="?", metavar="DOMAIN", help=domain_help())
    add_plain_option(parser)
    add_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    setup = Setup.from_options(arguments)
    if arguments.domain is not None:
        talk(lambda: Session.start(setup, Store()), arguments.plain)
    elif arguments.plain or not can_draw() or setup != Setup(setup.domain):
        raise TutorError(f"Name a DOMAIN: {domain_help()}.")
    else:
        from tutor.ui.launch import run_picker

        run_picker()
    return 0


def talk(open_session: Callable[[], Session], plain: bool) -> None:
    """The app opens the session itself, so that it can paint first."""
    if plain or not can_draw():
        run_lines(open_session())
    else:
        from tutor.ui.launch import run_chat

        run_chat(open_session)
