"""`mdp-tutor mcp`: serves the typed requests to an assistant."""

from argparse import Namespace
from importlib.util import find_spec
from typing import Any

from tutor.commands.common import add_domain_argument
from tutor.dialogue.setup import Setup, add_options
from tutor.errors import TutorError
from tutor.storage.session import Session


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "mcp",
        help="serve an assistant over standard input and output",
        description="Serve each kind of request as a tool of the Model Context Protocol, over standard input "
        "and output. Nothing is stored. Needs the 'mcp' extra.",
    )
    add_domain_argument(parser)
    add_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    if find_spec("mcp") is None:
        raise TutorError("This needs the 'mcp' extra. In a clone of the repository: pip install \".[mcp]\"")
    from tutor.ui.assistant import serve

    serve(Session.start(Setup.from_options(arguments), store=None))
    return 0
