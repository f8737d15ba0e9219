"""The `mdp-tutor` command: picks the subcommand, and turns each way of stopping into an exit status."""

import atexit
import gc
import os
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Mapping, Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

from tutor import progress
from tutor.errors import CancelledError, TutorError
from tutor.language.plain_text import printable

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141
_NEW_OBJECTS = 100_000  # between garbage collections

DESCRIPTION = """\
A tutor that explains the recommendations of a Markov decision process.

  mdp-tutor                       pick a domain and chat
  mdp-tutor plant                 chat about a bundled domain, a domain file or a curriculum CSV
  mdp-tutor ask plant "why?"      one answer, with no chat
  mdp-tutor train plant           make the decisions yourself, with a coach"""


class _ShowVersion(Action):
    """Looks the version up only when asked, since that would delay the first paint of every run."""

    def __call__(self, parser: ArgumentParser, *_: object) -> NoReturn:
        from importlib.metadata import version

        print(parser.prog, version("mdp-tutor"))
        parser.exit()


def build_parsers() -> tuple[ArgumentParser, Mapping[str, ArgumentParser]]:
    """The main parser, and each command's by its name."""
    # Imported here, where Ctrl+C is already being caught.
    from tutor.commands import (
        advise,
        analyse,
        ask,
        chat,
        check,
        conversations,
        importing,
        mcp,
        plan,
        replay,
        train,
    )

    parser = ArgumentParser(
        prog="mdp-tutor",
        description=DESCRIPTION,
        epilog="`mdp-tutor COMMAND --help` lists a command's options. MDP_TUTOR_HOME moves all stored data.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (chat, ask, train, replay, check, conversations, importing, plan, advise, analyse, mcp):
        module.add_parser(commands)
    return parser, commands.choices


def _parse(arguments: Sequence[str]) -> Namespace:
    parser, commands = build_parsers()
    first = arguments[0] if arguments else ""
    if first == "help":
        return parser.parse_args([*arguments[1:], "--help"])
    if first in ("-h", "--help", "--version"):
        return parser.parse_args([first])
    if first == "import":
        return parser.parse_args(arguments)  # argparse can't intermix options with a further subcommand
    if first in commands:
        return commands[first].parse_intermixed_args(arguments[1:])
    parsed, extra = commands["chat"].parse_known_args(arguments)
    if parsed.domain in commands:
        parser.error(f"the command goes before its options: mdp-tutor {parsed.domain} ...")
    if extra and not extra[0].startswith("-"):
        parser.error(
            f"'{parsed.domain}' is not a command, and a chat takes one DOMAIN. The commands are "
            f"{', '.join(commands)}. To put a question: mdp-tutor ask DOMAIN QUESTION"
        )
    return commands["chat"].parse_args(arguments)


def _run(arguments: Sequence[str]) -> int:
    try:
        parsed = _parse(arguments)
        status: int = parsed.run(parsed)
    except (KeyboardInterrupt, CancelledError):
        print(file=sys.stderr)
        status = INTERRUPTED
    except TutorError as error:
        print(f"mdp-tutor: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    finally:
        sys.stdout.flush()  # so that a closed pipe shows here, and not as Python exits
    if progress.under_way:
        os._exit(status)  # rather than wait for work that was cancelled
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    # Imports make many objects and no garbage. Searching them, then and at exit, is a sixth of a short run.
    gc.set_threshold(_NEW_OBJECTS)
    atexit.register(gc.freeze)
    for stream, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, stream) is None:  # closed by whatever started us
            setattr(sys, stream, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(sys.stdout, TextIOWrapper):
        # What goes to a file or a pipe is UTF-8 on every system, so that a printed transcript replays.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except OSError as error:
        # Python flushes once more on its way out, which must find somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return CLOSED_PIPE
        print(f"mdp-tutor: {printable(str(error))}", file=sys.stderr)  # such as a full disk
        return BAD_INPUT
