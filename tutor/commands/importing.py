"""`mdp-tutor import`: one subcommand for each kind of file that can become a domain."""

from typing import Any

from tutor.commands import import_catalog, import_rddl


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "import", help="make a domain file from another kind of file", description="Make a domain file."
    )
    kinds = parser.add_subparsers(title="kinds", metavar="KIND", required=True)
    for module in (import_catalog, import_rddl):
        module.add_parser(kinds)
