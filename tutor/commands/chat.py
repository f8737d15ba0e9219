"""`mdp-tutor [DOMAIN]`: the chat, in the app or in line mode."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tutor.commands.common import add_plain_option, domain_help, text_width
from tutor.dialogue.setup import Setup, add_options
from tutor.errors import TutorError
from tutor.language.plain_text import as_text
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
        _confirm_record(setup)
        talk(lambda: Session.start(setup, Store()), arguments.plain)
    elif arguments.plain or not can_draw() or setup != Setup(setup.domain):
        raise TutorError(f"Name a DOMAIN: {domain_help()}.")
    else:
        from tutor.ui.launch import run_picker

        run_picker()
    return 0


def _confirm_record(setup: Setup) -> None:
    """Text copied from a portal is more easily misread than a spreadsheet."""
    if not setup.record or setup.record.lower().endswith((".csv", ".tsv", ".xlsx")) or not sys.stdin.isatty():
        return
    print(as_text(Session.start(setup, store=None).notes, text_width()))
    with suppress(EOFError):
        if input("Shall I use it? [Y/n] ").strip().lower() in ("", "y", "yes"):
            return
    raise TutorError(
        "The record was not used. Correct it, or save it as a spreadsheet of Term, Course and Grade."
    )


def talk(open_session: Callable[[], Session], plain: bool) -> None:
    """The app opens the session itself, so that it can paint first."""
    if plain or not can_draw():
        run_lines(open_session())
    else:
        from tutor.ui.launch import run_chat

        run_chat(open_session)
