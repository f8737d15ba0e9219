"""`mdp-tutor train`, which is the chat with the trainer on the other side, and `progress`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from tutor.commands.chat import run
from tutor.commands.common import add_domain_argument, add_plain_option, text_width
from tutor.dialogue.setup import Setup, add_options
from tutor.dialogue.training.learner import Learner
from tutor.language.plain_text import as_text
from tutor.loading import load
from tutor.storage.store import Store


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "train",
        help="make the decisions yourself, with a coach",
        description="Make the decisions yourself. The trainer explains each mistake, scores each episode, "
        "and picks the next situation where you are weakest.",
    )
    add_domain_argument(parser)
    add_plain_option(parser)
    add_options(parser, train=True)
    parser.set_defaults(run=run)

    progress = subparsers.add_parser(
        "progress",
        help="show or forget your progress in training",
        description="Show what you have mastered in training on a domain.",
    )
    add_domain_argument(progress)
    progress.add_argument("--forget", action="store_true", help="erase it, to start again as a novice")
    progress.set_defaults(run=_progress)


def _progress(arguments: Namespace) -> int:
    from tutor.dialogue.training.episodes import progress
    from tutor.language.words import Words

    words, store = Words.of(load(arguments.domain)), Store()
    key = Setup(arguments.domain).with_paths(Path.resolve).domain
    if arguments.forget:
        store.forget_marks(key)
        print(f"Your progress on {arguments.domain} is erased.")
    else:
        print(as_text(progress(words, Learner().after(*store.marks(key))), text_width()))
    return 0
