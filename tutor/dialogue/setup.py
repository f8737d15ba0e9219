"""How a conversation starts, and the same as command arguments: what a transcript's first line holds."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

from tutor.bundled import bundled_names
from tutor.errors import TutorError

LEVELS = ("novice", "intermediate", "advanced")


@dataclass(frozen=True)
class Setup:
    domain: str
    state: tuple[tuple[str, str], ...] = ()
    situation: str | None = None
    record: str | None = None
    seed: int = 0
    level: str | None = None
    train: bool = False
    learner: str | None = None  # the trainee's progress at the start, as `Learner.as_text` writes it
    start: str | None = None  # the first term to plan, such as "Fall 2027"
    columns: tuple[tuple[str, str], ...] = ()  # the record's own heading for some of its columns
    pass_mark: float | None = None
    attempts: str | None = None  # what the record held, once it is read

    @staticmethod
    def from_options(options: Namespace) -> "Setup":
        """From what a parser with `add_options` has read."""
        return Setup(
            options.domain,
            tuple(options.state),
            options.situation,
            options.record,
            options.seed,
            options.level,
            options.train,
            options.learner,
            start=options.start,
            columns=tuple(options.columns),
            pass_mark=options.pass_mark,
            attempts=options.attempts,
        )

    @staticmethod
    def parse(arguments: Sequence[str]) -> "Setup":
        """The reverse of `arguments`. The words `chat`, `ask` and `--plain` are allowed, and ignored."""
        command = arguments[0] if arguments and arguments[0] in ("chat", "ask", "train") else None
        parser = _RaisingParser(add_help=False)
        parser.add_argument("domain", metavar="DOMAIN")
        parser.add_argument("--plain", action="store_true")
        add_options(parser, train=command == "train")
        return Setup.from_options(parser.parse_args(arguments[1:] if command else arguments))

    def arguments(self) -> list[str]:
        options = {
            "--situation": self.situation,
            "--record": self.record,
            "--start": self.start,
            "--state": ",".join(f"{name}={value}" for name, value in self.state),
            "--level": self.level,
            "--seed": self.seed,
            "--learner": self.learner,
            "--pass-mark": self.pass_mark,
            "--attempts": self.attempts,
        }
        words = [word for option, value in options.items() if value for word in (option, str(value))]
        words += [word for pair in self.columns for word in ("--column", "=".join(pair))]
        return ["train", self.domain, *words] if self.train else [self.domain, *words]

    def with_paths(self, move: Callable[[Path], Path], folder: Path = Path()) -> "Setup":
        """With each file that it names, and that exists as seen from `folder`, named as `move` says."""

        def moved(name: str) -> str:
            path = folder / name
            return move(path).as_posix() if os.path.isfile(path) else name  # noqa: PTH113 (never raises)

        domain = self.domain if self.domain in bundled_names() else moved(self.domain)
        return replace(self, domain=domain, record=self.record and moved(self.record))


class _RaisingParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TutorError(f"{message}.")


def add_options(parser: ArgumentParser, train: bool = False) -> None:
    """The options that chat, `ask` and `train` share."""
    group = parser.add_argument_group("where to start")
    group.add_argument("--situation", metavar="NAME", help="one of the domain's named starting points")
    record = group.add_mutually_exclusive_group()
    record.add_argument(
        "--record",
        metavar="FILE",
        help="a student's courses, laid over the situation: CSV, .xlsx or text copied from a portal",
    )
    record.add_argument("--attempts", metavar="JSON", help="a record, as an exported transcript gives it")
    add_record_options(group)
    group.add_argument(
        "--start",
        metavar="TERM",
        help="a degree's first term to plan, such as 'Fall 2027' (default: after the record, or after today)",
    )
    group.add_argument(
        "--state",
        type=_assignments,
        action="extend",
        default=[],
        metavar="NAME=VALUE,...",
        help="values of variables, laid over the situation and the record",
    )
    group.add_argument(
        "--level", type=str.lower, choices=LEVELS, help="how much the answers take for granted"
    )
    group.add_argument(
        "--seed", type=_seed, default=0, metavar="N", help="decides chance outcomes (default: 0)"
    )
    if train:
        group.add_argument(
            "--learner",
            metavar="PROGRESS",
            help="start from this progress, as an exported transcript gives it, in place of the stored one",
        )
    parser.set_defaults(train=train, learner=None)


def add_record_options(group: Any) -> None:
    """What says how a file of records is to be read."""
    group.add_argument(
        "--column",
        dest="columns",
        type=_column,
        action="append",
        default=[],
        metavar="WHAT=HEADING",
        help="the records' heading for student, term, course, grade or credits, or `none`",
    )
    group.add_argument(
        "--pass-mark", type=_pass_mark, metavar="SCORE", help="the lowest that passes, if grades are scores"
    )


def _column(text: str) -> tuple[str, str]:
    meaning, _, heading = map(str.strip, text.partition("="))
    if not meaning or not heading:
        raise ArgumentTypeError(f"'{text}' is not of the form grade=HEADING")
    return meaning.lower(), heading


def _pass_mark(text: str) -> float:
    number = text.rstrip("% ")
    if not number.replace(".", "", 1).isdecimal() or not 0 < float(number) < 100:
        raise ArgumentTypeError(f"'{text}' is not a score above 0 and under 100")
    return float(number)


def _assignments(text: str) -> list[tuple[str, str]]:
    pairs = []
    for item in filter(str.strip, text.split(",")):
        name, _, value = map(str.strip, item.partition("="))
        if not name or not value:
            raise ArgumentTypeError(f"'{item.strip()}' is not of the form name=value")
        pairs.append((name, value))
    return pairs


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"'{text}' is not a whole number from 0 up")
    return int(text)
