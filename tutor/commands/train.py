"""`mdp-tutor train`: the chat, with the trainer on the other side."""

from typing import Any

from tutor.commands.chat import add_plain_option, domain_help, run
from tutor.dialogue.setup import add_options


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "train",
        help="make the decisions yourself, with a coach",
        description="Make the decisions yourself. The trainer explains each mistake, scores each episode, "
        "and picks the next situation where you are weakest.",
    )
    parser.add_argument("domain", metavar="DOMAIN", help=domain_help())
    add_plain_option(parser)
    add_options(parser, train=True)
    parser.set_defaults(run=run)
