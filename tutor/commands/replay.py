"""`mdp-tutor replay`: checks, rewrites or shows transcripts."""

from argparse import Namespace
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tutor import files
from tutor.dialogue.transcript import Transcript, differences, read_transcript, transcript_text
from tutor.dialogue.turn import Turn
from tutor.errors import TutorError
from tutor.language.plain_text import printable
from tutor.loading import load
from tutor.storage.session import Session
from tutor.ui.line_mode import can_draw

if TYPE_CHECKING:
    from tutor.model.domain import Domain


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "replay",
        help="check, update or show transcripts",
        description="Ask a transcript's questions again. If an answer differs, print a diff and exit with 1.",
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a transcript")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--update", action="store_true", help="rewrite the files with today's answers")
    mode.add_argument("--show", action="store_true", help="step through one transcript in the app")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    transcripts = {path: read_transcript(path) for path in arguments.files}
    if arguments.show:
        _show(list(transcripts.values()))
        return 0
    load_shared = lru_cache(maxsize=1)(load)  # neighbours on one domain share its solution
    status = 0
    for path, transcript in transcripts.items():
        turns = _replayed(path, transcript, load_shared)
        if arguments.update:
            _update(path, transcript_text(transcript.heading, turns))
        elif diff := differences(transcript.turns, turns):
            print(printable("\n".join([f"--- {path}", f"+++ {path} (replayed)", *diff])))
            status = 1
        else:
            print(f"{path}: ok")
    return status


def _replayed(path: Path, transcript: Transcript, load_domain: Callable[[str], "Domain"]) -> list[Turn]:
    try:
        session = Session.start(transcript.setup, None, load_domain(transcript.setup.domain))
        session.write_no_files()
        session.opening()
        for question in transcript.questions:
            session.ask(question)
    except TutorError as error:
        raise TutorError(f"Can't replay {path}: {error}") from error
    return session.turns


def _update(path: Path, text: str) -> None:
    if files.read_bytes(path) == text.encode():
        print(f"{path}: unchanged")
    else:
        files.write_text(path, text)
        print(f"{path}: updated")


def _show(transcripts: list[Transcript]) -> None:
    if len(transcripts) > 1:
        raise TutorError("--show takes one transcript.")
    if not can_draw():
        raise TutorError("--show needs a terminal.")
    from tutor.ui.launch import run_show

    run_show(lambda: Session.start(transcripts[0].setup, None), transcripts[0].questions)
