"""`mdp-tutor analyse`: a curriculum's critical path, costliest courses and complexity."""

import json
from argparse import Namespace
from typing import Any

from tutor.commands.common import add_domain_argument, text_width
from tutor.errors import TutorError
from tutor.language.plain_text import as_text
from tutor.loading import load


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "analyse",
        help="a curriculum's critical path, bottlenecks and complexity",
        description="Give a curriculum's critical path, its costliest courses and its complexity.",
    )
    add_domain_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    from tutor.degree.explain.analysis import Analysis
    from tutor.degree.plugin import Degree
    from tutor.degree.student import student_of
    from tutor.degree.wording.analysis import whole_report

    domain = load(arguments.domain)
    if not isinstance(domain.extension, Degree):
        raise TutorError(f"{arguments.domain} has no courses, so there is no curriculum to analyse.")
    found = Analysis(domain.extension.curriculum, student_of(domain, domain.start))
    print(json.dumps(found.report()) if arguments.json else as_text(whole_report(found), text_width()))
    return 0
