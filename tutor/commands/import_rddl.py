"""`mdp-tutor import rddl`: a domain file from an RDDL problem."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from tutor.commands.common import check_domain_file_name, write_domain_file
from tutor.language.plain_text import printable


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "rddl",
        help="convert an RDDL problem",
        description="Convert a discrete RDDL problem into a domain file. Needs the 'rddl' extra.",
    )
    parser.add_argument(
        "domain", metavar="DOMAIN", help="an RDDL file, or a name in rddlrepository: SysAdmin"
    )
    parser.add_argument("instance", metavar="INSTANCE", help="an RDDL file, or a number in rddlrepository: 1")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="YAML", help="the file to write")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    from tutor.importers.rddl import import_rddl

    output: Path = arguments.output
    check_domain_file_name(output)
    text, domain = import_rddl(arguments.domain, arguments.instance)
    wrote = write_domain_file(output, text)
    rewards = ", ".join(reward.name for reward in domain.rules.rewards) or "none"
    sizes = f"Variables: {len(domain.variables)}. Actions: {len(domain.rules.actions)}. Rewards: {rewards}."
    print(printable(f"{wrote} {sizes}"))
    return 0
