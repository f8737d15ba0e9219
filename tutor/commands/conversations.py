"""`mdp-tutor conversations`, `resume`, `export` and `delete`: the commands on stored conversations."""

import shlex
import sys
from argparse import Namespace
from pathlib import Path
from textwrap import shorten
from typing import Any

from tutor.commands.chat import talk
from tutor.commands.common import add_plain_option
from tutor.dialogue.export import export
from tutor.dialogue.transcript import transcript_text
from tutor.language.blocks import Table
from tutor.language.plain_text import as_text
from tutor.storage.session import Session
from tutor.storage.store import Saved, Store

ID_HELP = "a number from `mdp-tutor conversations`"


def add_parser(subparsers: Any) -> None:
    listing = subparsers.add_parser(
        "conversations",
        help="list saved conversations",
        description="List saved conversations, newest first.",
    )
    listing.set_defaults(run=_list)

    resuming = subparsers.add_parser(
        "resume", help="go on with a saved conversation", description="Go on with a saved conversation."
    )
    resuming.add_argument("id", nargs="?", type=int, metavar="ID", help=f"{ID_HELP} (default: the newest)")
    add_plain_option(resuming)
    resuming.set_defaults(run=_resume)

    exporting = subparsers.add_parser(
        "export",
        help="write a saved conversation as a page or a transcript",
        description="Write a saved conversation as a self-contained HTML page or a replayable transcript.",
    )
    exporting.add_argument("id", nargs="?", type=int, metavar="ID", help=f"{ID_HELP} (default: the newest)")
    exporting.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="a name that ends in .html or .txt (default: print the transcript)",
    )
    exporting.set_defaults(run=_export)

    deleting = subparsers.add_parser(
        "delete", help="delete saved conversations", description="Delete saved conversations for good."
    )
    deleting.add_argument("ids", nargs="+", type=int, metavar="ID", help=ID_HELP)
    deleting.set_defaults(run=_delete)


def _list(_: Namespace) -> int:
    rows = tuple(map(_row, Store().conversations()))
    if rows:
        print(as_text([Table(("ID", "Last used", "Domain", "Turns", "First question"), rows)]))
    else:
        print("There are no saved conversations.", file=sys.stderr)
    return 0


def _row(saved: Saved) -> tuple[str, ...]:
    domain = Path(saved.setup.domain).name + (" (training)" if saved.setup.train else "")
    question = shorten(saved.first_question, 40, placeholder="...")
    return str(saved.id), f"{saved.updated:%Y-%m-%d %H:%M}", domain, str(saved.questions), question


def _resume(arguments: Namespace) -> int:
    store = Store()
    saved = store.find(arguments.id)
    talk(lambda: Session.resume(store, saved.id), arguments.plain)
    return 0


def _export(arguments: Namespace) -> int:
    store = Store()
    saved = store.find(arguments.id)
    turns = store.turns(saved.id)
    if arguments.output:
        kept = export(arguments.output, saved.setup, saved.title, saved.updated, turns)
        print(f"{kept}\nWrote conversation {saved.id} to {arguments.output}.".lstrip())
    else:
        print(transcript_text(shlex.join(saved.setup.arguments()), turns), end="")
    return 0


def _delete(arguments: Namespace) -> int:
    store = Store()
    # Every number is checked first, so that a slip in the list deletes nothing.
    for saved in [store.find(number) for number in dict.fromkeys(arguments.ids)]:
        store.delete(saved.id)
        print(f"Deleted conversation {saved.id}.")
    return 0
