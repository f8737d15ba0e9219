"""`mdp-tutor plan`: a student's plan as a file."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from tutor.commands.common import add_domain_argument
from tutor.dialogue.setup import Setup, add_options
from tutor.errors import TutorError
from tutor.language.plain_text import printable
from tutor.storage.session import Session


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "plan",
        help="write a student's plan to a file",
        description="Write a student's plan as a page to print, or as a Curricular Analytics degree plan.",
    )
    add_domain_argument(parser)
    parser.add_argument(
        "-o",
        dest="output",
        metavar="FILE",
        required=True,
        type=Path,
        help="a name that ends in .html or .csv",
    )
    add_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    from tutor.degree.plugin import Degree
    from tutor.degree.sheet import write_sheet
    from tutor.degree.standpoint import standpoint_at

    session = Session.start(Setup.from_options(arguments), store=None)
    domain = session.domain
    if domain is None or not (isinstance(domain.extension, Degree) and domain.extension.curriculum.compiled):
        raise TutorError(f"{arguments.domain} is not a whole degree, so it has no plan to write.")
    for note in session.notes:
        print(printable(note), file=sys.stderr)
    kept = write_sheet(standpoint_at(domain, session.place), arguments.output)
    print(printable(f"{kept}\nWrote {arguments.output}.".lstrip()))
    return 0
