"""`mdp-tutor ask`: answers with no chat, as text or as JSON."""

import json
import math
import sys
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from tutor.commands.common import add_domain_argument, text_width
from tutor.dialogue.setup import Setup, add_options
from tutor.language.plain_text import as_text, printable
from tutor.storage.session import Session


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "ask",
        help="answer questions, with no chat",
        description="Answer the questions in order, as one conversation. Nothing is stored.",
    )
    add_domain_argument(parser)
    parser.add_argument("questions", nargs="+", metavar="QUESTION", help="each in its own quotes")
    parser.add_argument("--json", action="store_true", help="print each reply as one line of JSON")
    add_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    session = Session.start(Setup.from_options(arguments), store=None)
    for note in session.notes:
        print(printable(note), file=sys.stderr)
    for number, question in enumerate(arguments.questions):
        reply = session.ask(question)
        if arguments.json:
            print(json.dumps(_finite(reply.as_dict())), flush=True)
            continue
        if len(arguments.questions) > 1:
            print("\n>" if number else ">", printable(question))
        print(as_text(reply.blocks, text_width()), flush=True)
    return 0


def _finite(value: object) -> object:
    """With null for NaN and the infinities, which JSON lacks."""
    if isinstance(value, Mapping):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
